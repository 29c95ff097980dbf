"""The figures of docs/party.md. A score is a share of wins, a draw counting half.

python scripts/results/party.py baselines | search | learner | exploitability | variety | offers | speed | stress
"""

import runpy
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import typer
from scipy.stats import ttest_1samp

from hb_baselines.evaluation.intervals import score_interval
from hb_baselines.meta.folder import RUN_FILE
from hb_baselines.meta.payoffs import Floats, equilibrium
from hb_baselines.meta.runs import read_run
from hb_baselines.meta.scout import bouts_of
from hb_baselines.rosters import Builder, Estimate, Search, best_single, cbr_seed, random_action, random_roster
from hb_cli.output import progress_bar
from hb_env.content.parties import resolve_party
from hb_env.content.professions import PROFESSIONS
from hb_env.engine.terms import SLOTS
from hb_env.rosters.cbr.cases import Json
from hb_env.rosters.cbr.env import Observation, Trial
from hb_env.rosters.party.bars import Bar
from hb_env.rosters.party.domain import shipped_cases
from hb_env.rosters.party.edits import ACTION_SIZES, offers_of
from hb_env.rosters.party.env import PartyEnv
from hb_env.rosters.party.library import PARTY_CONFIGS, settings
from hb_env.rosters.party.parties import Party, PartyQuery, skill_names, tables_of
from hb_env.rosters.party.retrieval import read_case
from hb_env.rosters.party.search import field_of, race

FIRST_SEED = 1_000_000
EXAMPLE = Path(__file__).parents[2] / "examples" / "party_sb3.py"

app = typer.Typer(no_args_is_help=True, add_completion=False)


def all_queries(env: PartyEnv) -> list[PartyQuery]:
    return [PartyQuery(*each) for each in product(env.pool.parties, env.domain.library.own_arenas)]


def built(env: PartyEnv, builder: Builder, queries: Sequence[PartyQuery] = ()) -> list[Party]:
    """Its party for each query."""
    parties = []
    with progress_bar() as bar:
        for number, query in enumerate(bar.track(queries or all_queries(env))):
            observation, _ = env.reset(seed=number, options={"opponent": query.opponent, "arena": query.arena})
            parties.append(builder(env, observation, np.random.default_rng([FIRST_SEED, number])))
    return parties


def scores_of(env: PartyEnv, parties: Sequence[Party], matches: int, queries: Sequence[PartyQuery] = ()) -> Floats:
    """Of a party for each query: the mean against each opponent. Every call uses the same dice, and no search does."""
    pairs = enumerate(zip(queries or all_queries(env), parties, strict=True))
    trials = [Trial(query, party, query.opponent, FIRST_SEED + number * matches) for number, (query, party) in pairs]
    return np.asarray((1 + env.referee.play(trials, matches).outcomes.reshape(len(env.pool.parties), -1).mean(1)) / 2)


def estimate(samples: Floats) -> Estimate:
    """Student's interval, since the samples are a few opponents."""
    return Estimate(float(samples.mean()), *ttest_1samp(samples, 0).confidence_interval())


def report(scores: dict[str, Floats]) -> None:
    for name, each in scores.items():
        print(f"{name:32} {estimate(each)}   gain over the seed {estimate(each - scores['CBR seed'])}", flush=True)


def names_of(party: Party) -> str:
    return ", ".join(build.name for build in party)


@app.command()
def baselines(matches: int = 12) -> None:
    """Against each opponent in each arena. The single party is chosen against the training pool.

    The seed for another opponent in the same arena shows what the arena alone explains.
    """
    training, env = PartyEnv(), PartyEnv(held_out=True)
    builders: dict[str, Builder] = {"CBR seed": cbr_seed, "best single party": (single := best_single(training))}
    print("best single party:", names_of(single.party), "\ntraining opponents")
    report({name: scores_of(training, built(training, each), matches // 2) for name, each in builders.items()})
    builders |= {"random roster": random_roster, "random action": random_action, "best rated edit": best_rated}
    parties = {name: built(env, each) for name, each in builders.items()}
    shift = len(env.domain.library.own_arenas)
    parties["seed for another opponent"] = parties["CBR seed"][shift:] + parties["CBR seed"][:shift]
    print("held-out opponents")
    report({name: scores_of(env, each, 2 if "random" in name else matches) for name, each in parties.items()})


def best_rated(env: Any, observation: Observation, rng: np.random.Generator) -> Any:
    """The seed with the one edit that is rated highest. It plays no match."""
    parts = np.split(env.action_gains(), np.cumsum(ACTION_SIZES)[:-1])
    action, best = np.zeros(len(parts), int), np.argmax([each.max() for each in parts])
    action[best] = parts[best].argmax()
    return env.propose(action).roster


@app.command()
def search(matches: int = 24) -> None:
    """Against each held-out opponent in one arena, the arenas taking turns."""
    env = PartyEnv(held_out=True, reward="margin", matches=2)
    queries = [PartyQuery(*each) for each in zip(env.pool.parties, cycle(env.domain.library.own_arenas))]
    builders: dict[str, Builder] = {"CBR seed": cbr_seed, "search": Search()}
    report({name: scores_of(env, built(env, each, queries), matches, queries) for name, each in builders.items()})


@app.command()
def learner(steps: int = 5120, seed: int = 0, matches: int = 12) -> None:
    """Trains as examples/party_sb3.py does. A policy takes its likeliest action."""
    example = runpy.run_path(str(EXAMPLE))
    untrained, builder_of = example["untrained"], example["builder_of"]
    builders = {
        "CBR seed": cbr_seed,
        "MaskablePPO, untrained": builder_of(untrained(steps, seed)),
        "MaskablePPO": builder_of(untrained(steps, seed).learn(steps)),
    }
    print(f"trained in {time.process_time():.0f} s")
    for title, held_out, count in (("training", False, matches // 2), ("held-out", True, matches)):
        env = PartyEnv(held_out=held_out)
        print(title, "opponents")
        report({name: scores_of(env, built(env, each), count) for name, each in builders.items()})


@app.command()
def exploitability(matches: int = 400, races: int = 6) -> None:
    """Of the shipped run: by its own rounds, and then by a search that they do not use.

    That one starts from the training pool, and races variations as `hb party improve` does, without ratings.
    """
    run, env, rng = read_run(PARTY_CONFIGS / RUN_FILE), PartyEnv(), np.random.default_rng(FIRST_SEED)
    own = np.array([(number, each.score - 0.5) for number, each in enumerate(run.rounds, 1)])
    for part in np.array_split(own, 4):
        print(f"rounds {part[0, 0]:.0f} to {part[-1, 0]:.0f}: {estimate(part[:, 1])}")
    games = [(number, each.party) for number, each in enumerate(run.rounds) if each.party]
    for rounds, size in (games[len(games) // 4], games[len(games) // 2], (len(run.rounds), len(run.payoffs.parties))):
        mixture = equilibrium(run.payoffs.results[:size, :size].mean(axis=2))
        bouts = bouts_of(run.payoffs.parties, mixture, env.domain.library.own_arenas, rng)
        best = race(env.referee, bouts, env.pool.parties, rng, (12, 36, 96))
        for _ in range(races):
            field = field_of(offers_of(env.reasoner, env.domain.workshop(next(bouts))), best, 32, rng)
            best = race(env.referee, bouts, field, rng, (6, 18, 48))
        scores = (1 + env.referee.meet(best[:1], list(islice(bouts, matches)), 1, FIRST_SEED).outcomes.ravel()) / 2
        found = Estimate(*np.array([scores.mean(), *score_interval(scores)]) - 0.5)
        print(f"after {rounds}, {np.count_nonzero(mixture)} of {size} parties mixed: {found} by {names_of(best[0])}")


def print_commonest(title: str, parties: Iterable[Party]) -> None:
    carried = [frozenset(skill_names(party)) for party in parties]
    counts = Counter(name for names in carried for name in sorted(names))
    shares = ", ".join(f"{name} {count / len(carried):.0%}" for name, count in counts.most_common(4))
    print(f"{len(carried)} {title}, {len(set(carried))} different, {len(counts)} skills: {shares}")


@app.command()
def variety(matches: int = 12) -> None:
    """The commonest skills, and the best party that is found against the held-out pool itself, under new dice."""
    env = PartyEnv(held_out=True)
    print_commonest("cases", (read_case(case)[0] for case in shipped_cases()))
    print_commonest("opponents", [*PartyEnv().pool.parties, *env.pool.parties])
    party = best_single(env).party
    print(f"{estimate(scores_of(env, [party] * len(all_queries(env)), matches))}: {names_of(party)}")


@app.command()
def offers(repeats: int = 6) -> None:
    """The seed with one skill swapped at random: for one on offer, or for one of the four most similar."""
    env, rng = PartyEnv(held_out=True), np.random.default_rng(FIRST_SEED)
    parties: dict[str, list[list[Party]]] = {"on offer": [], "most similar": []}
    for query in all_queries(env):
        env.reset(options={"opponent": query.opponent, "arena": query.arena})
        seed, masks = env.current().suggestion.roster, np.split(env.action_masks(), np.cumsum(ACTION_SIZES)[:-1])
        slots = [part for part, mask in enumerate(masks) if part % (1 + SLOTS) and mask[1]]
        for lists in parties.values():
            lists.append([])
        for part in rng.choice(slots, repeats).tolist():
            action, (hero, slot) = np.zeros(len(masks), int), divmod(part - 1, 1 + SLOTS)
            action[part] = rng.integers(1, masks[part].sum())
            bar = Bar(env.domain.workshop(query), seed[hero])
            similar = islice(bar.alternatives(slot, keeps_bonuses=False), action[part] - 1, None)
            bar.slots[slot] = next(similar, bar.slots[slot])
            parties["on offer"][-1].append(env.propose(action).roster)
            parties["most similar"][-1].append((*seed[:hero], bar.build(), *seed[hero + 1 :]))
    offered, alike = (
        np.mean([scores_of(env, each, 2) for each in zip(*lists, strict=True)], axis=0) for lists in parties.values()
    )
    print(f"on offer {estimate(offered)}, most similar {estimate(alike)}, gain {estimate(offered - alike)}")


@app.command()
def speed(copies: int = 32, steps: int = 5) -> None:
    """Processor time for an episode with default options: its reset, masks, three allowed edits and matches."""
    envs: Any = gym.make_vec("hb_env/Party-v0", copies)
    rng, sizes, times = np.random.default_rng(FIRST_SEED), envs.single_action_space.nvec, []
    envs.reset(seed=0)
    for _ in range(1 + steps):
        began, actions = time.process_time(), np.zeros((copies, len(sizes)), np.int64)
        for action, masks in zip(actions, envs.action_masks(), strict=True):
            for part in rng.choice(len(sizes), 3):
                action[part] = rng.choice(np.flatnonzero(np.split(masks, np.cumsum(sizes))[part]))
        envs.step(actions)
        times.append((time.process_time() - began) / copies)
    print("{:.3f} s [{:.3f}, {:.3f}] an episode".format(*estimate(np.array(times[1:]))))


def random_wishes(env: PartyEnv, rng: np.random.Generator) -> Json:
    """Some that can always be met: up to two professions and two skills, a style and a collection."""
    skills = [str(name) for name in rng.permutation(list(env.domain.library.traits))]
    return {
        "want": [*rng.choice(list(PROFESSIONS), rng.integers(3)).tolist(), *skills[: rng.integers(3)]],
        "owned": skills[: rng.integers(2, len(skills))] if rng.random() < 0.5 else None,
        "style": rng.choice([None, *settings().styles]),  # type: ignore[arg-type]
    }


@app.command()
def stress(actions: int = 1000) -> None:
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
