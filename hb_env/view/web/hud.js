// A player's own controls: the skill bar with its cast bar, and the AI heroes' flags.
import { byId, make, setPressed, setShare } from "dom";
import { token } from "panels";
import { costText, doingText, factsText, progress, teamOf, wait } from "story";

export class SkillBar {
  constructor(character, name, onUse) {
    Object.assign(this, { character, name });
    this.buttons = character.skills.map((skill, slot) => make("button.skill", { id: `skill-${slot + 1}`, disabled: !skill, onclick: () => onUse(slot) },
      make("span.line", null, make("kbd", null, slot + 1), " ", make("span.wait")),
      skill && [
        make("b", null, skill.name),
        make("small.line", null, costText(skill)),
        make("span.hint", { hidden: true }),
        make("span.tip", null, `${skill.name}\n${factsText(skill)}\n${skill.description}`),
      ]));
    byId("skills").replaceChildren(make("div.gauge.cast", { id: "cast-bar" }, make("span")), ...this.buttons);
  }

  /** The range of the skill under the mouse. */
  get reachPointedAt() {
    const skill = this.character.skills[this.buttons.findIndex((button) => button.matches(":hover"))];
    return skill && skill.target !== "self" ? skill.reach : 0;
  }

  /** `hints` has each slot's utility, or is null while hints are off. */
  show(hero, hints) {
    this.character.skills.forEach((skill, slot) => {
      if (!skill) return;
      const [button, waiting] = [this.buttons[slot], wait(skill, slot, hero)];
      button.classList.toggle("waiting", waiting !== null);
      button.classList.toggle("in-use", hero.slot === slot);
      button.querySelector(".wait").textContent = waiting?.text ?? "";
      setShare(button, waiting?.share);
      const hint = Object.assign(button.querySelector(".hint"), { hidden: !hints || waiting !== null, textContent: hints?.[slot].toFixed(2) });
      setShare(hint, hints?.[slot]);
    });
  }

  showCast(hero, elapsed) {
    byId("cast-bar").firstChild.textContent = doingText(this.character, this.name, hero);
    setShare(byId("cast-bar"), hero.slot === null ? 0 : progress(this.character, hero, elapsed));
  }
}

export const FLAG_KEYS = ["q", "w", "e"];

export class Flags {
  /** The hero whose flag the next click on the arena places. */
  placing = null;

  constructor(stage, allies, onOrder) {
    this.allies = allies;
    const button = (name, kind, label, onclick) => make("button", { id: `${kind}-${name}`, onclick }, label);
    const rows = allies.map((name, number) => make(`div.${teamOf(name)}`, null,
      token(stage.heroes[name]), make("span.line", null, name),
      button(name, "place", `Place (${FLAG_KEYS[number].toUpperCase()})`, () => this.togglePlacing(name)),
      button(name, "follow", "Follow me", () => onOrder(name, "follow")),
      button(name, "free", "Free", () => onOrder(name, "free"))));
    byId("flags").replaceChildren(...rows.length ? rows : [make("p.faint", null, "You have no AI heroes in this match.")]);
  }

  togglePlacing(name) {
    this.placing = this.placing === name ? null : name ?? null;
    byId("arena").classList.toggle("placing", this.placing !== null);
    for (const ally of this.allies) byId(`place-${ally}`).classList.toggle("armed", ally === this.placing);
  }

  show(frame) {
    for (const name of this.allies) {
      const { flag } = frame.heroes[name];
      for (const kind of ["place", "follow", "free"]) setPressed(byId(`${kind}-${name}`), kind === (Array.isArray(flag) ? "place" : flag));
    }
  }
}
