// What a newcomer must know before the match starts: which hero is theirs, and how to score.
import { byId, make } from "dom";
import { token } from "panels";
import { clockText, pointsText, teamOf } from "story";

export function showBriefing(stage, me, { capture_s, kill_points }) {
  const [character, team] = [stage.heroes[me], teamOf(me)];
  const hasAllies = Object.keys(stage.heroes).some((name) => name !== me && teamOf(name) === team);
  byId("briefing").replaceChildren(make("div", null,
    make(`h2.${team}`, null, token(character), `You are ${me}, the ${character.profession}`),
    make("p", null, `Your token is marked “you”. Your team is ${team}, with ${team === "red" ? "round" : "square"} tokens.`,
      hasAllies && " Your allies play by themselves, and go where you flag them."),
    stage.shrines.length > 0 && make("p", null, make("b", null, "Capture"),
      ` a shrine by standing in its ring for ${capture_s} seconds, with more heroes than the other side. Your shrines fill the bar beside your score, and each full bar is a point.`),
    stage.sight && make("p", null, make("b", null, "Fog"), " hides foes on dark ground",
      stage.ground.walls.length > 0 && ", and walls block sight", ".", !stage.shared_sight && " You see what your allies see, but can target only those on the lightest ground, which your own hero sees."),
    make("p", null, make("b", null, "Win"), ` with ${pointsText(stage.points_to_win)}, or with the most at ${clockText(stage.clock_s)}.`,
      kill_points > 0 && ` A kill gives ${pointsText(kill_points)}.`)));
}
