// The replay viewer: a playhead over recorded frames.
import { copyAddress, readAddress, showAddress } from "address";
import { Arena } from "arena";
import { byId, clamp, make, reveal, setShare } from "dom";
import { onGestures, onKeys } from "input";
import { actionTaken, blackboard, descriptions, plan, summary, tallies, utilities, zones } from "inspector";
import { Log } from "log";
import { Rosters, resultText, showScore } from "panels";
import { drawPlot, shareAt } from "plot";
import { seenBy } from "sight";
import { clockText, complete, frameOf, positionsAt, readJson } from "story";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

async function unpack(base64) {
  const { body } = await fetch(`data:application/gzip;base64,${base64}`);
  const text = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
  const [header, ...frames] = text.trimEnd().split("\n").map(readJson);
  return { stage: header.stage, frames: frames.map(complete) };
}

const { stage, frames } = await unpack(byId("replay").textContent);
const names = Object.keys(stage.heroes);
const last = frames.length - 1;
const isCutOff = !frames[last].result;
reveal();

/** Counted in frames, with a fraction between two. */
let playhead = 0;
let isPlaying = false;
let chosen = names[0];
let panelsShow = null;
/** The hero whose skills the log lists. It stays while the log's rows lead to those who used them. */
let listed = chosen;
/** The event in the log that led to this moment, if one did. */
let picked = null;

export const arena = new Arena(byId("arena"), stage, () => draw(), ({ hero }) => hero && choose(hero));
const rosters = new Rosters(stage, choose);
const log = new Log(() => choose(chosen), goToEvent);
for (const { events, time } of frames) log.add(events.map((event) => ({ ...event, time })));

/** The team whose view is shown, or "" for the whole. */
const side = () => byId("view").value;
const shown = (index) => (side() ? seenBy(frames[index], side()) : frames[index]);

function draw() {
  const index = Math.floor(playhead);
  const [frame, next] = [shown(index), frames[Math.min(index + 1, last)]];
  const elapsed = (playhead - index) * (next.time - frame.time);
  if (panelsShow !== index) showPanels(panelsShow = index);
  arena.draw({ frame, elapsed, positions: positionsAt(frames[index], next, frame.time + elapsed) }, { chosen, side: side() });
  setShare(byId("cursor"), playhead / last);
}

function showInspector(index) {
  const [frame, character] = [shown(index), stage.heroes[chosen]];
  if (!frame.heroes[chosen]) return byId("inspector").replaceChildren(make("div", null, summary(stage, frame, chosen), zones(frame)));
  const latestWith = (...fields) => frames.findLast((each, number) => number <= index && fields.some((field) => each.heroes[chosen][field]));
  // A later action without a plan makes the last plan another action's.
  const [ordered, decided] = [latestWith("action"), frame.heroes[chosen].alive && latestWith("plan", "action")];
  const explanation = decided && decided.heroes[chosen].plan;
  byId("inspector").replaceChildren(make("div", null,
    summary(stage, frame, chosen),
    actionTaken(character, frame, chosen, ordered && { action: ordered.heroes[chosen].action, time: ordered.time }),
    explanation && plan(explanation, frame.time - decided.time),
    utilities(stage, frame, chosen),
    zones(frame),
    explanation && blackboard(explanation, frame.time),
    tallies(character, frame.heroes[chosen]),
    descriptions(character)));
}

function showPanels(index) {
  const [frame, end] = [shown(index), clockText(frames[last].time)];
  showScore(stage, frame, isCutOff && `cut off at ${end}`);
  rosters.show(frame, chosen);
  log.show(frame.time, listed, picked);
  showInspector(index);
  byId("banner").textContent = isCutOff && index === last ? `Cut off at ${end}, with no result: the episode reached max_cycles, or was stopped` : resultText(frame);
  byId("scrub").value = index;
  showAddress(frame.time, chosen, side());
}

function choose(name) {
  [chosen, listed, panelsShow] = [name, name, null];
  draw();
}

function setPlaying(plays) {
  isPlaying = plays;
  byId("play").textContent = plays ? "Pause" : "Play";
}

function seek(index, event = null) {
  setPlaying(false);
  if (event || picked) panelsShow = null;
  [playhead, picked] = [clamp(index, 0, last), event];
  draw();
}

function goToEvent(event) {
  const index = frameOf(event, stage, frames);
  const isChoice = frames[index].time !== event.time;
  if (isChoice) chosen = event.heroes[0];
  seek(index, event);
  if (isChoice) document.querySelector(".taken")?.scrollIntoView({ block: "nearest" });
}

function goToAddress(address) {
  const { t, hero, view } = readAddress(address, names, [frames[0].time, frames[last].time]);
  if (stage.sight) byId("view").value = view ?? "";
  if (t !== undefined) seek(frames.findLastIndex((frame) => frame.time <= t));
  choose(hero ?? chosen);
}

function seekEvent(direction) {
  const counts = (frame, index) => (index - playhead) * direction > 0 && frame.events.some((event) => ["kill", "capture"].includes(event.kind));
  const index = direction > 0 ? frames.findIndex(counts) : frames.findLastIndex(counts);
  seek(index < 0 ? direction * last : index);
}

function nextView() {
  if (stage.sight) byId("view").selectedIndex = (byId("view").selectedIndex + 1) % byId("view").length;
  choose(chosen);
}

function togglePlaying() {
  if (playhead === last) playhead = 0;
  picked = null;
  setPlaying(!isPlaying);
}

let drawnAt = performance.now();
function animate(now) {
  if (isPlaying) {
    playhead = Math.min(playhead + clamp((now - drawnAt) / 1000, 0, 0.25) * byId("speed").value / stage.step_s, last);
    if (playhead === last) setPlaying(false);
    draw();
  }
  drawnAt = now;
  requestAnimationFrame(animate);
}

const step = (direction) => (event) => seek(Math.floor(playhead) + direction * (event.shiftKey ? Math.ceil(10 / stage.step_s) : 1));
const changeSpeed = (by) => () => { byId("speed").selectedIndex = clamp(byId("speed").selectedIndex + by, 0, SPEEDS.length - 1); };

byId("speed").append(...SPEEDS.map((speed) => make("option", { value: speed, selected: speed === 2 }, `${speed}×`)));
Object.assign(byId("scrub"), { max: last, oninput: (event) => seek(Number(event.target.value)) });
byId("play").onclick = togglePlaying;
byId("back").onclick = step(-1);
byId("forward").onclick = step(1);
byId("previous").onclick = () => seekEvent(-1);
byId("next").onclick = () => seekEvent(1);
byId("copy").onclick = () => copyAddress(frames[Math.floor(playhead)].time, chosen, side());
byId("view-choice").hidden = !stage.sight;
byId("view").onchange = () => choose(chosen);
byId("keys").onclick = () => byId("card").showModal();
const scrub = ([x]) => seek(Math.round(shareAt(byId("plot"), x) * last));
onGestures(byId("plot"), { drag: scrub, click: scrub });
onKeys({
  " ": togglePlaying, ArrowLeft: step(-1), ArrowRight: step(1), ArrowUp: changeSpeed(1), ArrowDown: changeSpeed(-1),
  Home: () => seek(0), End: () => seek(last), p: () => seekEvent(-1), n: () => seekEvent(1), v: nextView, "?": () => byId("keys").click(),
  ...Object.fromEntries(names.map((name, number) => [number + 1, () => choose(name)])),
});
new ResizeObserver(() => drawPlot(byId("plot"), frames)).observe(byId("plot"));

addEventListener("hashchange", ({ newURL }) => goToAddress(newURL));
goToAddress(location.href);
requestAnimationFrame(animate);
