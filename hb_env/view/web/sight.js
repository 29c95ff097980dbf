// Fog: the ground that heroes see, and a frame as one side sees it. Who sees whom was settled by the engine.
import { teamOf } from "story";

const RAYS = 96;
/** In radians. A ray passes on either side of each corner, so that shadows have straight edges. */
const PAST_A_CORNER = 1e-4;

/** The corners of what one sees from a place. */
export function outline({ ground, sight }, eye) {
  const boxes = ground.walls.map(({ position, size }) => position.map((centre, axis) => [-1, 1].map((side) => centre + side * size[axis] / 2 - eye[axis])));
  const corners = boxes.flatMap(([xs, ys]) => xs.flatMap((x) => ys.map((y) => Math.atan2(y, x))));
  const even = Array.from({ length: RAYS }, (_, number) => (2 * number / RAYS - 1) * Math.PI);
  const angles = [...even, ...corners.flatMap((angle) => [angle - PAST_A_CORNER, angle + PAST_A_CORNER])].sort((a, b) => a - b);
  return angles.map((angle) => {
    const [east, north] = [Math.cos(angle), Math.sin(angle)];
    let length = sight;
    for (const [[west, right], [south, top]] of boxes) {
      const enters = Math.max(Math.min(west / east, right / east), Math.min(south / north, top / north));
      const leaves = Math.min(Math.max(west / east, right / east), Math.max(south / north, top / north));
      if (enters < leaves && leaves > 0) length = Math.min(length, Math.max(enters, 0));
    }
    return [eye[0] + east * length, eye[1] + north * length];
  });
}

/** A replay's frame without the foes and zones that a team does not see. In a live match the server leaves them out. */
export function seenBy(frame, team) {
  const isShown = (name) => teamOf(name) === team || !frame.heroes[name]?.hidden;
  const heroes = Object.entries(frame.heroes).filter(([name]) => isShown(name))
    .map(([name, hero]) => [name, { ...hero, hidden: false, target: hero.target && isShown(hero.target) ? hero.target : null, flag: teamOf(name) === team ? hero.flag : "free" }]);
  const zones = frame.zones.filter((zone) => teamOf(zone.caster) === team || !zone.hidden).map((zone) => ({ ...zone, hidden: false, inside: zone.inside.filter(isShown) }));
  return { ...frame, heroes: Object.fromEntries(heroes), zones };
}
