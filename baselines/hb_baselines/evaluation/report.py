"""A tournament's results as one self-contained page."""

import math
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hb_baselines.evaluation.curves import Curves, draw_curves
from hb_baselines.evaluation.results import remarks
from hb_env.errors import InputError, MissingExtra

REPORT = "report.html"
_NAMES_REM, _COLUMN_REM = 10, 6.5
"""The widths that a table needs: for its first column and the margins, and for each policy."""

Json = dict[str, Any]


def signed(rating: float) -> str:
    """In whole points. One that rounds to 0 has no sign."""
    return f"{round(rating):+d}" if round(rating) else "0"


def render(template: str, names: Sequence[str], content: Json, **more: object) -> str:
    """A page of this package's, whose wide tables have a column for each of `names`."""
    loader = FileSystemLoader(Path(__file__).parents[1])
    pages = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    table_rem = _NAMES_REM + _COLUMN_REM * len(names)
    return pages.get_template(template).render(content, names=names, table_rem=table_rem, **more)


def page(results: Json, curves: Curves | InputError) -> str:
    """`curves` may be the reason why there are none."""
    policies, names = results["policies"], [policy["name"] for policy in results["policies"]]
    facts = {"matches for each pairing": results["pairings"][0]["matches"], "seed block": results["seed"]}
    facts |= {f"{team} party": results[team] for team in ("red", "blue") if results[team] is not None}
    facts |= {f"{name} version": version for name, version in results["versions"].items()}
    return render(
        f"evaluation/{REPORT}",
        names,
        results | _curves(curves),
        facts=facts,
        signed=signed,
        reach=_axis_end(max(abs(end) for policy in policies for end in policy["interval"])),
        matrix=_matrix(results["pairings"]),
        conduct=_conduct([policy["per_match"] for policy in policies]),
        skills=_skills([policy["skills"] for policy in policies]),
        remarks=list(remarks(results)),
    )


def _axis_end(farthest: float) -> float:
    """The least round figure that holds every interval."""
    power = 10.0 ** math.floor(math.log10(max(farthest, 10)))
    return next(step * power for step in (1, 1.2, 1.6, 2, 3, 4, 6, 8, 10) if step * power >= farthest)


def _matrix(pairings: Sequence[Json]) -> dict[tuple[str, str], tuple[object, ...]]:
    """Each policy's score against each other one, its interval, and its wins, draws and losses."""
    cells: dict[tuple[str, str], tuple[object, ...]] = {}
    for each in pairings:
        (low, high), record = each["interval"], (each["wins"], each["draws"], each["losses"])
        cells[each["a"], each["b"]] = each["score"], low, high, record
        cells[each["b"], each["a"]] = 1 - each["score"], 1 - high, 1 - low, record[::-1]
    return cells


def _curves(curves: Curves | InputError) -> Json:
    if not curves:
        return {"image": None, "why_not": "None of these policies has a training record beside it."}
    if isinstance(curves, InputError):
        return {"image": None, "why_not": f"Not drawn: {curves}"}
    try:
        return {"image": b64encode(draw_curves(curves)).decode()}
    except (InputError, MissingExtra) as error:
        return {"image": None, "why_not": f"Not drawn: {error}"}


def _share(part: float, rest: float) -> str:
    return f"{part / (part + rest):.0%}" if part + rest else "–"


def _conduct(means: Sequence[Json]) -> dict[str, list[str]]:
    rows = {name.replace("_", " "): [f"{mean[name]:,.1f}" for mean in means] for name in means[0]}
    rows["wasted healing, of all healing"] = [_share(mean["wasted_healing"], mean["healing"]) for mean in means]
    rows["kill points, of all points"] = [_share(mean["kill_points"], mean["shrine_points"]) for mean in means]
    return rows


def _skills(by_policy: Sequence[Json]) -> dict[str, list[Json | None]]:
    """Each skill's figures for each policy that carried it. The most used skill is first."""
    rows = {skill: [each.get(skill) for each in by_policy] for skills in by_policy for skill in skills}
    return dict(sorted(rows.items(), key=lambda row: (-sum(each["uses"] for each in row[1] if each), row[0])))
