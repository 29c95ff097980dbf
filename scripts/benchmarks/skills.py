"""How long skills and scenarios take to load, in CPU time, once the package is imported; and what the sets hold.

python scripts/benchmarks/skills.py
"""

import tempfile
import time
from pathlib import Path

import numpy as np

from hb_env.content.catalogue import skill_set
from hb_env.content.game import shipped_game
from hb_env.content.generation.new_skills import generate_skills
from hb_env.content.generation.pricing import worth_for_price
from hb_env.content.scenarios import load_scenario

SKILLS = 1000

PRICED_SETS = ("shipped", "training", "unseen")


def report(label: str, scenario: str | Path) -> None:
    start = time.process_time()
    armoury = load_scenario(scenario).armoury
    taken = time.process_time() - start
    carried = len({name for build in armoury.builds for name in build.bar})
    print(f"{label:<40}{taken:5.2f} s  {len(armoury.builds)} builds carry {carried} of {len(armoury.catalogue.skills)}")


def report_sets() -> None:
    for name in PRICED_SETS:
        quartiles = np.percentile([worth_for_price(skill, shipped_game()) for skill in skill_set(name)], [25, 50, 75])
        print(f"{name}: quartiles of worth for price {quartiles.round(2)}")
    tags = {name: [{each.tag for each in skill.components} for skill in skill_set(name)] for name in PRICED_SETS}
    known = tags["shipped"] + tags["training"]
    new = sum(each not in known for each in tags["unseen"])
    beyond = sum(not any(each <= other for other in known) for each in tags["unseen"])
    print(f"unseen: {new} have a new set of components, {beyond} one that is no part of a known set")


def main() -> None:
    for name in ("hero_battle", "random_builds", "unseen_skills"):
        report(name, name)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "more.xml").write_bytes(generate_skills(SKILLS, seed=0))
        scenario = Path(folder) / "more.toml"
        scenario.write_text('version = 1\nskills = ["more.xml"]')
        report(f"hero_battle with {SKILLS} more skills", scenario)
        scenario.write_text('version = 1\n[random_parties]\nskills = ["more.xml"]')
        report(f"random parties from {SKILLS} more skills", scenario)
    report_sets()


if __name__ == "__main__":
    main()
