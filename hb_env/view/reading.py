"""Reads a stage and its frames off a running match, which is left as it is.

Figures are rounded to what a viewer can use, which is most of what keeps a replay small.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hb_env.battles import Battles
from hb_env.battles.access import records, scenario_of
from hb_env.battles.seeds import seed_naming
from hb_env.engine.terms import HERO_NAMES, SLOTS, TEAM_SIZE, TEAMS, Action
from hb_env.view.story import Character, Frame, ShrineSite, SkillCard, Stage

_RESULTS = {1: "red", -1: "blue", 0: "draw"}


def stage_of(battles: Battles, match: int, players: Mapping[str, str] | None = None, seed: int | None = None) -> Stage:
    """`players` says who plays each hero. `seed` is kept if it names this match."""
    told, record = battles.describe(match), records(battles)[match]
    rules = record["rules"]
    return Stage(
        scenario=_as_text(scenario_of(battles).name),
        seed=seed_naming(int(record["seed"]), seed),
        episode=None if record["tick"] or record["branch"] or record["has_own_start"] else int(record["episode"]),
        step_s=round(float(rules["tick_s"] * rules["ticks_per_step"]), 5),
        clock_s=round(float(rules["clock_s"]), 3),
        points_to_win=int(rules["points_to_win"]),
        sight=told["sight"],
        shared_sight=told["shared_sight"],
        ground=told["arena"] | {"spawns": [told["arena"]["spawns"][team] for team in TEAMS]},
        shrines=[
            ShrineSite(name=f"shrine {number}", position=shrine["position"], pips=shrine["pips"])
            for number, shrine in enumerate(told["shrines"])
        ],
        heroes={
            name: _character(battles, match, name, hero, (players or {}).get(name, ""))
            for name, hero in told["heroes"].items()
        },
    )


def _rounded(value: float | None, digits: int = 2) -> float | None:
    return None if value is None else round(float(value), digits)


def _as_text(name: str) -> str:
    """A file's name may hold bytes that the locale could not decode, and JSON cannot."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _character(battles: Battles, match: int, name: str, told: Mapping[str, Any], player: str) -> Character:
    kit = records(battles)[match]["heroes"][HERO_NAMES.index(name)]["kit"]
    return Character(
        profession=told["profession"],
        build=told["build"],
        player=_as_text(player),
        weapon=told["weapon"],
        swing_s=round(float(kit["interval_s"]), 3),
        skills=[
            skill["name"] and _skill_card(slot, skill) for slot, skill in zip(kit["slots"], told["skills"], strict=True)
        ],
        actions=battles.action_names(match, name),
    )


def _skill_card(slot: Any, told: Mapping[str, Any]) -> SkillCard:
    """With the skill's own figures, which no buff has changed."""
    figures = {name: _rounded(slot[name], 3) for name in ("energy", "adrenaline", "cast_s", "reach")}
    figures["recharge_s"] = None if told["recharge_s"] is None else _rounded(slot["recharge_s"], 3)
    return SkillCard.model_validate({name: told[name] for name in ("name", "description", "type", "target")} | figures)


def frame_of(battles: Battles, match: int) -> Frame:
    """The match's state alone: no utilities, actions, plans or events."""
    told = battles.describe(match)
    return Frame.model_validate(
        {
            "time": told["time"],
            "points": [told["points"][team] for team in TEAMS],
            "morale": [round(told["morale"][team], 3) for team in TEAMS],
            "result": _RESULTS[told["outcome"]] if told["is_over"] else None,
            "shrines": [{"meter": round(each["meter"], 3), "owner": each["owner"]} for each in told["shrines"]],
            "heroes": {name: _hero_state(hero) | _sight(told, name) for name, hero in told["heroes"].items()},
            "zones": [_zone(zone) for zone in told["zones"]],
        }
    )


def _sight(told: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {
        "hidden": any(name not in seen for seen in told["seen"].values()),
        "out_of_sight": [other for other in told["heroes"] if other not in told["heroes"][name]["sees"]],
    }


def _zone(told: Mapping[str, Any]) -> dict[str, Any]:
    return {
        **{name: told[name] for name in ("skill", "caster", "affects", "radius", "inside")},
        "position": [round(each) for each in told["position"]],
        "time_left": _rounded(told["time_left"]),
        "hidden": len(told["seen_by"]) < len(TEAMS),
    }


def _hero_state(told: Mapping[str, Any]) -> dict[str, Any]:
    skills = told["skills"]
    return {
        **{name: told[name] for name in ("alive", "activity", "target", "form", "weapon_spell", "item", "chains")},
        **{name: round(told[name], 1) for name in ("health", "max_health", "energy", "max_energy", "overcast")},
        **{name: round(told[name], 2) for name in ("returns_in", "busy_for")},
        **{kind: {name: _rounded(left) for name, left in told[kind].items()} for kind in ("conditions", "effects")},
        **{
            kind: {slot: _rounded(skill[kind]) for slot, skill in enumerate(skills) if skill[kind] != 0}
            for kind in ("recharge_left", "adrenaline")
        },
        "position": [round(each) for each in told["position"]],
        "flag": told["flag"] if isinstance(told["flag"], str) else [round(each) for each in told["flag"]],
        "slot": told["skill"] and [skill["name"] for skill in skills].index(told["skill"]),
        "tally": [round(told[name]) for name in ("kills", "deaths", "damage", "healing", "captures")],
        "more_tally": [round(told[name]) for name in ("damage_taken", "prevented", "weapon_damage")],
        "skill_tally": {
            slot: [round(skill[name]) for name in ("uses", "casts_lost", "damage", "healing")]
            for slot, skill in enumerate(skills)
            if skill["uses"] or skill["casts_lost"]
        },
    }


def with_choices(frame: Frame, stage: Stage, battles: Battles, match: int, masks: NDArray[np.int8]) -> Frame:
    """Adds what each living hero has to choose from: the skills that it can use, and their utilities."""
    skill_masks = masks[:, Action.SKILL :].reshape(-1, SLOTS, TEAM_SIZE)
    changes = {
        name: {
            "usable": np.flatnonzero(skill_masks[HERO_NAMES.index(name)].any(axis=1)).tolist(),
            "utilities": {
                stage.heroes[name].actions.index(action): {tag: round(score, 3) for tag, score in scores.items()}
                for action, scores in battles.utilities(match, name).items()
            },
        }
        for name, hero in frame.heroes.items()
        if hero.alive
    }
    return frame.with_heroes(changes)
