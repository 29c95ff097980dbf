"""Makes the shipped party files in configs/party.

python scripts/make_party_cases.py opponents
hb party improve --no-shipped --rounds 288 --db made.db
python scripts/make_party_cases.py export made.db
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from hb_cli.output import progress_bar
from hb_env.rosters.cbr.casebase import CaseBase
from hb_env.rosters.cbr.cases import Outcome, write_cases
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.party.domain import SHIPPED_CASES, PartyDomain
from hb_env.rosters.party.edits import stock_party
from hb_env.rosters.party.opponents import POOL_FILES
from hb_env.rosters.party.parties import DOMAIN, PartyQuery, stored_form
from hb_env.rosters.party.referee import Referee
from hb_env.rosters.party.search import field_for, race

POOL_SIZES = {False: 16, True: 12}
WARM_UP = 6  # the first of a race are weak, and are left out

app = typer.Typer(no_args_is_help=True, add_completion=False)


@app.command()
def opponents(candidates: int = 24, seed: int = 0) -> None:
    """An arms race: each opponent is the best answer found to the one before it, starting from all earlier ones.

    Two of its professions are drawn beforehand, so that they differ. The two pools share no party and no dice.
    """
    domain = PartyDomain()
    library, referee = domain.library, Referee(domain.library)
    professions = sorted({build.primary for build in library.stock})
    for held_out, path in POOL_FILES.items():
        rng, reasoner = np.random.default_rng([seed, held_out]), Reasoner(domain, ())
        rival = stock_party(domain.workshop(PartyQuery((), "")), rng)
        with progress_bar() as bar:
            for _ in bar.track(range(WARM_UP + POOL_SIZES[held_out])):
                wanted = tuple(rng.choice(professions, 2).tolist())
                query = PartyQuery(rival, str(rng.choice(library.own_arenas)), wanted)
                field = field_for(reasoner, domain.workshop(query), candidates, rng)
                earlier = [case.roster for case in reasoner.cases]
                rival = race(referee, query, rival, [each for each in field if stored_form(each) not in earlier], rng)
                reasoner.retain(query, rival, Outcome.VICTORY, "")
        found = [replace(case, outcome=Outcome.UNKNOWN) for case in reasoner.cases[WARM_UP:]]
        write_cases(path, DOMAIN, f"simulated: an arms race in matches played by the utility AI, seed {seed}", found)


@app.command()
def export(db: Path) -> None:
    """Ships the cases that `hb party improve` retained, oldest first."""
    cases = CaseBase(DOMAIN, db).retained()
    write_cases(
        SHIPPED_CASES, DOMAIN, "simulated: made by hb party improve, in matches played by the utility AI", cases
    )


if __name__ == "__main__":
    app()
