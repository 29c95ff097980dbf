// The scoreboard, the heroes' cards and the event log.
import { byId, make, setPressed, setShare } from "dom";
import { CONDITION_MARKS } from "look";
import { TEAMS, clockText, doingText, markOf, teamOf } from "story";

export const token = (character) => make("span.token", { title: character.profession }, markOf(character));

export function showScore(stage, frame) {
  TEAMS.forEach((team, side) => {
    const players = Object.entries(stage.heroes).filter(([name]) => teamOf(name) === team).map(([, each]) => each.player);
    byId(`${team}-player`).textContent = `${team}: ${[...new Set(players)].join(" + ")}`;
    byId(`${team}-points`).textContent = frame.points[side];
    setShare(byId(`${team}-morale`), frame.morale[side]);
  });
  byId("clock").textContent = `${clockText(frame.time)} / ${clockText(stage.clock_s)}`;
  byId("title").textContent = `${stage.scenario}${Number.isSafeInteger(stage.seed) ? `, seed ${stage.seed}` : ""}, first to ${stage.points_to_win}`;
}

export function resultText({ result, points }) {
  if (!result) return "";
  return `${{ red: "Red wins", blue: "Blue wins", draw: "A draw" }[result]}, ${Math.max(...points)} to ${Math.min(...points)}`;
}

export class Rosters {
  constructor(stage, onPick) {
    this.stage = stage;
    const cards = Object.keys(stage.heroes).map((name) => make(`button.card.${teamOf(name)}`, { id: name, onclick: (event) => onPick(name, event.detail > 1) }));
    byId("rosters").replaceChildren(...cards);
  }

  show(frame, picked) {
    for (const [name, hero] of Object.entries(frame.heroes)) {
      const [card, character] = [byId(name), this.stage.heroes[name]];
      const conditions = Object.keys(hero.conditions).map((each) => make("span.chip.condition", null, CONDITION_MARKS[each] ?? each));
      card.classList.toggle("dead", !hero.alive);
      setPressed(card, name === picked);
      card.replaceChildren(
        token(character),
        make("span.line", null, make("span.figures", null, `${Math.ceil(hero.health)} · ${Math.floor(hero.energy)}`), make("b", null, name), " ", conditions),
        make("span.gauge.health", { share: hero.health / hero.max_health }),
        make("span.gauge.energy", { share: hero.energy / hero.max_energy }),
        make("span.line", null, doingText(character, name, hero)),
      );
    }
  }
}

const OF_ONE_HERO = ["skill", "cut_short", "order"];

export class Log {
  events = [];
  #rows = [];
  #listed = 0;
  #filter;

  constructor(onChange, onPick) {
    this.onPick = onPick;
    byId("every-skill").onchange = onChange;
  }

  add(frame) {
    this.events.push(...frame.events.map((event) => ({ ...event, time: frame.time })));
  }

  /** Lists every event, dims those after `time`, and scrolls to the latest before it. */
  show(time, chosen) {
    const log = byId("log");
    const filter = byId("every-skill").checked ? chosen : null;
    if (filter !== this.#filter) {
      [this.#filter, this.#rows, this.#listed] = [filter, [], 0];
      log.replaceChildren();
    }
    for (const event of this.events.slice(this.#listed)) {
      if (OF_ONE_HERO.includes(event.kind) && !event.heroes.includes(filter)) continue;
      const row = make(`li.${event.kind}.${event.team}`, { onclick: () => this.onPick?.(event) }, make("time", null, clockText(event.time)), event.text);
      this.#rows.push([event.time, log.appendChild(row)]);
    }
    this.#listed = this.events.length;
    for (const [at, row] of this.#rows) row.classList.toggle("later", at > time);
    const latest = this.#rows.findLast(([at]) => at <= time)?.[1];
    if (latest !== this.latest) log.scrollTop = latest ? latest.offsetTop - log.clientHeight * 0.65 : 0;
    this.latest = latest;
  }
}
