// The connection to the play server, which it keeps up until the match is over.
import { byId, make, onKeys } from "dom";
import { Live } from "live";
import { resultText } from "panels";
import { complete } from "story";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const REPLACED = 4000;
const RETRY_MS = 1000;

export let live = null;
let socket, noticeTimer;
let status = {};

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function showStatus() {
  const waiting = status.waiting_for?.length && `Waiting for ${status.waiting_for.join(" and ")} to join`;
  byId("banner").textContent = (live.frame && resultText(live.frame)) || waiting || (status.paused ? "Paused" : "");
  byId("pause").textContent = status.paused ? "Resume" : "Pause";
  byId("pace").value = live.speed = status.speed;
}

function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => { byId("notice").textContent = ""; }, 2500);
}

const HANDLERS = {
  welcome({ stage, hero, alone, history }) {
    live ??= new Live(stage, hero, send);
    live.catchUp(history);
    byId("pause").hidden = byId("pace-label").hidden = !alone;
    document.title = `HeroBattle: ${hero}`;
  },
  status(message) {
    status = message;
    showStatus();
  },
  frame({ frame }) {
    live.receive(complete(frame));
    if (frame.result) showStatus();
  },
  refused: ({ reason }) => notify(reason),
};

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${location.search}`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    HANDLERS[message.type](message);
  };
  socket.onclose = ({ code }) => {
    if (live?.frame?.result) return;
    byId("banner").textContent = code === REPLACED ? "This side is now played in another window" : "Connection lost; trying again…";
    if (code !== REPLACED) setTimeout(connect, RETRY_MS);
  };
}

byId("pace").append(...SPEEDS.map((speed) => make("option", { value: speed }, `${speed}×`)));
byId("pace").onchange = (event) => send({ type: "speed", speed: Number(event.target.value) });
byId("pause").onclick = () => send({ type: "pause", paused: !status.paused });
onKeys({ " ": () => byId("pause").click() });
connect();
