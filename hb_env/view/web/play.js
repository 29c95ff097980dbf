// The page of `hb play`: what the server says about the table, from the first card to the next match.
import { showBriefing } from "briefing";
import { byId, make, reveal } from "dom";
import { onKeys } from "input";
import { Link } from "link";
import { Live } from "live";
import { notify, resultText } from "panels";
import { complete, teamOf } from "story";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];

export let live = null;
let match, isAlone;
let status = { waiting_for: {} };
/** What closing the card does. */
let afterCard = null;

const setPaused = (paused) => link.send({ type: "pause", paused }, paused ? "Pause" : "Resume");

function openCard(label, after) {
  afterCard = after;
  byId("start").textContent = label;
  if (!byId("card").open) byId("card").showModal();
}

function showHelp() {
  const pauses = isAlone && !status.paused && !link.trouble;
  if (pauses) setPaused(true);
  openCard("Close", () => pauses && setPaused(false));
}

/** The card is open for as long as the server waits for this side to start, and can hear that. */
function showStart(isAwaited) {
  if (isAwaited) {
    openCard("Start", () => link.send({ type: "start" }, "Start"));
  } else if (byId("start").textContent === "Start") {
    afterCard = null;
    byId("card").close();
  }
}

function showStatus() {
  const result = live?.frame && resultText(live.frame);
  const { [live && teamOf(live.me)]: own, ...others } = status.waiting_for;
  const awaited = Object.entries(others).map(([team, deed]) => `${deed === "reconnect" && !result ? "Paused: waiting" : "Waiting"} for ${team} to ${deed}`);
  const state = link.trouble || (!(result && own) && awaited[0]) || (status.paused && "Paused");
  byId("banner").textContent = [result, state].filter(Boolean).join(". ");
  byId("retry").hidden = !link.hasGivenUp;
  byId("ending").hidden = !status.replay || Boolean(link.trouble);
  byId("watch").href = status.replay ?? "";
  Object.assign(byId("download"), { hidden: !status.download, href: status.download ?? "" });
  byId("saved").textContent = status.saved_as ? `Saved as ${status.saved_as}` : status.not_saved ? `Not saved: ${status.not_saved}` : "";
  byId("pause").textContent = status.paused ? "Resume" : "Pause";
  showStart(own === "start" && !link.trouble);
}

const HANDLERS = {
  welcome(message) {
    // Another match may have other builds, so the page is made anew.
    if (live && message.match !== match) {
      link.onMessage = () => {};
      return location.reload();
    }
    ({ match, alone: isAlone } = message);
    live ??= new Live(message.stage, message.hero, `${location.search} ${match}`, (order, label) => link.send(order, label));
    live.catchUp(message.log);
    showBriefing(message.stage, message.hero, message.scoring);
    document.body.classList.toggle("two-players", !isAlone);
    document.title = `HeroBattle: ${message.hero}`;
  },
  status(message) {
    status = message;
    byId("pace").value = live.speed = status.speed;
    showStatus();
  },
  frame({ frame, orders, news, met }) {
    Object.assign(live.stage.heroes, met);
    live.receive(complete(frame), orders, news);
  },
  refused: ({ reason }) => live.note(reason),
};

reveal();
byId("banner").textContent = "Connecting…";
const link = new Link({ onMessage: (message) => HANDLERS[message.type]?.(message), onChange: showStatus, onLoss: (text) => (live ? live.note(text) : notify(text)) });
byId("pace").append(...SPEEDS.map((speed) => make("option", { value: speed }, `${speed}×`)));
byId("pace").onchange = (event) => link.send({ type: "speed", speed: Number(event.target.value) }, "Speed");
byId("pause").onclick = () => setPaused(!status.paused);
byId("help").onclick = showHelp;
byId("card").onclose = () => afterCard?.();
byId("again").onclick = () => link.send({ type: "again" }, "Play again");
byId("retry").onclick = () => link.retry();
onKeys({ " ": () => byId("pause").click(), "?": showHelp });
