"""What a player may be told of a match. All that the server sends about it passes through here."""

from collections.abc import Collection

from hb_env.engine.terms import ACTIONS, SLOTS
from hb_env.view.events import deeds_between
from hb_env.view.story import Character, Frame, Happening, HeroName, HeroState, Stage, TeamName, team_of

OWN_HERO: dict[TeamName, HeroName] = {"red": "red_0", "blue": "blue_0"}
_PUBLIC_EVENTS = ("capture", "loss", "point", "end")
"""Shrines and the score are known to both sides."""


def stage_for(stage: Stage, team: TeamName) -> Stage:
    """Under fog it lacks the foes' builds, and the seed, from which the whole match could be worked out."""
    if stage.sight is None:
        return stage
    foes = {name: _stranger(each) for name, each in stage.heroes.items() if team_of(name) != team}
    return stage.model_copy(update={"seed": None, "heroes": stage.heroes | foes})


def frame_for(stage: Stage, frame: Frame, team: TeamName) -> Frame:
    """Without events, plans, others' utilities and recharges, the foes' flags, or anything that fog hides."""
    seen = _among(frame, in_sight(frame, team))
    heroes = {name: _hero_for(stage, name, hero, team) for name, hero in seen.heroes.items()}
    zones = [
        zone.model_copy(update={"hidden": False, "inside": [name for name in zone.inside if name in heroes]})
        for zone in frame.zones
        if team_of(zone.caster) == team or not zone.hidden
    ]
    return frame.model_copy(update={"heroes": heroes, "zones": zones, "events": []})


def events_for(stage: Stage, before: Frame, after: Frame, team: TeamName) -> list[Happening]:
    """A step's events, told as if the foes that were out of sight at either end of it did not exist."""
    names = [name for name in in_sight(before, team) if name in in_sight(after, team)]
    public = [
        event.model_copy(update={"heroes": [name for name in event.heroes if name in names]})
        for event in after.events
        if event.kind in _PUBLIC_EVENTS
    ]
    return [*deeds_between(stage, _among(before, names), _among(after, names)), *public]


def in_sight(frame: Frame, team: TeamName) -> list[HeroName]:
    return [name for name, hero in frame.heroes.items() if team_of(name) == team or not hero.hidden]


def _stranger(character: Character) -> Character:
    return Character(
        profession="", build="", player=character.player, swing_s=0, skills=[None] * SLOTS, actions=[""] * ACTIONS
    )


def _among(frame: Frame, names: Collection[HeroName]) -> Frame:
    """With only these heroes, and no aim at any other."""
    heroes = {}
    for name in names:
        hero = frame.heroes[name]
        chains = {foe: link for foe, link in hero.chains.items() if foe in names}
        heroes[name] = hero.model_copy(
            update={"target": hero.target if hero.target in names else None, "chains": chains}
        )
    return frame.model_copy(update={"heroes": heroes})


def _hero_for(stage: Stage, name: HeroName, hero: HeroState, team: TeamName) -> HeroState:
    """Nobody knows whether the other side sees it. Even a hero's own tallies would tell of unseen foes."""
    blanks: dict[str, object] = {"plan": None, "hidden": False}
    if name != OWN_HERO[team]:
        blanks |= {"utilities": {}, "usable": [], "recharge_left": {}, "adrenaline": {}}
    if team_of(name) != team:
        blanks |= {"flag": "free", "out_of_sight": []}
    if stage.sight is not None:
        blanks |= {"tally": None, "more_tally": None, "skill_tally": {}}
    return hero.model_copy(update=blanks)
