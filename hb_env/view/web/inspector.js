// One hero in full: its state, the action it took, every skill's utility on every target, and its plan.
import { make } from "dom";
import { FULL_SCORE } from "look";
import { token } from "panels";
import { factsText, skillAction, teamOf, utility, wait } from "story";

const figure = (score) => (score === undefined ? "" : score ? score.toFixed(2).replace("-0.00", "0.00") : "0");
const cell = (score, properties, isTaken) => make(`td${isTaken ? ".taken" : ""}${score < 0 ? ".drawback" : ""}`, properties, figure(score));
const timeText = (left) => (left === null ? "(maintained)" : `${Math.ceil(left)} s`);
const BORNE = { form: "form", weapon_spell: "weapon spell", item: "holds" };

function states(frame, name) {
  const hero = frame.heroes[name];
  const effect = ([each, left]) => {
    const kind = Object.keys(BORNE).find((key) => hero[key] === each);
    return make(kind === "form" ? "span.chip.form" : "span.chip", null, kind && `${BORNE[kind]}: `, `${each} ${timeText(left)}`);
  };
  return make("p.states", null,
    hero.hidden && make("span.chip", null, "unseen by foes"),
    Object.entries(hero.conditions).map(([each, left]) => make("span.chip.condition", null, `${each} ${timeText(left)}`)),
    Object.entries(hero.effects).map(effect),
    frame.zones.filter((zone) => zone.inside.includes(name)).map((zone) => make(`span.chip.zone.${teamOf(zone.caster)}`, null, `in ${zone.skill}`)),
    Object.entries(hero.chains).map(([foe, link]) => make("span.chip", null, `chain: ${link.replace("_", "-")} on ${foe}`)));
}

function sightText(stage, name, hero) {
  const seen = Object.keys(stage.heroes).filter((other) => other !== name && !hero.out_of_sight.includes(other));
  return `sees ${seen.join(", ") || "nobody"}`;
}

/** All that are on the ground. */
export function zones(frame) {
  const row = ({ skill, caster, affects, time_left, inside, hidden }) => make("tr", null,
    make(`th.${teamOf(caster)}`, null, make("span.chip.zone", null, `${skill} ${timeText(time_left)}`)),
    make("td", null, `by ${caster}, on ${affects}`, inside.length > 0 && `: ${inside.join(", ")}`, hidden && "; unseen by foes"));
  return frame.zones.length > 0 && [make("h3", null, "Zones"), make("table.zones", null, frame.zones.map(row))];
}

export function summary(stage, frame, name) {
  const [character, hero] = [stage.heroes[name], frame.heroes[name]];
  const heading = make(`h2.${teamOf(name)}`, null, token(character), name, make("small", null, [character.build, character.weapon, character.player].filter(Boolean).join(" · ")));
  if (!hero) return [heading, make("p.states", null, "Out of sight")];
  const energy = `energy ${Math.floor(hero.energy)} / ${Math.floor(hero.max_energy)}${hero.overcast ? ` · overcast ${Math.ceil(hero.overcast)}` : ""}`;
  const [kills, deaths, damage, healing, captures] = hero.tally ?? [];
  return [
    heading,
    make("p", null, hero.alive ? `Health ${Math.ceil(hero.health)} / ${hero.max_health} · ${energy}` : `Dead; returns in ${Math.ceil(hero.returns_in)} s`),
    hero.tally && make("p.faint", null, `kills ${kills} · deaths ${deaths} · damage ${damage} · healing ${healing} · captures ${captures}`),
    hero.out_of_sight.length > 0 && make("p.faint", { id: "sees" }, sightText(stage, name, hero)),
    states(frame, name),
  ];
}

/** `last` is the latest {action, time} that was not "carry on". */
export function actionTaken(character, frame, name, last) {
  const { action, masked } = frame.heroes[name];
  const since = !action && last && make("small", null, ` (last order: ${character.actions[last.action]}, ${(frame.time - last.time).toFixed(1)} s ago)`);
  return make("p", { id: "action" }, make("small", null, "ACTION "), character.actions[action], masked && make("small", null, " (masked, so it carried on)"), since);
}

function skillRows(character, hero, slot, targets) {
  const skill = character.skills[slot];
  const actions = targets.map((target) => skillAction(character, slot, target));
  const rated = actions.map((action) => hero.utilities[action]);
  const tags = new Set(rated.flatMap((each) => Object.keys(each ?? {})));
  const waiting = wait(skill, slot, hero);
  const label = make("th", { title: `${factsText(skill)}\n${skill.description}` },
    make("small", null, hero.slot === slot ? "in use" : waiting?.text), `${slot + 1} ${skill.name}`, make("span.gauge", { share: waiting?.share }));
  const totals = rated.map(utility).map((score, column) => cell(score, { share: score }, actions[column] === hero.action));
  return make("tbody", null,
    make(waiting ? "tr.total.waiting" : "tr.total", null, label, totals),
    [...tags].map((tag) => make("tr.part", null, make("th", null, tag), rated.map((each) => cell(each?.[tag], { title: each?.[tag] ?? "" })))));
}

/** Two tables, for skills on foes and on allies: a row for each skill and each component, a column for each target. */
export function utilities(stage, frame, name) {
  const character = stage.heroes[name];
  const tables = [true, false].map((onFoes) => {
    const targets = Object.keys(stage.heroes).filter((other) => (teamOf(other) !== teamOf(name)) === onFoes);
    const slots = [...character.skills.keys()].filter((slot) => character.skills[slot] && (character.skills[slot].target === "foe") === onFoes);
    return slots.length > 0 && make("table.utilities", null,
      make("thead", null, make("tr", null, make("th", null, onFoes ? "on foes" : "on allies"), targets.map((target) => make("th", null, target)))),
      slots.map((slot) => skillRows(character, frame.heroes[name], slot, targets)));
  });
  return [make("h3", null, "Utility now"), make("p.faint", null, `As things stand, from -1 to 1, where 1 is worth ${FULL_SCORE} health.`), tables];
}

/** A planner's choice, which it made `age` seconds ago. It rates skills in the future that it foresees. */
export function plan({ chosen, runners_up }, age) {
  const row = (each) => {
    const parts = Object.entries(each.components).filter(([, score]) => score).map(([tag, score]) => `${tag} ${figure(score)}`);
    return make(each === chosen ? "tr.chosen" : "tr", null,
      make("td", null, each.value.toFixed(1)),
      make("td", null, each.actions.join(", then "), " ", parts.length > 0 && make("small", null, `foreseen: ${parts.join(", ")}`)));
  };
  return [
    make("h3", null, age ? `Plan of ${age.toFixed(1)} s ago, and runners-up` : "Plan, and runners-up"),
    make("table.plans", null,
      make("thead", null, make("tr", null, make("th", null, "worth a second"),
        make("th", null, "“foreseen” is the first action's utility, once what is under way or planned has landed"))),
      make("tbody", null, [chosen, ...runners_up].map(row))),
  ];
}

export function blackboard(explanation, now) {
  const stepText = ({ action, at }) => (at > now ? `${action} in ${(at - now).toFixed(1)} s` : action);
  const row = ([name, { post, steps }]) => make("tr", null,
    make("th", null, name),
    make("td", null, post && make("span.chip", null, `post: ${post.replace("go to ", "")}`), steps.map(stepText).join(", ")));
  return [make("h3", null, "Blackboard"), make("table.blackboard", null, Object.entries(explanation.blackboard).map(row))];
}

/** What each skill has done so far. A replay of version 1 does not say, nor a live match with fog. */
export function tallies(character, { more_tally, skill_tally }) {
  if (!more_tally) return null;
  const [taken, prevented, byWeapon] = more_tally;
  const row = (name, figures) => make("tr", null, make("th", null, name), figures.map((each) => make(each ? "td" : "td.faint", null, `${each}`)));
  return [
    make("h3", null, "Tallies so far"),
    make("p.faint", null, `damage taken ${taken} · prevented ${prevented}`),
    make("table.tallies", null,
      make("thead", null, make("tr", null, ["skill", "uses", "casts lost", "damage", "healing"].map((heading) => make("th", null, heading)))),
      make("tbody", null,
        character.skills.map((skill, slot) => skill && row(`${slot + 1} ${skill.name}`, skill_tally?.[slot] ?? [0, 0, 0, 0])),
        row("plain attacks", ["", "", byWeapon, ""]))),
  ];
}

export function descriptions(character) {
  const lines = character.skills.map((skill, slot) => skill && make("p", null,
    make("b", null, `${slot + 1} ${skill.name} `), make("small", null, factsText(skill)), make("br"), skill.description));
  return make("div.descriptions", null, make("h3", null, "Skills"), lines);
}
