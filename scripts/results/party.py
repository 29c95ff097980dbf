"""The figures of docs/party.md. Rewards come with 95% intervals.

python scripts/results/party.py baselines | curve | answers | causes FILE | stress
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import typer
from numpy.typing import NDArray

from hb_baselines.rosters import BASELINES, Estimate, Search, compare
from hb_cli.output import progress_bar
from hb_env.content.parties import check_party_output, resolve_party, write_party
from hb_env.content.professions import PROFESSIONS
from hb_env.errors import needs_extra
from hb_env.files.outputs import check_replaceable, written_whole
from hb_env.files.reading import read_bytes
from hb_env.rosters.cbr.cases import Json
from hb_env.rosters.cbr.cycle import Reasoner
from hb_env.rosters.cbr.env import Trial
from hb_env.rosters.party.domain import shipped_cases
from hb_env.rosters.party.edits import stock_party
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.files import read_party
from hb_env.rosters.party.library import settings
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names, tables_of
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import variation

FIRST_SEED = 1_000_000
CURVE_TITLE = "The reward of the CBR seed"

app = typer.Typer(no_args_is_help=True, add_completion=False)


def all_queries(env: PartyEnv) -> list[PartyQuery]:
    return [PartyQuery(*each) for each in product(env.pool.parties, env.domain.library.own_arenas)]


def rewards_of(
    env: PartyEnv, queries: Sequence[PartyQuery], parties: Sequence[Party], matches: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Each party's mean result in its query."""
    pairs = zip(queries, parties, strict=True)
    trials = [Trial(query, party, query.opponent, int(rng.integers(2**62))) for query, party in pairs]
    return np.asarray(env.referee.play(trials, matches).outcomes.mean(axis=1))


@app.command()
def baselines(episodes: int = typer.Option(100, min=2), searched: int = typer.Option(30, min=2)) -> None:
    """Against held-out opponents. The search, which is slow, meets the first `searched` episodes."""

    def shipped_builds(env: Any, observation: Any, rng: np.random.Generator) -> Party:
        return stock_party(env.domain.workshop(env.current().query), rng)

    env, seeds = PartyEnv(held_out=True), range(FIRST_SEED, FIRST_SEED + episodes)
    builders = {name: BASELINES[name] for name in ("random roster", "random action", "CBR seed")}
    with progress_bar() as bar:
        rewards = compare(env, {**builders, "four shipped builds": shipped_builds}, bar.track(seeds))
        pair = compare(env, {"seed": BASELINES["CBR seed"], "search": Search(20, 2, 2)}, bar.track(seeds[:searched]))
    for name, earned in rewards.items():
        print(f"{name:20} {Estimate.of(earned)}   gain over the seed {Estimate.of(earned - rewards['CBR seed'])}")
    print(f"{'search':20} {Estimate.of(pair['search'])}   gain {Estimate.of(pair['search'] - pair['seed'])}")


@app.command()
def curve(matches: int = 8, out: Path | None = None) -> None:
    """The seed's reward when only the first so many of the shipped cases have been retained."""
    if out is not None:
        check_replaceable(out, "an earlier curve", lambda old: CURVE_TITLE.encode() in read_bytes(old, 2**24))
    cases, rng = shipped_cases(), np.random.default_rng(FIRST_SEED)
    sizes = [*(3**power for power in range(10) if 3**power < 0.7 * len(cases)), len(cases)]
    curves: dict[str, list[Estimate]] = {}
    for name, env in (("held-out opponents", PartyEnv(held_out=True)), ("training opponents", PartyEnv())):
        queries = all_queries(env)
        for size in sizes:
            reasoner = Reasoner(env.domain, cases[:size])
            seeds = [reasoner.suggest(query).roster for query in queries]
            curves.setdefault(name, []).append(Estimate.of(rewards_of(env, queries, seeds, matches, rng)))
            print(f"{name}, {size:4} cases: {curves[name][-1]}")
    if out is not None:
        draw_curves(sizes, curves, out)


def draw_curves(sizes: list[int], curves: dict[str, list[Estimate]], out: Path) -> None:
    with needs_extra("train"):
        from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, estimates in curves.items():
        mean, low, high = np.transpose(estimates)
        axes.plot(sizes, mean, marker="o", label=name)
        axes.fill_between(sizes, low, high, alpha=0.15)
    axes.set(xscale="log", xlabel="cases retained", ylabel="reward of the CBR seed")
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    with written_whole(out) as partial:
        figure.savefig(partial, dpi=110, metadata={"Title": CURVE_TITLE})


def best_single(env: PartyEnv, rng: np.random.Generator) -> Party:
    """The party that does best against the whole pool: a race of all shipped parties, and variations of the leaders."""
    queries = all_queries(env)

    def leaders(field: list[Party], against: Sequence[PartyQuery], matches: int, count: int) -> list[Party]:
        field = [party for number, party in enumerate(field) if party not in field[:number]]
        rewards = [rewards_of(env, against, [party] * len(against), matches, rng).mean() for party in field]
        return [field[each] for each in np.argsort(rewards)[::-1][:count]]

    sample = [queries[each] for each in rng.permutation(len(queries))[:16]]
    field = leaders(leaders([read_case(case)[0] for case in shipped_cases()], sample, 1, 32), queries, 1, 8)
    varied = [variation(env.domain.workshop(queries[0]), party, field, rng) for party in field[:3] * 10]
    return leaders([*field[:4], *leaders(varied, queries, 1, 3)], queries, 6, 1)[0]


@app.command()
def answers(matches: int = 24, out: Path | None = None) -> None:
    """The party suggested for each opponent and arena, against one party for all. All play with fresh dice.

    The control is the suggestion for another opponent in the same arena, which leaves out what the arena explains.
    """
    if out is not None:
        check_party_output(out)
    rng = np.random.default_rng(FIRST_SEED)
    single = best_single(PartyEnv(), rng)
    print("best single party:", "; ".join(f"{build.name}: {', '.join(build.bar)}" for build in single))
    if out is not None:
        write_party(single, out)
    for name, env in (("training", PartyEnv()), ("held-out", PartyEnv(held_out=True))):
        queries = all_queries(env)
        suggested = [env.reasoner.suggest(query).roster for query in queries]
        half = len(env.pool.parties) // 2 * len(env.domain.library.own_arenas)
        fields = suggested, [single] * len(queries), suggested[half:] + suggested[:half]
        own, one, other = (rewards_of(env, queries, each, matches, rng) for each in fields)
        print(f"{name}: suggested {Estimate.of(own)}")
        for rival, rewards in (("single party", one), ("suggestion for another opponent", other)):
            print(f"  {rival} {Estimate.of(rewards)}, gain {Estimate.of(own - rewards)}")
        print(f"  the single party wins {(one > 0.1).sum()} and loses {(one < -0.1).sum()} of {len(queries)} queries")
        carried = Counter(name for party in suggested for name in set(skill_names(party)))
        print("  in most suggestions:", ", ".join(f"{name} {count}" for name, count in carried.most_common(8)))


@app.command()
def causes(file: Path, matches: int = 2) -> None:
    """What a party loses against the training opponents when one skill is struck from all its bars."""
    env = PartyEnv()
    party, queries = read_party(env.domain.library, file), all_queries(env)

    def without(skill: str) -> NDArray[np.float64]:
        bars = [tuple("" if name == skill else name for name in build.bar) for build in party]
        struck = tuple(build.model_copy(update={"bar": bar}) for build, bar in zip(party, bars, strict=True))
        return rewards_of(env, queries, [struck] * len(queries), matches, np.random.default_rng(FIRST_SEED))

    whole = without("")
    changes = {skill: Estimate.of(without(skill) - whole) for skill in dict.fromkeys(skill_names(party))}
    print(f"{'the whole party':30} {Estimate.of(whole)}")
    for skill in sorted(changes, key=changes.__getitem__):
        print(f"without {skill:22} {changes[skill]}")


def random_wishes(env: PartyEnv, rng: np.random.Generator) -> Json:
    """Some that can always be met: up to two professions and two skills, a style and a collection."""
    skills = [str(name) for name in rng.permutation(list(env.domain.library.usual))]
    return {
        "want": [*rng.choice(list(PROFESSIONS), rng.integers(3)).tolist(), *skills[: rng.integers(3)]],
        "owned": skills[: rng.integers(2, len(skills))] if rng.random() < 0.5 else None,
        "style": rng.choice([None, *settings().styles]),  # type: ignore[arg-type]
    }


@app.command()
def stress(actions: int = 10_000) -> None:
    """Random actions, 20 to an episode; every second episode has wishes. The check is the one that battles apply."""
    env, rng, good = PartyEnv(), np.random.default_rng(FIRST_SEED), 0
    library = env.domain.library
    with progress_bar() as bar:
        for number in bar.track(range(actions)):
            if number % 20 == 0:
                env.reset(seed=number, options=random_wishes(env, rng) if number % 40 else None)
            party, query = env.propose(rng.integers(env.action_space.nvec)).roster, env.current().query
            is_whole = len(resolve_party(tables_of(party), library.catalogue, library.game)) == 4
            is_granted = query.wishes_met(party) == len(query.professions) + len(query.skills)
            good += is_whole and is_granted and all(map(query.owns, skill_names(party)))
    print(f"{good:,} of {actions:,} parties are legal, grant every wish and hold only owned skills")


if __name__ == "__main__":
    app()
