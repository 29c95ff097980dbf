// The stage and frames of a match, as story.py defines them, and the moments between frames.
import { PROFESSION_MARKS } from "look";

export const TEAMS = ["red", "blue"];
export const FIRST_ATTACK = 16;
export const FIRST_SKILL = 20;
export const TEAM_SIZE = 4;
/** A longer move in one second is a teleport or a return from death, and is not drawn as a walk. */
const FASTEST_WALK = 900;

const HERO_DEFAULTS = {
  alive: true, returns_in: 0, hidden: false, out_of_sight: [], overcast: 0, conditions: {}, effects: {}, chains: {}, activity: "idle", slot: null, target: null, busy_for: 0,
  flag: "free", recharge_left: {}, adrenaline: {}, usable: [], utilities: {}, action: 0, masked: false, plan: null,
};

/** JSON that may hold a stage. A seed has 64 bits and a number only 53, so a long one is kept as its digits. */
export const readJson = (text) => JSON.parse(text.replace(/("seed": ?)(\d{16,})(?=[,}])/, '$1"$2"'));

/** A frame with the fields that its JSON leaves out. */
export function complete(frame) {
  const heroes = Object.entries(frame.heroes).map(([name, hero]) => [name, { ...HERO_DEFAULTS, ...hero }]);
  const zones = (frame.zones ?? []).map((zone) => ({ inside: [], ...zone }));
  return { result: null, events: [], ...frame, zones, heroes: Object.fromEntries(heroes) };
}

export const teamOf = (name) => name.split("_")[0];
export const markOf = (character) => PROFESSION_MARKS[character.profession] ?? "?";
export const clockText = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;
export const pointsText = (count) => `${count} ${count === 1 ? "point" : "points"}`;
export const energyShare = (hero) => hero.energy / (hero.max_energy + hero.overcast);
export const gapBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The slot of a skill's action; negative for any other. */
export const slotOf = (action) => Math.floor((action - FIRST_SKILL) / TEAM_SIZE);

/** The id of the action that uses a slot on a target, or undefined if it cannot have that target. */
export function skillAction(character, slot, target) {
  const ids = Array.from({ length: TEAM_SIZE }, (_, number) => FIRST_SKILL + slot * TEAM_SIZE + number);
  return ids.find((id) => character.actions[id].endsWith(` > ${target}`));
}

/** The number of the frame that an event is about: for a skill, the one in which its hero chose it. */
export function frameOf(event, stage, frames) {
  const ended = frames.findIndex((frame) => frame.time === event.time);
  const [name, target] = event.heroes;
  const words = { skill: "uses", cut_short: "loses" }[event.kind];
  const slot = words ? stage.heroes[name]?.skills.findIndex((skill) => event.text === `${name} ${words} ${skill?.name}${target ? ` on ${target}` : ""}`) : -1;
  const chooses = ({ heroes }, number) => number < ended && slotOf(heroes[name].action) === slot && !heroes[name].masked;
  const chosen = slot >= 0 ? frames.findLastIndex(chooses) : -1;
  return chosen < 0 ? ended : chosen;
}

/** A skill's utility from its components' scores. No gain makes up for a full harm. */
export function utility(scores) {
  if (!scores) return scores;
  const [gain, harm] = [1, -1].map((sign) => Object.values(scores).reduce((sum, score) => sum + Math.max(sign * score, 0), 0));
  return harm >= 1 ? -1 : Math.min(gain, 1) - harm;
}

/** Where each hero is at `time`, between two frames. */
export function positionsAt(before, after, time) {
  const span = after.time - before.time;
  const share = span > 0 ? (time - before.time) / span : 0;
  return Object.fromEntries(Object.entries(before.heroes).map(([name, hero]) => {
    const next = after.heroes[name] ?? hero;
    const walks = hero.alive && gapBetween(hero.position, next.position) <= FASTEST_WALK * span;
    const part = walks ? share : Math.floor(share);
    return [name, hero.position.map((from, axis) => from + (next.position[axis] - from) * part)];
  }));
}

/** How much of its skill a hero has done, from 0 to 1, `elapsed` seconds after its frame. */
export function progress(character, hero, elapsed) {
  const usual = character.skills[hero.slot].cast_s || character.swing_s;
  return Math.min(Math.max(1 - (hero.busy_for - elapsed) / Math.max(usual, hero.busy_for), 0), 1);
}

export function doingText(character, name, hero) {
  if (!hero.alive) return `dead, back in ${Math.ceil(hero.returns_in)} s`;
  const at = hero.target && hero.target !== name ? ` › ${hero.target}` : "";
  if (hero.slot !== null) return character.skills[hero.slot].name + at;
  return { idle: at && `attack${at}`, swing: `attack${at}`, moving: `moving${at}` }[hero.activity] ?? hero.activity.replace("_", " ");
}

export function costText(skill, adrenaline = "adrenaline") {
  const cost = [skill.energy && `${skill.energy} energy`, skill.adrenaline && `${skill.adrenaline} ${adrenaline}`];
  return cost.filter(Boolean).join(", ") || "free";
}

export function factsText(skill) {
  const recharge = skill.recharge_s === null ? "recharges on morale" : skill.recharge_s && `${skill.recharge_s} s recharge`;
  const facts = [skill.type.replace("_", " "), costText(skill), skill.cast_s && `${skill.cast_s} s cast`, recharge];
  return facts.filter(Boolean).join(" · ");
}

/** What keeps a skill from being used, as {text, share still to go}, or null. */
export function wait(skill, slot, hero) {
  const left = hero.recharge_left[slot];
  if (left === null) return { text: "needs morale", share: 1 };
  if (left) return { text: `${left.toFixed(1)} s`, share: left / Math.max(skill.recharge_s, left) };
  const strikes = hero.adrenaline[slot] ?? 0;
  if (strikes < skill.adrenaline) return { text: `${Math.floor(strikes)}/${skill.adrenaline} adr`, share: 1 - strikes / skill.adrenaline };
  if (hero.usable.includes(slot)) return null;
  return { text: hero.alive && hero.slot !== slot && hero.energy < skill.energy ? "no energy" : "", share: 0 };
}
