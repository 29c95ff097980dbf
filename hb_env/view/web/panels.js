// The scoreboard, the heroes' cards and notices.
import { byId, make, neverShrink, setPressed, setShare } from "dom";
import { CONDITION_MARKS } from "look";
import { TEAMS, clockText, doingText, energyShare, markOf, teamOf } from "story";

export const token = (character) => make("span.token", { title: character.profession }, markOf(character));

/** `remark` goes after the match's title. */
export function showScore(stage, frame, remark) {
  TEAMS.forEach((team, side) => {
    const players = Object.entries(stage.heroes).filter(([name]) => teamOf(name) === team).map(([, each]) => each.player);
    byId(`${team}-player`).textContent = `${team}: ${[...new Set(players)].join(" + ")}`;
    byId(`${team}-points`).textContent = frame.points[side];
    setShare(byId(`${team}-morale`), frame.morale[side]);
  });
  byId("clock").textContent = `${clockText(frame.time)} / ${clockText(stage.clock_s)}`;
  const title = [stage.scenario, stage.seed !== null && `seed ${stage.seed}`, stage.episode && `episode ${stage.episode}`, `first to ${stage.points_to_win}`, remark];
  byId("title").textContent = title.filter(Boolean).join(", ");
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
    neverShrink(byId("rosters"));
  }

  show(frame, picked) {
    for (const [name, character] of Object.entries(this.stage.heroes)) {
      const [card, hero] = [byId(name), frame.heroes[name]];
      card.classList.toggle("dead", hero?.alive === false);
      card.classList.toggle("unseen", !hero);
      setPressed(card, name === picked);
      if (!hero) {
        card.replaceChildren(make("span.name", null, token(character), make("b", null, name)), make("span.gauge"), make("span.gauge.energy"), make("span.doing", null, "out of sight"));
        continue;
      }
      const conditions = Object.keys(hero.conditions).map((each) => make("span.chip.condition", null, CONDITION_MARKS[each] ?? each));
      card.replaceChildren(
        make("span.name", null, token(character), make("b", null, name), make("span.figures", null, `${Math.ceil(hero.health)} · ${Math.floor(hero.energy)}`)),
        make("span.gauge.health", { share: hero.health / hero.max_health }),
        make("span.gauge.energy", { share: energyShare(hero) }, make("span.overcast", { share: hero.overcast / (hero.max_energy + hero.overcast) })),
        make("span.doing", null, hero.form && make("span.chip.form", { title: hero.form }, "form"), conditions, doingText(character, name, hero)),
      );
    }
  }
}

const NOTICES_SHOWN = 3;

/** Shows a line over the arena for a while. */
export function notify(text, ms = 4000) {
  const others = [...byId("notice").children].filter((line) => line.textContent !== text);
  const line = make("p", null, text);
  byId("notice").replaceChildren(...others.slice(1 - NOTICES_SHOWN), line);
  setTimeout(() => line.remove(), ms);
}
