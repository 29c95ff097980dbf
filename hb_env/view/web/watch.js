// The replay viewer: a playhead over recorded frames.
import { Arena } from "arena";
import { byId, clamp, make, onKeys, setShare } from "dom";
import { actionTaken, descriptions, plan, summary, utilities } from "inspector";
import { Log, Rosters, resultText, showScore } from "panels";
import { drawPlot, shareAt } from "plot";
import { complete, positionsAt } from "story";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

async function unpack(base64) {
  const { body } = await fetch(`data:application/gzip;base64,${base64}`);
  const text = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).text();
  const [header, ...frames] = text.trimEnd().split("\n").map((line) => JSON.parse(line));
  return { stage: header.stage, frames: frames.map(complete) };
}

const { stage, frames } = await unpack(byId("replay").textContent);
const names = Object.keys(stage.heroes);
const last = frames.length - 1;

/** Counted in frames, with a fraction between two. */
let playhead = 0;
let isPlaying = false;
let chosen = names[0];
let panelsShow = null;

export const arena = new Arena(byId("arena"), stage, () => draw(), ({ hero }) => hero && choose(hero));
const rosters = new Rosters(stage, choose);
const log = new Log(() => choose(chosen), (event) => seek(frames.findIndex((frame) => frame.time === event.time)));
frames.forEach((frame) => log.add(frame));

function draw() {
  const index = Math.floor(playhead);
  const [frame, next] = [frames[index], frames[Math.min(index + 1, last)]];
  const elapsed = (playhead - index) * (next.time - frame.time);
  if (panelsShow !== index) showPanels(panelsShow = index);
  arena.draw({ frame, elapsed, positions: positionsAt(frame, next, frame.time + elapsed) }, { chosen });
  setShare(byId("cursor"), playhead / last);
}

function showPanels(index) {
  const frame = frames[index];
  const latestWith = (field) => frames.findLast((each, number) => number <= index && each.heroes[chosen][field]);
  const [ordered, planned] = [latestWith("action"), frame.heroes[chosen].alive && latestWith("plan")];
  showScore(stage, frame);
  rosters.show(frame, chosen);
  log.show(frame.time, chosen);
  byId("inspector").replaceChildren(make("div", null,
    summary(stage, frame, chosen),
    actionTaken(stage.heroes[chosen], frame, chosen, ordered && { action: ordered.heroes[chosen].action, time: ordered.time }),
    utilities(stage, frame, chosen),
    planned && plan(planned.heroes[chosen].plan, planned.time, frame.time),
    descriptions(stage.heroes[chosen])));
  byId("banner").textContent = resultText(frame);
  byId("scrub").value = index;
}

function choose(name) {
  [chosen, panelsShow] = [name, null];
  draw();
}

function setPlaying(plays) {
  isPlaying = plays;
  byId("play").textContent = plays ? "Pause" : "Play";
}

function seek(index) {
  setPlaying(false);
  playhead = clamp(index, 0, last);
  draw();
}

function seekEvent(direction) {
  const counts = (frame, index) => (index - playhead) * direction > 0 && frame.events.some((event) => ["kill", "capture"].includes(event.kind));
  const index = direction > 0 ? frames.findIndex(counts) : frames.findLastIndex(counts);
  seek(index < 0 ? direction * last : index);
}

function togglePlaying() {
  if (playhead === last) playhead = 0;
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
byId("plot").onpointerdown = byId("plot").onpointermove = (event) => {
  if (event.buttons) seek(Math.round(shareAt(event.target, event.offsetX) * last));
};
onKeys({
  " ": togglePlaying, ArrowLeft: step(-1), ArrowRight: step(1), ArrowUp: changeSpeed(1), ArrowDown: changeSpeed(-1),
  Home: () => seek(0), End: () => seek(last), p: () => seekEvent(-1), n: () => seekEvent(1),
  ...Object.fromEntries(names.map((name, number) => [number + 1, () => choose(name)])),
});
new ResizeObserver(() => drawPlot(byId("plot"), frames)).observe(byId("plot"));

// A link that ends in #t=83.5&hero=blue_2 opens at that moment.
const link = new URLSearchParams(location.hash.slice(1));
if (names.includes(link.get("hero"))) chosen = link.get("hero");
seek(frames.findLastIndex((frame) => frame.time <= Number(link.get("t"))));
requestAnimationFrame(animate);
