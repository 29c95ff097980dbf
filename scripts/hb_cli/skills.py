"""`hb skills`. It imports what it needs as it runs, so that `hb --help` stays quick."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Table

from hb_cli.output import JsonFlag, console, print_json
from hb_env.errors import InputError, fold, match_name

if TYPE_CHECKING:
    from hb_env.content.builds import Build
    from hb_env.content.catalogue import Catalogue
    from hb_env.content.skills import Skill

_FIRST_ID = 30_001
_ORIGIN = "<!-- Generated: count {}, seed {}, first id {} -->\n"


def _filter(help_: str) -> Any:
    return typer.Option(help=help_, rich_help_panel="Filters")


def _instead(help_: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help_, metavar=metavar, rich_help_panel="Instead of the list")


def skills(
    file: Annotated[
        str | None,
        typer.Argument(help="An XML file to check and list, or a set: classic, shipped, training or unseen."),
    ] = None,
    name: Annotated[str | None, _filter("Part of the skill's name.")] = None,
    profession: Annotated[str | None, _filter("Monk, Warrior, ...")] = None,
    attribute: Annotated[str | None, _filter('"Fire Magic", Strength, ...')] = None,
    type: Annotated[str | None, _filter("attack, spell, hex, ...")] = None,
    component: Annotated[list[str] | None, _filter("A component's XML tag. Repeatable: all must be there.")] = None,
    builds: Annotated[bool, _instead("List the shipped builds, with their template codes.", "--builds")] = False,
    build: Annotated[str | None, _instead("Check and show a build: a name, template code or saved template.")] = None,
    coverage: Annotated[str | None, _instead("Say what the builds of a pack lack.", metavar="PACK")] = None,
    synergies: Annotated[str | None, _instead("Find the skills that work best in pairs.", metavar="BUILD")] = None,
    generate: Annotated[int | None, _instead("Compose new skills, as XML.", metavar="COUNT")] = None,
    seed: Annotated[int, _instead("For --generate.")] = 0,
    first_id: Annotated[int, _instead("For --generate. Each skill's name ends with its id.")] = _FIRST_ID,
    out: Annotated[Path | None, _instead("For --generate: write to this file, and list its skills.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the skills, check a file of them, show builds, check a pack, or generate new skills."""
    from hb_env.content.catalogue import shipped_catalogue, skill_set, skills_at

    reports = builds + sum(each is not None for each in (build, coverage, synergies))
    if reports + (generate is not None) > 1:
        raise InputError("give only one of --builds, --build, --coverage, --synergies and --generate")
    if file is not None and (builds or generate is not None):
        raise InputError("FILE does not go with --builds or --generate")
    if generate is None and (out, seed, first_id) != (None, 0, _FIRST_ID):
        raise InputError("--out, --seed and --first-id go with --generate")
    has_no_list = reports or (generate is not None and out is None)
    if has_no_list and any((name, profession, attribute, type, component)):
        raise InputError("filters go with a list of skills, not with builds, a pack, synergies or printed XML")
    if generate is not None:
        listed = _generate(generate, seed, first_id, out, as_json)
        if out is None:
            return None
    else:
        listed = skill_set("shipped") if file is None else skills_at(file)
    catalogue = shipped_catalogue().extended(listed)
    if coverage is not None:
        return _show_coverage(coverage, catalogue, as_json)
    if synergies is not None:
        return _show_synergies(synergies, catalogue, as_json)
    if builds or build is not None:
        return _show_builds(build, catalogue, as_json)
    shown = _filtered(listed, name, profession, attribute, type, component or [])
    if as_json:
        return print_json([_skill_report(skill) for skill in shown])
    _print_skills(shown)
    note = f"; {file} is valid" if file else "; `hb skills classic` lists every real skill" * (generate is None)
    return console.print(f"{len(shown)} of {len(listed)} skills{note}", soft_wrap=True)


def _generate(count: int, seed: int, first_id: int, out: Path | None, as_json: bool) -> list["Skill"]:
    from hb_env.content.skill_files import parse_skills
    from hb_env.files.outputs import check_replaceable, written_whole

    if as_json and out is None:
        raise InputError("--generate prints XML; with --json, give --out for it")
    content = _generated(count, seed, first_id)
    if out is None:
        print(content.decode(), end="")
        return []
    check_replaceable(out, "a file of generated skills, as they were made", _is_as_generated)
    with written_whole(out) as partial:
        partial.write_bytes(content)
    return parse_skills(content, str(out))


def _generated(count: int, seed: int, first_id: int) -> bytes:
    from hb_env.content.generation.new_skills import generate_skills

    return generate_skills(count, seed, first_id) + _ORIGIN.format(count, seed, first_id).encode()


def _is_as_generated(path: Path) -> bool:
    from hb_env.files.reading import read_text

    text = read_text(path)
    origin = re.search(_ORIGIN.format(*[r"(\d{1,30})"] * 3), text)
    return origin is not None and _generated(*map(int, origin.groups())).decode() == text


def _filtered(
    listed: list["Skill"],
    name: str | None,
    profession: str | None,
    attribute: str | None,
    type_: str | None,
    tags: list[str],
) -> list["Skill"]:
    from hb_env.components import TAGS
    from hb_env.content.professions import attribute_named, profession_named
    from hb_env.engine.terms import SkillType

    profession, attribute = profession and profession_named(profession), attribute and attribute_named(attribute)
    type_ = type_ and match_name("type", type_, (each.label for each in SkillType))
    wanted = {match_name("component", tag, TAGS) for tag in tags}
    return [
        skill
        for skill in listed
        if fold(name or "") in fold(skill.name)
        and profession in (None, skill.profession)
        and attribute in (None, skill.attribute)
        and type_ in (None, skill.type.label)
        and wanted <= {component.tag for component in skill.components}
    ]


def _skill_report(skill: "Skill") -> dict[str, Any]:
    return {
        **{key: getattr(skill, key) for key in ("name", "id", "profession", "attribute", "elite", "omits")},
        **dict(skill.properties),
        "type": skill.type.label,
        "target": skill.properties.target.label,
        "chain": skill.properties.chain.label if skill.properties.chain else None,
        "follows": skill.properties.followed.label if skill.properties.followed else None,
        "components": [component.tag for component in skill.components],
        "description": skill.description(),
    }


def _print_skills(shown: list["Skill"], ranks: dict[str, int] | None = None) -> None:
    table = Table("skill", "kind", "cost", "effect", show_lines=True)
    for skill in shown:
        each = skill.properties
        costs = {"energy": each.energy, "adrenaline": each.adrenaline, "s cast": each.cast, "s recharge": each.recharge}
        kind = f"{'elite ' * skill.elite}{skill.type.label.replace('_', ' ')} on {each.target.label.replace('_', ' ')}"
        table.add_row(
            skill.name,
            f"{kind}\n{skill.attribute or skill.profession or ''}",
            "\n".join(f"{cost:g} {unit}" for unit, cost in costs.items() if cost),
            skill.description(ranks),
        )
    console.print(table)


def _build_report(build: "Build", catalogue: "Catalogue") -> dict[str, Any]:
    from hb_env.content.game import shipped_game
    from hb_env.content.templates import code_of

    has_ids = all(catalogue.id_of(name) for name in build.bar if name)
    template = code_of(build, catalogue) if has_ids else None
    return {**dict(build), "ranks": build.ranks(shipped_game()), "template": template}


def _show_builds(wanted: str | None, catalogue: "Catalogue", as_json: bool) -> None:
    from hb_env.content.game import shipped_game
    from hb_env.content.parties import build_names, resolve_build

    found = [resolve_build(each, catalogue, shipped_game()) for each in (build_names() if wanted is None else [wanted])]
    reports = [_build_report(build, catalogue) for build in found]
    if as_json:
        return print_json(reports if wanted is None else reports[0])
    for build, report in zip(found, reports, strict=True):
        professions = "/".join(filter(None, (build.primary, build.secondary)))
        equipment = f"{build.weapon}{' and shield' * bool(build.shield)}"
        print(f"{build.name}: {professions}, {equipment}  {report['template'] or 'no template code'}")
        print("  " + ", ".join(f"{name} {rank}" for name, rank in report["ranks"].items()))
        print("  " + ", ".join(filter(None, build.bar)))
    return None if wanted is None else _print_skills(found[0].skills(catalogue), reports[0]["ranks"])


def _show_coverage(place: str, catalogue: "Catalogue", as_json: bool) -> None:
    from hb_env.content.game import shipped_game
    from hb_env.content.packs import coverage_of, read_pack

    pack = read_pack(place)
    coverage = coverage_of(pack, catalogue, shipped_game())
    missing = sorted(coverage.missing.items(), key=lambda wanted: (-wanted[1], wanted[0]))
    faults = {"illegal": coverage.illegal, "unreadable": pack.unreadable}
    if as_json:
        return print_json(
            {
                "builds": len(pack.entries),
                "playable": len(coverage.playable),
                "missing": [{"id": number, "builds": count} for number, count in missing],
                **{kind: [fault._asdict() for fault in found] for kind, found in faults.items()},
            }
        )
    if missing:
        table = Table("missing skill's id", "builds")
        for number, count in missing:
            table.add_row(str(number), str(count))
        console.print(table)
    for kind, found in faults.items():
        for fault in found:
            print(f"{kind}: {fault.where}: {fault.cause}")
    counts = {
        "missing skills": len(missing),
        "illegal builds": len(coverage.illegal),
        "unreadable": len(pack.unreadable),
    }
    rest = "".join(f"; {kind}: {count}" for kind, count in counts.items() if count)
    return print(f"{len(coverage.playable)} of {len(pack.entries)} builds can be played{rest}")


def _show_synergies(build: str, catalogue: "Catalogue", as_json: bool) -> None:
    from hb_baselines.synergies import find_synergies
    from hb_env.content.game import shipped_game
    from hb_env.content.parties import resolve_build

    pairs = find_synergies(resolve_build(build, catalogue, shipped_game()), catalogue)
    if as_json:
        return print_json(pairs)
    if not pairs:
        return console.print("No skill of this build makes another worth more.")
    table = Table("first", "then", "gain, in health")
    for pair in pairs:
        table.add_row(str(pair["first"]), str(pair["then"]), f"{pair['gain']:.1f}")
    return console.print(table)
