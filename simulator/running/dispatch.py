"""Splits a job into chunks, hands them to joblib, and adds up what comes back, in order."""

import signal
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, BinaryIO, NamedTuple

import joblib
import numpy as np
from joblib.externals.loky import get_reusable_executor

from simulator.compiler.lanes import LANES, Columns, Words
from simulator.errors import StrategyFault
from simulator.running.job import Job
from simulator.running.tally import Counts
from simulator.running.worker import Chunk, play_chunk

CHUNK_SECONDS = 0.1  # Long enough to hide the overhead, short enough to interrupt.

# Told how many deals are finished, and how many there are.
Progress = Callable[[int, int], None]


class Totals(NamedTuple):
    deals: int  # Fewer than the job's, after an interrupt.
    counts: dict[str, Words]
    sample: Columns[Any]  # A few finished hands, the same however the work is split.


class Chunker:
    """Sizes each chunk from the speed of the last. No result depends on the sizes."""

    def __init__(self, job: Job, workers: int) -> None:
        self._deals, self._workers = job.deals, workers
        self._next = 0
        # A chunk's log is held in memory, and one long match can be a lot of log.
        self._least = 1 if job.logged else -(-LANES // len(job.lineup.seatings))
        self._size = self._least * (32 if job.lineup.compiled and job.unit == "hand" else 1)

    @property
    def has_more(self) -> bool:
        return self._next < self._deals

    def __iter__(self) -> Iterator[range]:
        while self.has_more:
            # Chunks shrink towards the end, so that the workers finish together.
            share = max((self._deals - self._next) // self._workers, self._size // 8, self._least)
            deals = range(self._next, min(self._next + min(self._size, share), self._deals))
            self._next = deals.stop
            yield deals

    def learn_from(self, chunk: Chunk) -> None:
        growth = min(CHUNK_SECONDS / max(chunk.seconds, 1e-6), 16)
        self._size = max(self._least, round(len(chunk.deals) * growth))


def play(
    job: Job, workers: int, log: BinaryIO | None = None, progress: Progress | None = None
) -> Totals:
    """Play every deal, or as many whole chunks as are done when Ctrl-C is pressed."""
    counts, chunker, done = Counts(job.tallies, job.deals), Chunker(job, workers), 0
    chunks, sample = _in_order(job, chunker, workers), []
    try:
        for chunk in chunks:
            if isinstance(chunk, StrategyFault):
                raise chunk
            with _uninterrupted():
                counts.rows[counts.batches(chunk.deals)] += chunk.counts
                if log:
                    log.write(chunk.log)
                sample += [chunk.sample] if chunk.sample.size else []
                done = chunk.deals.stop
            chunker.learn_from(chunk)
            if progress:
                progress(done, job.deals)
    except BaseException as error:
        # Told of the error, joblib stops its workers. Merely dropped, it would warn.
        with suppress(type(error)):
            chunks.throw(error)
        if not (done and isinstance(error, KeyboardInterrupt)):
            raise
    return Totals(done, counts.by_name(done), Columns(job.game.layout, np.hstack(sample)))


def _in_order(
    job: Job, chunker: Chunker, workers: int
) -> Generator[Chunk | StrategyFault, None, None]:
    # Compiled code runs without the interpreter's lock, so threads serve, and start at once.
    prefer = "threads" if job.lineup.compiled else "processes"
    # joblib never waits for its reader, so waves bound what can pile up behind a slow disk.
    wave = workers * (4 if job.logged else 256)
    pool = joblib.Parallel(workers, prefer=prefer, return_as="generator", batch_size=1)
    try:
        with pool:
            while chunker.has_more:
                yield from pool(joblib.delayed(play_chunk)(job, x) for x in islice(chunker, wave))
    finally:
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
