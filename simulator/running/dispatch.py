"""Splits jobs into chunks of deals, sends them to the workers, and adds up the results in order."""

import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from simulator.compiler.lanes import LANES, Columns, Words
from simulator.errors import StrategyFault
from simulator.running.executor import Executor
from simulator.running.forecast import Forecast
from simulator.running.interrupts import uninterrupted
from simulator.running.job import Job
from simulator.running.tally import Counts
from simulator.running.worker import Chunk, forget_workers, play_chunk

CHUNK_SECONDS = 0.1  # This is long enough to hide the overhead, and short enough to interrupt.
CLUSTER_FACTOR = 5  # A cluster's chunks are longer, since one scheduler handles them all.
CHUNK_LOG_BYTES, LOGS_IN_FLIGHT = 2_000_000, 32

# A log's writer is given some lines, and the number of deals that are then done.
Log = Callable[[bytes, int], None]


class Totals(NamedTuple):
    deals: int  # After an interrupt, this is fewer than the job asked for.
    counts: dict[str, Words]
    sample: Columns[Any]  # These few finished hands are the same however the work is split.


class Chunker:
    """Sizes each round of chunks from the speed of the last. No result depends on the sizes."""

    def __init__(self, jobs: Sequence[Job], executor: Executor) -> None:
        self._deals, self._next = jobs[0].deals, 0
        self._seconds = CHUNK_SECONDS * (CLUSTER_FACTOR if executor.cluster else 1)
        workers = executor.size
        # A pool gets a wave of chunks at a time, which bounds what piles up behind a slow disk.
        self._chunks_per_wave = LOGS_IN_FLIGHT if jobs[0].logged else 256 * workers
        self._workers_per_job = -(-workers // len(jobs))
        # A chunk's log is held in memory, and one long match can be a lot of log.
        self._smallest_size = 1 if jobs[0].logged else -(-LANES // len(jobs[0].lineup.seatings))
        searches = any(job.lineup.needs_history for job in jobs)
        if searches:  # Search fills a block for each decision, so few lanes need be live.
            self._smallest_size = -(-self._smallest_size // (8 if jobs[0].unit == "hand" else 32))
        quick = not searches and all(job.lineup.compiled and job.unit == "hand" for job in jobs)
        self._size = self._smallest_size * (32 if quick else 1)

    @property
    def has_more(self) -> bool:
        return self._next < self._deals

    def wave(self) -> Iterator[range]:
        return islice(self._chunks(), self._chunks_per_wave)

    def _chunks(self) -> Iterator[range]:
        while self.has_more:
            # Chunks shrink towards the end, so that the workers finish together.
            even_share = (self._deals - self._next) // self._workers_per_job
            share = max(even_share, self._size // 8, self._smallest_size)
            deals = range(self._next, min(self._next + min(self._size, share), self._deals))
            self._next = deals.stop
            yield deals

    def resize_after(self, chunks: list[Chunk]) -> None:
        seconds = max(*(chunk.seconds for chunk in chunks), 1e-6)
        growth = min(self._seconds / seconds, CHUNK_LOG_BYTES / (len(chunks[0].log) or 1), 16)
        self._size = max(self._smallest_size, round(len(chunks[0].deals) * growth))


def play(jobs: Sequence[Job], executor: Executor, log: Log | None = None) -> list[Totals]:
    """Play jobs of one size side by side, so that after Ctrl-C all have played the same deals."""
    counts = [Counts(job.tallies, job.deals, job.batches) for job in jobs]
    samples = [[np.zeros((job.game.layout.width, 0), np.int64)] for job in jobs]
    chunker, forecast, done = Chunker(jobs, executor), Forecast(), 0
    chunks, this_round = _played_chunks(jobs, chunker, executor), []
    try:
        for arrived in chunks:
            if isinstance(arrived, StrategyFault):
                raise arrived
            this_round.append(arrived)
            if len(this_round) < len(jobs):
                continue
            with uninterrupted():
                for chunk, tallies, sample in zip(this_round, counts, samples, strict=True):
                    tallies.add(chunk.deals, chunk.counts)
                    sample += [chunk.sample] if chunk.sample.size else []
                    if log:
                        log(chunk.log, chunk.deals.stop)
                done = arrived.deals.stop
            chunker.resize_after(this_round)
            this_round.clear()
            executor.report("Playing", done, jobs[0].deals)
            forecast.update(done / jobs[0].deals)
    except BaseException as error:
        # The error makes the pool stop its workers. If we only dropped it, joblib would warn.
        with suppress(type(error)):
            chunks.throw(error)
        if not (done and isinstance(error, KeyboardInterrupt)):
            raise
    return [
        Totals(done, tallies.by_name(done), Columns(job.game.layout, np.hstack(sample)))
        for job, tallies, sample in zip(jobs, counts, samples, strict=True)
    ]


def _played_chunks(
    jobs: Sequence[Job], chunker: Chunker, executor: Executor
) -> Generator[Chunk | StrategyFault]:
    run, compiled = uuid.uuid4(), all(job.lineup.compiled for job in jobs)
    tasks = [partial(play_chunk, run, number, job) for number, job in enumerate(jobs)]
    try:
        with executor.pool(tasks, compiled) as pool:
            while chunker.has_more:
                yield from pool((n, deals) for deals in chunker.wave() for n in range(len(jobs)))
    finally:
        forget_workers()
