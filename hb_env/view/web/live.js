// A live match as one player sees it: frames come in, and orders go out through `send`.
import { Arena } from "arena";
import { byId, make, onKeys } from "dom";
import { FLAG_KEYS, Flags, SkillBar } from "hud";
import { descriptions, summary, utilities } from "inspector";
import { Log, Rosters, showScore } from "panels";
import { FIRST_ATTACK, gapBetween, positionsAt, skillAction, teamOf, utility } from "story";

const STOP = 1;
/** The picture takes this many steps to catch up with a new frame, so that a late one does not make it stutter. */
const CATCH_UP_STEPS = 1.2;

export class Live {
  speed = 1;
  target = null;
  #frames = [];
  #time = 0;
  #rate = 0;
  #hasNews = false;
  #drawnAt = performance.now();

  constructor(stage, me, send) {
    Object.assign(this, { stage, me, send, character: stage.heroes[me] });
    const allies = this.#side(true).filter((name) => name !== me);
    this.arena = new Arena(byId("arena"), stage, () => { this.isStale = true; }, (click) => this.#click(click));
    this.rosters = new Rosters(stage, (name, isDouble) => this.#pick(name, isDouble));
    this.bar = new SkillBar(this.character, me, (slot) => this.#use(slot));
    this.flags = new Flags(stage, allies, (hero, flag) => send({ type: "flag", hero, flag }));
    this.log = new Log(() => this.#showPanels());
    byId("skills").onpointerover = byId("skills").onpointerout = () => { this.isStale = true; };
    byId("hints").onchange = () => this.#showPanels();
    onKeys({
      Tab: (event) => this.#pickNext(event.shiftKey), Escape: () => (this.flags.placing ? this.flags.togglePlacing(null) : this.#pick(null)),
      a: () => this.#attack(), s: () => this.#act(STOP), h: () => byId("hints").click(),
      ...Object.fromEntries(this.character.skills.map((_, slot) => [slot + 1, () => this.#use(slot)])),
      ...Object.fromEntries(allies.map((name, number) => [FLAG_KEYS[number], () => this.flags.togglePlacing(name)])),
    });
    requestAnimationFrame((now) => this.#animate(now));
  }

  get frame() { return this.#frames.at(-1); }

  /** Logs the events that this page missed while it was not connected. */
  catchUp(history) {
    for (const past of history) if (past.time > (this.frame?.time ?? -1)) this.log.add(past);
  }

  /** A frame for the same time as the last one, after an order or on rejoining, replaces it and keeps the pace. */
  receive(frame) {
    if (frame.time === this.frame?.time) {
      this.#frames = this.#frames.with(-1, frame);
    } else {
      this.log.add(frame);
      this.#frames = [...this.#frames.slice(-3), frame];
      this.#time = Math.max(this.#time, this.#frames[0].time);
      this.#rate = (frame.time - this.#time) / (CATCH_UP_STEPS * this.stage.step_s / this.speed);
    }
    const own = frame.heroes[this.me];
    if (this.destination && (!own.alive || gapBetween(own.position, this.destination) < 2)) this.destination = null;
    this.#hasNews = true;
  }

  #animate(now) {
    // Panels wait for a picture, so that a slow machine skips frames and does not fall behind the server.
    if (this.#hasNews) this.#showPanels();
    if (this.frame && (this.isStale || this.#time < this.frame.time)) {
      const { frame } = this;
      const time = this.#time = Math.min(this.#time + this.#rate * Math.max(now - this.#drawnAt, 0) / 1000, frame.time);
      const before = this.#frames.findLast((each) => each.time <= time);
      const positions = positionsAt(before, this.#frames.find((each) => each.time > time) ?? before, time);
      // States are the latest and positions lag, which would show a hero that has just returned alive on its grave.
      for (const name in positions) if (!before.heroes[name].alive) positions[name] = frame.heroes[name].position;
      const marks = { chosen: this.me, target: this.target, destination: this.destination, reach: this.bar.reachPointedAt };
      this.arena.draw({ frame, positions, elapsed: time - frame.time }, marks);
      this.bar.showCast(frame.heroes[this.me], time - frame.time);
    }
    [this.isStale, this.#drawnAt] = [false, now];
    requestAnimationFrame((later) => this.#animate(later));
  }

  #showPanels() {
    const { stage, frame, me } = this;
    const hint = (skill, slot) => (skill && utility(frame.heroes[me].utilities[this.#actionFor(slot)])) ?? 0;
    const hasHints = byId("hints").checked;
    showScore(stage, frame);
    this.rosters.show(frame, this.target);
    this.bar.show(frame.heroes[me], hasHints ? this.character.skills.map(hint) : null);
    this.flags.show(frame);
    this.log.show(frame.time, me);
    byId("inspector").replaceChildren(make("div", null,
      summary(stage, frame, me), this.target && this.target !== me && summary(stage, frame, this.target),
      hasHints ? utilities(stage, frame, me) : descriptions(this.character)));
    [this.isStale, this.#hasNews] = [true, false];
  }

  #side(isOwn) {
    return Object.keys(this.stage.heroes).filter((name) => (teamOf(name) === teamOf(this.me)) === isOwn);
  }

  /** Living allies or foes, the nearest first. */
  #nearest(isOwn) {
    const { heroes } = this.frame;
    const gap = (name) => gapBetween(heroes[name].position, heroes[this.me].position);
    return this.#side(isOwn).filter((name) => heroes[name].alive).sort((a, b) => gap(a) - gap(b));
  }

  /** The target if the skill can have it, else the nearest hero that it can: oneself, for most helpful skills. */
  #actionFor(slot) {
    const candidates = [this.target, ...this.#nearest(true), ...this.#nearest(false)].filter((name) => this.frame.heroes[name]?.alive);
    return candidates.map((name) => skillAction(this.character, slot, name)).find((action) => action !== undefined);
  }

  #pick(name, attacks = false) {
    this.target = name;
    if (attacks && teamOf(name) !== teamOf(this.me)) this.#attack();
    this.#showPanels();
  }

  #pickNext(isOwn) {
    const living = this.#side(isOwn).filter((name) => this.frame.heroes[name].alive);
    const place = living.indexOf(this.target);
    this.#pick((place < 0 ? this.#nearest(isOwn)[0] : living[(place + 1) % living.length]) ?? null);
  }

  #act(action) {
    this.destination = null;
    this.send({ type: "act", hero: this.me, action });
  }

  #attack() {
    const foes = this.#nearest(false);
    if (!foes.length) return;
    if (!foes.includes(this.target)) this.#pick(foes[0]);
    this.#act(FIRST_ATTACK + Number(this.target.at(-1)));
  }

  #use(slot) {
    const action = this.character.skills[slot] ? this.#actionFor(slot) : undefined;
    if (action !== undefined) this.#act(action);
  }

  #click({ hero, place, isDouble }) {
    const { half_width, half_height } = this.stage.ground;
    const position = place.map((value, axis) => Math.sign(value) * Math.min(Math.abs(value), [half_width, half_height][axis]));
    if (this.flags.placing) {
      this.send({ type: "flag", hero: this.flags.placing, flag: position });
      this.flags.togglePlacing(null);
    } else if (hero) {
      this.#pick(hero, isDouble);
    } else {
      [this.destination, this.isStale] = [position, true];
      this.send({ type: "move", hero: this.me, position });
    }
  }
}
