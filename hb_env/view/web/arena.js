// Draws one moment of a match. It knows nothing of where moments come from, a replay or a live game.
import { Camera } from "camera";
import { byId, clamp, freshPen } from "dom";
import { CONDITION_MARKS, FOG_OPACITY, INK } from "look";
import { outline } from "sight";
import { TEAMS, energyShare, gapBetween, markOf, progress, teamOf } from "story";

const TOKEN = 12;
const TOKEN_GAP = 36;
const GRID = 500;
const TURN = 2 * Math.PI;
/** People aim at where they saw a hero a moment ago. A double click is seldom meant for the ground, so it looks further back. */
const AIM_LAG_MS = { single: 300, double: 1000 };
const DOUBLE_CLICK = { ms: 400, pixels: 30 };
/** Where a label of some width may stand around a token, best first. */
const aroundToken = (width) => [[-width / 2, -32], [-width / 2, 28], [19, -7], [-width - 21, -7], [19, -23], [-width - 21, -23], [19, 9], [-width - 21, 9], [-width / 2, -47], [-width / 2, 43]];
const belowOrAbove = (gap) => (width) => [[-width / 2, gap], [-width / 2, -gap - 14]];
const overlaps = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

/** Heroes do not collide, so tokens that would hide each other are eased apart, within `size` if given. */
function spread(points, size) {
  for (let round = 0; round < 12; round++) {
    points.forEach((a, first) => points.slice(first + 1).forEach((b, offset) => {
      const gap = gapBetween(a, b);
      if (gap >= TOKEN_GAP) return;
      const angle = gap > 0.01 ? Math.atan2(b[1] - a[1], b[0] - a[0]) : first + 2 * offset;
      [Math.cos(angle), Math.sin(angle)].forEach((part, axis) => {
        a[axis] -= part * (TOKEN_GAP - gap) / 2;
        b[axis] += part * (TOKEN_GAP - gap) / 2;
      });
    }));
    if (size) for (const point of points) size.forEach((side, axis) => { point[axis] = clamp(point[axis], TOKEN_GAP / 2, side - TOKEN_GAP / 2); });
  }
}

export class Arena {
  /** Where each hero's token was last drawn, in pixels. */
  tokens = {};
  /** The tokens in the latest pictures. */
  #trail = [];
  #lastClick = null;
  /** Labels are drawn last, each where nothing else is. */
  #labels = [];
  #film = document.createElement("canvas");

  constructor(canvas, stage, onChange, onClick) {
    Object.assign(this, { canvas, stage });
    let pressed;
    const press = (point) => { pressed = this.#heroAt(point, AIM_LAG_MS.single); };
    const click = (point, event) => {
      const isDouble = this.#isDouble(point, event);
      onClick({ hero: pressed ?? this.#heroAt(point, isDouble ? AIM_LAG_MS.double : 0), place: this.camera.toArena(point), isDouble });
    };
    this.camera = new Camera(canvas, stage.ground, onChange, { press, click });
    const observer = new ResizeObserver(onChange);
    for (const element of [canvas, ...byId("overlay").children]) observer.observe(element);
  }

  /** A moment is {frame, positions, elapsed since the frame}; `marks` is {chosen, side, isPlayed, target, destination, crosshair, reach}. */
  draw({ frame, positions, elapsed }, marks) {
    this.camera.lookAt(marks.crosshair ?? (this.camera.isTracking ? positions[marks.chosen] : this.camera.centre));
    this.pen = Object.assign(freshPen(this.canvas), { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.tokens = Object.fromEntries(Object.keys(frame.heroes).map((name) => [name, this.camera.toScreen(positions[name])]));
    const heroes = Object.entries(frame.heroes);
    spread(Object.values(this.tokens), this.camera.zoom === 1 && [this.canvas.clientWidth, this.canvas.clientHeight]);
    this.#leaveTrail();
    this.#labels = [];
    if (marks.isPlayed) this.#label("you", this.tokens[marks.chosen], aroundToken, "paper", "text");
    for (const [name, hero] of heroes) this.#captions(name, hero);
    this.#inArena(() => {
      this.#ground();
      if (this.stage.sight) this.#fog(frame, positions, marks);
    });
    this.stage.shrines.forEach((site, number) => this.#shrine(site, frame.shrines[number]));
    this.#inArena(() => {
      for (const zone of frame.zones) this.#zone(zone);
      for (const wall of this.stage.ground.walls) this.#wall(wall);
    });
    if (marks.reach) this.#shape("red", this.camera.toScreen(positions[marks.chosen]), marks.reach * this.camera.scale, null, "cast", 1.5);
    if (marks.destination) this.#shape("red", this.camera.toScreen(marks.destination), 5, null, "text", 2);
    for (const [name, hero] of heroes) {
      if (Array.isArray(hero.flag)) this.#flag(name, this.camera.toScreen(hero.flag));
      if (hero.target && hero.target !== name) this.#aim(name, hero);
      if (hero.form) this.#star(this.tokens[name]);
      if (hero.hidden) this.#dashed([3, 3], () => this.#shape("red", this.tokens[name], TOKEN + 8, null, "text", 1.5));
    }
    for (const [name, hero] of heroes) this.#trappings(name, hero, elapsed, marks);
    for (const [name, hero] of heroes) this.#token(name, hero);
    const taken = heroes.map(([name]) => [this.tokens[name][0] - 17, this.tokens[name][1] - 16, 34, 40]);
    taken.push(...[...byId("overlay").children].map((sign) => [sign.offsetLeft, sign.offsetTop, sign.offsetWidth, sign.offsetHeight]));
    for (const label of this.#labels) this.#place(label, taken);
    if (marks.crosshair) this.#crosshair(this.camera.toScreen(marks.crosshair));
  }

  #leaveTrail() {
    const at = performance.now();
    this.#trail = [...this.#trail.filter((each) => each.at > at - AIM_LAG_MS.double), { at, tokens: this.tokens }];
  }

  /** The hero that is at a point, or else the one that was there last within `lagMs`. */
  #heroAt(point, lagMs) {
    const pictures = this.#trail.filter((each) => each.tokens === this.tokens || each.at > performance.now() - lagMs);
    return pictures.reverse().flatMap(({ tokens }) => {
      const gap = (name) => gapBetween(tokens[name], point);
      return Object.keys(tokens).filter((name) => name in this.tokens && gap(name) <= TOKEN + 5).sort((a, b) => gap(a) - gap(b));
    })[0];
  }

  /** A browser counts no double click if the mouse moves, as it does after a running hero. */
  #isDouble(point, { detail, timeStamp }) {
    const last = this.#lastClick;
    this.#lastClick = { point, timeStamp };
    return detail > 1 || (last !== null && timeStamp - last.timeStamp < DOUBLE_CLICK.ms && gapBetween(point, last.point) < DOUBLE_CLICK.pixels);
  }

  #paint(fill, stroke, width = 1) {
    const pen = Object.assign(this.pen, { lineWidth: width });
    if (fill) Object.assign(pen, { fillStyle: INK[fill] }).fill();
    if (stroke) Object.assign(pen, { strokeStyle: INK[stroke] }).stroke();
    pen.beginPath();
  }

  /** Red's things are round and blue's square. */
  #shape(team, [x, y], radius, ...paint) {
    if (team === "blue") this.pen.roundRect(x - radius * 0.92, y - radius * 0.92, radius * 1.84, radius * 1.84, radius / 4);
    else this.pen.arc(x, y, radius, 0, TURN);
    this.#paint(...paint);
  }

  #dashed(dashes, draw) {
    this.pen.setLineDash(dashes);
    draw();
    this.pen.setLineDash([]);
  }

  #line(from, to, colour, width, dashes = []) {
    this.pen.moveTo(...from);
    this.pen.lineTo(...to);
    this.#dashed(dashes, () => this.#paint(null, colour, width));
  }

  #text(text, [x, y], colour, size = 11) {
    Object.assign(this.pen, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: INK[colour] }).fillText(text, x, y);
  }

  #bar(x, y, height, share, colour) {
    this.pen.rect(x - 15, y, 30, height);
    this.#paint("line");
    this.pen.rect(x - 15, y, 30 * Math.min(Math.max(share, 0), 1), height);
    this.#paint(colour);
  }

  /** What `draw` draws is cut off at the arena's edge. */
  #inArena(draw) {
    const { pen, camera } = this;
    const { half_width: width, half_height: height } = this.stage.ground;
    pen.save();
    pen.roundRect(...camera.toScreen([-width, height]), 2 * width * camera.scale, 2 * height * camera.scale, 6);
    pen.clip();
    pen.beginPath();
    draw();
    pen.restore();
  }

  #ground() {
    const { pen, camera } = this;
    const { half_width: width, half_height: height, spawns, spawn_radius } = this.stage.ground;
    pen.rect(0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.#paint("ground");
    const step = GRID * Math.ceil(12 / (GRID * camera.scale));
    for (let x = -Math.floor(width / step) * step; x < width; x += step) this.#line(camera.toScreen([x, -height]), camera.toScreen([x, height]), "grid", 1);
    for (let y = -Math.floor(height / step) * step; y < height; y += step) this.#line(camera.toScreen([-width, y]), camera.toScreen([width, y]), "grid", 1);
    TEAMS.forEach((team, side) => {
      const point = camera.toScreen(spawns[side]);
      pen.globalAlpha = 0.4;
      this.#shape("red", point, spawn_radius * camera.scale, `${team}-pale`);
      pen.globalAlpha = 1;
      this.#shape(team, point, 7, null, team, 2);
      this.#label("spawn", point, belowOrAbove(10), team);
    });
  }

  #shrine(site, { meter, owner }) {
    const point = this.camera.toScreen(site.position);
    const radius = Math.max(this.stage.ground.shrine_radius * this.camera.scale, 10);
    this.#shape("red", point, radius, "paper", "line", 4);
    // The owner's shape is large, so that it shows around the heroes who stand on it.
    if (owner) this.#shape(owner, point, radius * (owner === "red" ? 0.74 : 0.65), `${owner}-pale`);
    // The meter fills clockwise for red and anticlockwise for blue.
    this.pen.arc(...point, radius, -TURN / 4, -TURN / 4 + meter * TURN, meter < 0);
    this.#paint(null, meter > 0 ? "red" : "blue", 4);
    this.#label(`${site.name} +${site.pips}`, point, belowOrAbove(radius + 4), owner ?? "faint");
  }

  /** Two veils: each team's, or in one side's view that team's and, where sight is not shared, the chosen hero's. */
  #fog(frame, positions, { side, chosen }) {
    const eyesOf = (team) => Object.keys(frame.heroes).filter((name) => teamOf(name) === team && frame.heroes[name].alive);
    const own = !this.stage.shared_sight && teamOf(chosen) === side ? eyesOf(side).filter((name) => name === chosen) : null;
    const veils = side ? [["fog", eyesOf(side)], ["fog", own ?? eyesOf(side)]] : TEAMS.map((team) => [`${team}-fog`, eyesOf(team)]);
    const [film, size] = [this.#film, [this.canvas.clientWidth, this.canvas.clientHeight]];
    const views = {};
    for (const [ink, eyes] of veils) {
      [film.width, film.height] = size.map((each) => Math.max(each, 1));
      const pen = Object.assign(film.getContext("2d"), { fillStyle: INK[ink] });
      pen.fillRect(0, 0, ...size);
      pen.globalCompositeOperation = "destination-out";
      for (const name of eyes) {
        pen.beginPath();
        for (const corner of views[name] ??= outline(this.stage, positions[name])) pen.lineTo(...this.camera.toScreen(corner));
        pen.fill();
      }
      this.pen.globalAlpha = FOG_OPACITY;
      this.pen.drawImage(film, 0, 0);
      this.pen.globalAlpha = 1;
    }
  }

  #wall({ position, size }) {
    const [[x, y], [width, height]] = [this.camera.toScreen(position), size.map((each) => Math.max(each * this.camera.scale, 2))];
    this.pen.rect(x - width / 2, y - height / 2, width, height);
    this.#paint("wall");
  }

  /** Its rim is dashed if it works on its caster's foes, and bears the caster's shape. */
  #zone({ skill, caster, affects, position, radius: reach, time_left }) {
    const [team, [x, y], radius] = [teamOf(caster), this.camera.toScreen(position), reach * this.camera.scale];
    this.pen.globalAlpha = 0.14;
    this.#shape("red", [x, y], radius, team);
    this.pen.globalAlpha = 1;
    this.#dashed(affects === team ? [] : [6, 5], () => this.#shape("red", [x, y], radius, null, team, 2));
    this.#shape(team, [x - radius * Math.SQRT1_2, y - radius * Math.SQRT1_2], 4.5, team, "paper");
    const spots = (width) => [2, 17, 32].flatMap((gap) => belowOrAbove(radius + gap)(width).reverse());
    this.#label(`${skill} ${Math.ceil(time_left)} s`, [x, y], spots, "text", `${team}-pale`);
  }

  #flag(name, [x, y]) {
    const team = teamOf(name);
    this.#line(this.tokens[name], [x, y], team, 1, [1, 5]);
    this.#line([x, y], [x, y - 26], "text", 1.5);
    [[x, y - 27], [x + 22, y - 19], [x, y - 11]].forEach((corner) => this.pen.lineTo(...corner));
    this.#paint(team);
    this.#label(name.at(-1), [x + 6, y - 26.5], (width) => [[-width / 2, 0]], "paper");
  }

  #aim(name, hero) {
    const [from, to] = [this.tokens[name], this.tokens[hero.target]];
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const back = (length, turn = 0) => [to[0] - length * Math.cos(angle + turn), to[1] - length * Math.sin(angle + turn)];
    const isFriendly = teamOf(name) === teamOf(hero.target);
    const colour = isFriendly ? "health" : teamOf(name);
    this.#line(from, back(TOKEN + 8), colour, hero.slot === null ? 1 : 2.5, isFriendly ? [5, 4] : []);
    [back(TOKEN + 2), back(TOKEN + 11, 0.2), back(TOKEN + 11, -0.2)].forEach((corner) => this.pen.lineTo(...corner));
    this.#paint(colour);
  }

  #star([x, y]) {
    for (let step = 0; step < 24; step++) {
      const [radius, angle] = [TOKEN + (step % 2 ? 4 : 11), TURN * step / 24];
      this.pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    }
    this.pen.closePath();
    this.#paint("form", "text");
  }

  /** Rings, bars and dots, which go under all the tokens. */
  #trappings(name, hero, elapsed, marks) {
    const [team, point] = [teamOf(name), this.tokens[name]];
    const [x, y] = point;
    if (name === marks.chosen) this.#shape(team, point, TOKEN + 4, null, "text", 2);
    if (name === marks.target) this.#shape(team, point, TOKEN + 7, null, "cast", 3);
    if (!hero.alive) return;
    this.#bar(x, y + 15, 4, hero.health / hero.max_health, "health");
    this.#bar(x, y + 20, 2, energyShare(hero), "energy");
    if (hero.slot !== null) this.#bar(x, y + 23, 3, progress(this.stage.heroes[name], hero, elapsed), "cast");
    Object.keys(hero.effects).slice(0, 5).forEach((_, number) => this.#shape("red", [x - 17, y + 9 - 5 * number], 2, "text"));
  }

  #token(name, hero) {
    const [team, [x, y], isDown] = [teamOf(name), this.tokens[name], hero.activity === "knocked_down"];
    if (hero.alive) {
      this.#shape(team, [x, y], TOKEN, isDown ? "paper" : team, isDown ? team : "paper", 1.5);
      this.#text(markOf(this.stage.heroes[name]), [x, y + 0.5], isDown ? team : "paper", 12);
    } else {
      this.#shape(team, [x, y], TOKEN, "grid", "faint");
      for (const side of [-5, 5]) this.#line([x - side, y - 5], [x + side, y + 5], team, 3);
    }
    this.#shape("red", [x + 11, y - 10], 6, "paper", team);
    this.#text(name.at(-1), [x + 11, y - 9.5], "text", 9);
  }

  #crosshair([x, y]) {
    this.#line([x - 10, y], [x + 10, y], "text", 2);
    this.#line([x, y - 10], [x, y + 10], "text", 2);
  }

  #captions(name, hero) {
    const conditions = Object.keys(hero.conditions).map((each) => CONDITION_MARKS[each] ?? each).join(" ");
    if (hero.slot !== null) this.#label(this.stage.heroes[name].skills[hero.slot].name, this.tokens[name], aroundToken, "text", "paper", teamOf(name));
    if (!hero.alive) this.#label(`${Math.ceil(hero.returns_in)} s`, this.tokens[name], belowOrAbove(15), "faint");
    if (conditions) this.#label(conditions, this.tokens[name], aroundToken, "paper", "condition");
  }

  #label(text, point, spots, ink, ...paint) { this.#labels.push({ text, point, spots, ink, paint }); }

  /** Draws a label at the first of its spots that is free and in view. With none, the panels must do. */
  #place({ text, point: [x, y], spots, ink, paint }, taken) {
    this.pen.font = "600 10px system-ui, sans-serif";
    const width = this.pen.measureText(text).width + 8;
    const isInView = ([left, top]) => left >= 0 && top >= 0 && left + width <= this.canvas.clientWidth && top + 14 <= this.canvas.clientHeight;
    const boxes = spots(width).map(([right, down]) => [x + right, y + down, width, 14]);
    const box = boxes.find((each) => isInView(each) && !taken.some((other) => overlaps(each, other)));
    if (!box) return;
    taken.push(box);
    this.pen.roundRect(...box, 4);
    this.#paint(...paint);
    this.#text(text, [box[0] + width / 2, box[1] + 7.5], ink, 10);
  }
}
