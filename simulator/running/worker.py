"""Turns a job into a program, and plays chunks of its deals."""

import threading
import time
from typing import NamedTuple

from simulator.compiler.lanes import Words
from simulator.compiler.program import Program, pause
from simulator.engine.queue import Queue
from simulator.players.asking import Asker
from simulator.running.job import Job
from simulator.running.log import Recorder
from simulator.running.tally import Counts

_this_thread = threading.local()


class Chunk(NamedTuple):
    deals: range
    counts: Words  # The rows of the batches that these deals are in.
    log: bytes
    seconds: float


class Worker:
    """Making one compiles whatever is not cached."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._queue = Queue(job.lineup.seatings)
        self._counts = Counts(job.tallies, job.deals)
        self._recorder = Recorder(job)
        steps = [
            self._queue.refill(),
            *job.game.hand(job.options, job.unit, job.seed, Asker(job.lineup)),
            *self._counts.steps(),
            pause(self._recorder.keep).when(job.logged),
        ]
        self._program = Program(job.game.layout, steps, remaining=self._queue.state)

    def play(self, deals: range) -> Chunk:
        started = time.perf_counter()
        rows = self._counts.restart(deals)
        self._queue.load(deals, self._program.block)  # type: ignore[arg-type]
        self._program.run()
        log = self._recorder.take_lines() if self.job.logged else b""
        return Chunk(deals, rows.copy(), log, time.perf_counter() - started)


def worker_for(job: Job) -> Worker:
    """This thread's worker, which is kept from one chunk to the next."""
    worker: Worker | None = getattr(_this_thread, "worker", None)
    if worker is None or worker.job.token != job.token:
        worker = _this_thread.worker = Worker(job)
    return worker


def play_chunk(job: Job, deals: range) -> Chunk:
    return worker_for(job).play(deals)
