"""Turns a job into a program, and plays chunks of its deals."""

import threading
import time
from typing import NamedTuple

from simulator.compiler.lanes import Words
from simulator.compiler.program import Program
from simulator.engine.queue import Queue
from simulator.errors import StrategyFault
from simulator.running import log
from simulator.running.job import Job
from simulator.running.recorder import Recorder, sample_of
from simulator.running.tally import Counts

_this_thread = threading.local()


class Chunk(NamedTuple):
    deals: range
    counts: Words  # The rows of the batches that these deals are in.
    sample: Words
    log: bytes
    seconds: float


class Worker:
    """Making one compiles whatever is not cached."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._queue = Queue(job.lineup.seatings)
        self._counts = Counts(job.tallies, job.deals)
        self._recorder = Recorder(job.game.layout, everything=job.logged)
        steps = [
            self._queue.refill(),
            *job.hand_steps(),
            *self._counts.steps(),
            self._recorder.step,
        ]
        self._program = Program(job.game.layout, steps, remaining=self._queue.state)

    def play(self, deals: range) -> Chunk:
        started = time.perf_counter()
        rows = self._counts.restart(deals)
        self._queue.load(deals, self._program.block)  # type: ignore[arg-type]
        run(self._program, self.job)
        hands = self._recorder.take()
        lines = log.lines(self.job, hands) if self.job.logged else b""
        return Chunk(deals, rows.copy(), sample_of(hands), lines, time.perf_counter() - started)


def run(program: Program, job: Job) -> None:
    """An uncompiled strategy stays on the caller's thread, where a debugger expects it."""
    if job.lineup.compiled and threading.current_thread() is threading.main_thread():
        program.run_aside()
    else:
        program.run()


def worker_for(job: Job) -> Worker:
    """This thread's worker, which is kept from one chunk to the next."""
    worker: Worker | None = getattr(_this_thread, "worker", None)
    if worker is None or worker.job.token != job.token:
        worker = _this_thread.worker = Worker(job)
    return worker


def play_chunk(job: Job, deals: range) -> Chunk | StrategyFault:
    """A fault is returned, so that it arrives in order and the earliest is the one reported."""
    try:
        return worker_for(job).play(deals)
    except StrategyFault as fault:
        return fault
