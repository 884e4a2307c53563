"""Keeps what a search has played in the cache, so that it can go on after an interrupt."""

import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.lanes import Columns
from simulator.files import cache_folder, code_digest, write_whole
from simulator.running.executor import Executor
from simulator.running.job import Job
from simulator.studies.balance.playing import play_whole
from simulator.studies.core.runner import Played


def play_stored(jobs: Sequence[Job], executor: Executor) -> list[Played]:
    """Read the jobs' counts from the cache, or else play them and store the counts."""
    if not all(job.lineup.compiled for job in jobs):  # Plain Python may depend on anything.
        return play_whole(jobs, executor)
    place = cache_folder() / "played" / f"{fingerprint(code_digest(), [*map(_key, jobs)])[:32]}.npz"
    # Zip, zlib and NumPy each have errors of their own. A damaged entry is a miss.
    with suppress(Exception):
        return _read(place, jobs)
    played, data = play_whole(jobs, executor), io.BytesIO()
    counts = [each.counts[tally.name] for each in played for tally in each.job.tallies]
    np.savez_compressed(data, *counts)
    with suppress(OSError):
        write_whole(place, data.getvalue())
    return played


def _key(job: Job) -> str:
    rules = (
        job.options.model_dump(warnings=False),
        [x.digest for x in job.options.own_rules.values()],
    )
    players = [each.digest for each in job.lineup.players], job.lineup.seatings
    deals = job.unit, job.seed, job.deals, job.batches
    return repr((job.game.name, rules, players, deals, [(x.name, x.shape) for x in job.tallies]))


def _read(place: Path, jobs: Sequence[Job]) -> list[Played]:
    with place.open("rb") as file:
        arrays = iter(np.load(file, allow_pickle=False).values())
        counts = [{tally.name: next(arrays) for tally in job.tallies} for job in jobs]
    layout = jobs[0].game.layout
    no_hands = Columns(layout, np.zeros((layout.width, 0), np.int64))
    return [Played(job, job.deals, own, no_hands) for job, own in zip(jobs, counts, strict=True)]
