// A live match as one player sees it: frames come in here, and its `Helm` sends the orders.
import { Arena } from "arena";
import { byId, make } from "dom";
import { Helm } from "helm";
import { SkillBar } from "hud";
import { onKeys } from "input";
import { descriptions, summary, tallies, utilities, zones } from "inspector";
import { Log } from "log";
import { Rosters, notify, showScore } from "panels";
import { positionsAt, teamOf, utility } from "story";

/** The picture takes this many steps to catch up with a new frame, so that a late one does not make it stutter. */
const CATCH_UP_STEPS = 1.2;
const SWITCHES = ["hints", "every-skill"];

export class Live {
  speed = 1;
  #frames = [];
  #orders = { waiting: [], destination: null };
  /** The notices that this page made itself, which the server's log lacks. */
  #notes = [];
  #time = 0;
  #rate = 0;
  #hasNews = false;
  #drawnAt = performance.now();

  /** `key` names the match, for what is kept across a reload. */
  constructor(stage, me, key, send) {
    Object.assign(this, { stage, me, character: stage.heroes[me] });
    const [redraw, refresh] = [() => { this.isStale = true; }, () => { this.#hasNews = true; }];
    this.arena = new Arena(byId("arena"), stage, redraw, (click) => this.helm.click(click));
    this.helm = new Helm(this, send, refresh);
    this.rosters = new Rosters(stage, (name, isDouble) => this.helm.pick(name, isDouble));
    this.bar = new SkillBar(this.character, me, (slot) => this.helm.use(slot), redraw);
    this.log = new Log(refresh);
    byId("hints").onchange = refresh;
    onKeys({ h: () => byId("hints").click() });
    this.#keepAcrossReloads(key);
    requestAnimationFrame((now) => this.#animate(now));
  }

  get frame() { return this.#frames.at(-1); }

  /** Takes the server's whole log, on joining. */
  catchUp(events) { this.log.replace([...events, ...this.#notes].sort((a, b) => a.time - b.time)); }

  note(text) {
    this.#notes.push({ time: this.frame?.time ?? 0, kind: "notice", heroes: [], text });
    this.#report(this.#notes.slice(-1));
  }

  /** A frame for the same time as the last one, after an order or on rejoining, replaces it and keeps the pace. */
  receive(frame, orders = this.#orders, news = []) {
    if (frame.time === this.frame?.time) {
      this.#frames = this.#frames.with(-1, frame);
    } else {
      this.#frames = [...this.#frames.slice(-3), frame];
      this.#time = Math.max(this.#time, this.#frames[0].time);
      this.#rate = (frame.time - this.#time) / (CATCH_UP_STEPS * this.stage.step_s / this.speed);
    }
    this.#orders = orders;
    this.#report(news);
  }

  #report(events) {
    this.log.add(events);
    for (const { kind, text } of events) if (kind === "notice") notify(text);
    this.#hasNews = true;
  }

  #keepAcrossReloads(key) {
    const switches = () => SWITCHES.map((id) => byId(id).checked);
    try {
      const [storage, kept] = [sessionStorage, JSON.parse(sessionStorage.getItem(key))];
      addEventListener("pagehide", () => storage.setItem(key, JSON.stringify([this.helm.target, this.arena.camera.state, this.#notes, switches()])));
      if (!kept) return;
      [this.helm.target, this.arena.camera.state, this.#notes] = kept;
      SWITCHES.forEach((id, number) => { byId(id).checked = kept[3][number]; });
    } catch {
      // A browser that is set to store nothing still plays.
    }
  }

  #animate(now) {
    // Panels wait for a picture, so that a slow machine skips frames and does not fall behind the server.
    if (this.frame && this.#hasNews) this.#showPanels();
    if (this.frame && (this.isStale || this.#time < this.frame.time)) {
      const { frame } = this;
      const time = this.#time = Math.min(this.#time + this.#rate * Math.max(now - this.#drawnAt, 0) / 1000, frame.time);
      const before = this.#frames.findLast((each) => each.time <= time);
      const positions = positionsAt(before, this.#frames.find((each) => each.time > time) ?? before, time);
      // States are the latest and positions lag, which would show a hero that has just returned alive on its grave.
      for (const name in frame.heroes) if (!before.heroes[name]?.alive) positions[name] = frame.heroes[name].position;
      const { target, crosshair } = this.helm;
      const marks = { chosen: this.me, side: teamOf(this.me), isPlayed: true, target, crosshair, destination: this.#orders.destination, reach: this.bar.reachPointedAt };
      this.arena.draw({ frame, positions, elapsed: time - frame.time }, marks);
      this.bar.showCast(frame.heroes[this.me], time - frame.time);
    }
    [this.isStale, this.#drawnAt] = [false, now];
    requestAnimationFrame((later) => this.#animate(later));
  }

  #showPanels() {
    const { stage, frame, me, helm } = this;
    const hint = (skill, slot) => (skill && utility(frame.heroes[me].utilities[helm.actionFor(slot)])) ?? 0;
    const hasHints = byId("hints").checked;
    showScore(stage, frame);
    this.rosters.show(frame, helm.target);
    this.bar.show(frame.heroes[me], this.#orders.waiting, hasHints ? this.character.skills.map(hint) : null);
    helm.flags.show(frame);
    this.log.show(frame.time, me);
    byId("inspector").replaceChildren(make("div", null,
      summary(stage, frame, me), helm.target && helm.target !== me && summary(stage, frame, helm.target),
      zones(frame),
      hasHints ? utilities(stage, frame, me) : descriptions(this.character),
      tallies(this.character, frame.heroes[me])));
    [this.isStale, this.#hasNews] = [true, false];
  }
}
