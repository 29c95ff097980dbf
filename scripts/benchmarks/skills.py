"""How long skills and scenarios take to load, in CPU time, once the package is imported.

python scripts/benchmarks/skills.py
"""

import tempfile
import time
from pathlib import Path

from hb_env.content.generation.new_skills import generate_skills
from hb_env.content.scenarios import load_scenario

SKILLS = 1000


def report(label: str, scenario: str | Path) -> None:
    start = time.process_time()
    armoury = load_scenario(scenario).armoury
    taken = time.process_time() - start
    print(f"{label:<45}{taken:5.2f} s  ({len(armoury.catalogue.skills)} skills, {len(armoury.builds)} builds)")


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


if __name__ == "__main__":
    main()
