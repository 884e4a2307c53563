"""Splits jobs into chunks, hands them to joblib, and adds up what comes back, in order."""

import signal
import threading
import uuid
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

import joblib
import numpy as np
from joblib.externals.loky import get_reusable_executor

from simulator.compiler.lanes import LANES, Columns, Words
from simulator.errors import StrategyFault
from simulator.running.crew import Crew
from simulator.running.job import Job
from simulator.running.tally import Counts
from simulator.running.worker import Chunk, forget_workers, play_chunk

CHUNK_SECONDS = 0.1  # Long enough to hide the overhead, short enough to interrupt.


class Totals(NamedTuple):
    deals: int  # Fewer than the job's, after an interrupt.
    counts: dict[str, Words]
    sample: Columns[Any]  # A few finished hands, the same however the work is split.


class Chunker:
    """Sizes each round of chunks from the speed of the last. No result depends on the sizes."""

    def __init__(self, jobs: Sequence[Job], workers: int) -> None:
        self._deals, self._next = jobs[0].deals, 0
        self._sharers = -(-workers // len(jobs))
        # A chunk's log is held in memory, and one long match can be a lot of log.
        self._least = 1 if jobs[0].logged else -(-LANES // len(jobs[0].lineup.seatings))
        quick = all(job.lineup.compiled and job.unit == "hand" for job in jobs)
        self._size = self._least * (32 if quick else 1)

    @property
    def has_more(self) -> bool:
        return self._next < self._deals

    def __iter__(self) -> Iterator[range]:
        while self.has_more:
            # Chunks shrink towards the end, so that the workers finish together.
            share = max((self._deals - self._next) // self._sharers, self._size // 8, self._least)
            deals = range(self._next, min(self._next + min(self._size, share), self._deals))
            self._next = deals.stop
            yield deals

    def learn_from(self, chunks: list[Chunk]) -> None:
        growth = min(CHUNK_SECONDS / max(*(chunk.seconds for chunk in chunks), 1e-6), 16)
        self._size = max(self._least, round(len(chunks[0].deals) * growth))


def play(jobs: Sequence[Job], crew: Crew, log: BinaryIO | None = None) -> list[Totals]:
    """Play jobs of one size side by side, so that after Ctrl-C all have played the same deals."""
    counts = [Counts(job.tallies, job.deals, job.batches) for job in jobs]
    samples = [[np.zeros((job.game.layout.width, 0), np.int64)] for job in jobs]
    chunker, done = Chunker(jobs, crew.workers), 0
    chunks, this_round = _in_order(jobs, chunker, crew.workers), []
    try:
        for arrived in chunks:
            if isinstance(arrived, StrategyFault):
                raise arrived
            this_round.append(arrived)
            if len(this_round) < len(jobs):
                continue
            with _uninterrupted():
                for chunk, tallies, sample in zip(this_round, counts, samples, strict=True):
                    tallies.rows[tallies.batches(chunk.deals)] += chunk.counts
                    sample += [chunk.sample] if chunk.sample.size else []
                    if log:
                        log.write(chunk.log)
                done = arrived.deals.stop
            chunker.learn_from(this_round)
            this_round.clear()
            crew.report("Playing", done, jobs[0].deals)
    except BaseException as error:
        # Told of the error, joblib stops its workers. Merely dropped, it would warn.
        with suppress(type(error)):
            chunks.throw(error)
        if not (done and isinstance(error, KeyboardInterrupt)):
            raise
    return [
        Totals(done, tallies.by_name(done), Columns(job.game.layout, np.hstack(sample)))
        for job, tallies, sample in zip(jobs, counts, samples, strict=True)
    ]


def _in_order(
    jobs: Sequence[Job], chunker: Chunker, workers: int
) -> Generator[Chunk | StrategyFault, None, None]:
    # Compiled code runs without the interpreter's lock, so threads serve, and start at once.
    prefer = "threads" if all(job.lineup.compiled for job in jobs) else "processes"
    # joblib never waits for its reader, so waves bound what can pile up behind a slow disk.
    wave, run = workers * (4 if jobs[0].logged else 256), uuid.uuid4()
    pool = joblib.Parallel(workers, prefer=prefer, return_as="generator", batch_size=1)
    try:
        with pool:
            while chunker.has_more:
                yield from pool(
                    joblib.delayed(play_chunk)(run, number, job, deals)
                    for deals in islice(chunker, wave)
                    for number, job in enumerate(jobs)
                )
    finally:
        forget_workers()
        if prefer == "processes" and workers > 1:
            # Workers that were kept would run a user's modules as they were before an edit.
            get_reusable_executor(reuse=True).shutdown(kill_workers=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the end of the block, so that a chunk counts whole or not at all."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)
