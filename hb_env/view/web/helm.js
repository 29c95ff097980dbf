// Turns a player's keys and clicks into orders. Each goes to the server, which obeys it or says why not.
import { byId, clamp } from "dom";
import { FLAG_KEYS, Flags } from "hud";
import { onKeys } from "input";
import { FIRST_ATTACK, FIRST_SKILL, TEAM_SIZE, gapBetween, skillAction, teamOf } from "story";

const STOP = 1;
const CROSSHAIR_PIXELS = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const FLAG_PLACED = Symbol();

export class Helm {
  target = null;
  /** The place that the arrow keys point at. */
  crosshair = null;
  /** What the last click on the arena met: a hero, FLAG_PLACED or nothing. */
  #clicked;

  /** `send` takes a message, and a name for it in case that it is lost. */
  constructor(live, send, onChange) {
    const { stage, me, character } = live;
    Object.assign(this, { live, stage, me, character, send, onChange });
    const allies = this.#side(true).filter((name) => name !== me);
    this.flags = new Flags(stage, allies, (hero, flag) => this.#flag(hero, flag));
    Object.assign(byId("arena"), { tabIndex: 0, role: "application", onblur: () => this.#aim(null) });
    onKeys({
      t: (event) => this.#pickNext(event.shiftKey), Escape: () => this.#escape(), Enter: () => this.#confirm(),
      a: () => this.#attack(), s: () => this.#act(STOP, "Stop"),
      ...Object.fromEntries(character.skills.map((_, slot) => [slot + 1, () => this.use(slot)])),
      ...Object.fromEntries(allies.map((name, number) => [FLAG_KEYS[number], () => this.flags.togglePlacing(name)])),
      ...Object.fromEntries(Object.entries(ARROWS).map(([key, way]) => [key, () => this.#nudge(way)])),
    });
  }

  /** At the target if the skill can have it, else at the nearest hero that it can: oneself, for most helpful skills. */
  actionFor(slot) {
    const kind = this.character.skills[slot]?.target;
    const fits = (name) => this.live.frame.heroes[name]?.alive === (kind !== "dead_ally") && kind !== (name === this.me ? "other_ally" : "self");
    const candidates = [this.target, ...this.#nearest(Object.keys(this.live.frame.heroes))].filter(fits);
    // With no hero for it, any of its actions will get the server's reason.
    return candidates.map((name) => skillAction(this.character, slot, name)).find(Boolean) ?? FIRST_SKILL + slot * TEAM_SIZE;
  }

  use(slot) { this.#act(this.actionFor(slot), this.character.skills[slot]?.name ?? `Skill ${slot + 1}`); }

  pick(name, attacks = false) {
    this.target = name;
    if (attacks && teamOf(name) !== teamOf(this.me)) this.#attack();
    this.onChange();
  }

  /** The second half of a double click is about what the first met, wherever that has run to since. */
  click({ hero, place, isDouble }) {
    const met = (isDouble && this.#clicked) || hero;
    this.#clicked = this.flags.placing ? FLAG_PLACED : met;
    this.#aim(null);
    if (this.flags.placing || !met) this.#sendTo(place);
    else if (met !== FLAG_PLACED) this.pick(met, isDouble);
  }

  #side(isOwn) {
    return Object.keys(this.stage.heroes).filter((name) => (teamOf(name) === teamOf(this.me)) === isOwn);
  }

  /** Those whom a key may pick: any ally, since a dead one can be raised, or a living foe in sight. */
  #targets(isOwn) { return this.#side(isOwn).filter((name) => isOwn || this.live.frame.heroes[name]?.alive); }

  /** The nearest first. */
  #nearest(names) {
    const { heroes } = this.live.frame;
    const gap = (name) => gapBetween(heroes[name].position, heroes[this.me].position);
    return names.toSorted((a, b) => gap(a) - gap(b));
  }

  #pickNext(isOwn) {
    const names = this.#targets(isOwn);
    const place = names.indexOf(this.target);
    this.pick((place < 0 ? this.#nearest(names)[0] : names[(place + 1) % names.length]) ?? null);
  }

  #escape() {
    if (!this.flags.placing && !this.crosshair) this.pick(null);
    this.flags.togglePlacing(null);
    this.#aim(null);
  }

  #act(action, label) { this.send({ type: "act", hero: this.me, action }, label); }

  #attack() {
    const foes = this.#nearest(this.#targets(false));
    if (!foes.includes(this.target)) this.pick(foes[0] ?? this.#side(false).find((name) => name === this.target) ?? this.#side(false)[0]);
    this.#act(FIRST_ATTACK + Number(this.target.at(-1)), `Attack ${this.target}`);
  }

  #flag(hero, flag) { this.send({ type: "flag", hero, flag }, `The flag of ${hero}`); }

  #inArena(place) {
    const { half_width, half_height } = this.stage.ground;
    return [half_width, half_height].map((half, axis) => clamp(place[axis], -half, half));
  }

  /** Sends the hero whose flag is being placed, or else one's own. */
  #sendTo(place) {
    const position = this.#inArena(place);
    if (this.flags.placing) this.#flag(this.flags.placing, position);
    else this.send({ type: "move", hero: this.me, position }, "Walk");
    this.flags.togglePlacing(null);
  }

  #aim(place) {
    this.crosshair = place;
    this.onChange();
  }

  #nudge(way) {
    const from = this.crosshair ?? this.live.frame.heroes[this.me].position;
    byId("arena").focus();
    this.#aim(this.#inArena(from.map((value, axis) => value + way[axis] * CROSSHAIR_PIXELS / this.live.arena.camera.scale)));
  }

  /** Enter sends to the crosshair, or else shows it. */
  #confirm() {
    if (!this.crosshair) return this.#nudge([0, 0]);
    this.#sendTo(this.crosshair);
    this.#aim(null);
  }
}
