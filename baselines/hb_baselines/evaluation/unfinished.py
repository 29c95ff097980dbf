"""The finished pairings of a tournament or suite run that is under way, a file for each, so that a kill loses none."""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from hb_baselines.evaluation.matches import FourWays, Played
from hb_baselines.evaluation.protocol import Pairing, Progress, play_pairings
from hb_baselines.evaluation.results import Evaluation, code_versions
from hb_env.battles.access import armoury_of, records, scenario_of
from hb_env.files.outputs import written_whole
from hb_env.files.reading import Checked, read_bytes

MAX_BYTES = 2**28


class _Batch(Checked):
    outcomes: list[tuple[Literal[-1, 0, 1], Literal[-1, 0, 1]]]
    conduct: FourWays

    @classmethod
    def of(cls, played: Played) -> "_Batch":
        return cls(outcomes=played.outcomes.tolist(), conduct=played.conduct)


class _File(Checked):
    version: Literal[1]
    result: dict[str, Any]
    """For people to read: what `hb eval --json` prints."""
    batches: list[_Batch]


def _unvouched(pairing: Pairing) -> set[str]:
    """The policies that may have changed unseen: a user's code, or a file that it reads, need not raise a version."""
    sides = (pairing.a, pairing.jobs[0].a), (pairing.b, pairing.jobs[0].b)
    return {
        entrant.name
        for entrant, seat in sides
        if entrant.version is None or not type(seat.policy).__module__.startswith("hb_baselines.")
    }


class Unfinished:
    def __init__(self, out: Path) -> None:
        self._folder = out / "unfinished"

    @contextmanager
    def played(
        self, pairings: Sequence[Pairing], ray: str | None, progress: Progress | None
    ) -> Iterator[dict[Pairing, Evaluation]]:
        """Plays those that were not kept, and yields all results. They are kept until the block has stored them."""
        played = self._recall(pairings, ray, progress)
        for pairing, batches in play_pairings([each for each in pairings if each not in played], ray, progress):
            self._keep(pairing, batches)
            played[pairing] = batches
        yield {each: each.result(played[each]) for each in pairings}
        self._clear(pairings)

    def _path(self, pairing: Pairing) -> Path:
        """Named for all that decides the result, so that no other pairing reads or replaces it."""
        blank, terms = pairing.jobs[0].blanks[0], pairing.terms
        builds = records(blank)["heroes"]["kit"]["build"][0].tolist()
        facts = [
            [(each.name, each.version) for each in (pairing.a, pairing.b)],
            [pairing.jobs[0].seeds.start, pairing.jobs[-1].seeds.stop],
            [scenario_of(blank).digest, terms.red is None, terms.blue is None, terms.parties is None],
            [armoury_of(blank).builds[build].model_dump_json() if build >= 0 else None for build in builds],
            code_versions(),
        ]
        return self._folder / f"{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]}.json"

    def _keep(self, pairing: Pairing, batches: Sequence[Played]) -> None:
        file = _File(version=1, result=pairing.result(batches).to_json(), batches=list(map(_Batch.of, batches)))
        with written_whole(self._path(pairing)) as whole:
            whole.write_text(json.dumps(file.model_dump()), encoding="utf-8")

    def _read(self, pairing: Pairing) -> list[_Batch]:
        """Nothing if the file is missing or damaged: the pairing is then played again."""
        with suppress(ValueError, RecursionError):
            batches = _File.model_validate(json.loads(read_bytes(self._path(pairing), MAX_BYTES))).batches
            if [len(batch.outcomes) for batch in batches] == [len(job.seeds) for job in pairing.jobs]:
                return batches
        return []

    def _recall(
        self, pairings: Sequence[Pairing], ray: str | None, progress: Progress | None
    ) -> dict[Pairing, list[Played]]:
        """Those that were kept. Those of a user's own code count only if the first batch of each plays as it did."""
        kept = {pairing: batches for pairing in pairings if (batches := self._read(pairing))}
        trials = {replace(each, jobs=each.jobs[:1]): each for each in kept if _unvouched(each)}
        changed: set[str] = set()
        for trial, (played,) in play_pairings(list(trials), ray, progress):
            if _Batch.of(played) != kept[trials[trial]][0]:
                changed |= _unvouched(trial)
        kept = {pairing: batches for pairing, batches in kept.items() if not changed & _unvouched(pairing)}
        if kept:
            print(f"hb-env: going on from {len(kept)} of {len(pairings)} pairings in {self._folder}", file=sys.stderr)
        return {
            pairing: [Played(np.array(batch.outcomes, np.int8), batch.conduct) for batch in batches]
            for pairing, batches in kept.items()
        }

    def _clear(self, pairings: Sequence[Pairing]) -> None:
        """Another tournament's files stay."""
        with suppress(OSError):
            for pairing in pairings:
                self._path(pairing).unlink(missing_ok=True)
            self._folder.rmdir()
