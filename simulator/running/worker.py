"""Turns a job into a program, and plays chunks of its deals."""

import threading
import time
from contextlib import nullcontext
from typing import NamedTuple

from simulator.compiler.lanes import Words
from simulator.compiler.program import Kernels, Program
from simulator.engine.queue import Queue
from simulator.errors import StrategyFault
from simulator.running import log
from simulator.running.job import Job
from simulator.running.recorder import Recorder, sample_of
from simulator.running.tally import Counts

# A thread keeps this many workers. One for every job of a large study would fill the memory.
MOST_CACHED_WORKERS = 128

_this_thread = threading.local()
_interpreter = threading.RLock()  # An uncompiled strategy need not be safe for threads.


class Chunk(NamedTuple):
    deals: range
    counts: Words  # These are the rows of only the batches that the deals are in.
    sample: Words
    log: bytes
    seconds: float


class Worker:
    """A worker plays chunks of one job. Making one compiles whatever is not cached."""

    def __init__(self, job: Job, kernels: Kernels | None = None) -> None:
        self.job = job
        self._queue = Queue(job.lineup.seatings)
        self._counts = Counts(job.tallies, job.deals, job.batches)
        self._recorder = Recorder(job.game.layout, everything=job.logged)
        steps = [
            self._queue.refill(),
            *job.hand_steps(self._counts.steps_after),
            *self._counts.steps(),
            self._recorder.step.when(job.logged or job.sampled),
        ]
        self._program = Program(job.game.layout, steps, self._queue.progress, kernels)

    def play(self, deals: range) -> Chunk:
        started = time.perf_counter()
        rows = self._counts.restart(deals)
        self._queue.load(deals, self._program.block)  # type: ignore[arg-type]
        run(self._program, self.job)
        hands = self._recorder.take()
        lines = log.lines(self.job, hands) if self.job.logged else b""
        return Chunk(deals, rows.copy(), sample_of(hands), lines, time.perf_counter() - started)


def run(program: Program, job: Job) -> None:
    """Run a program. An uncompiled strategy stays on this thread, where a debugger expects it."""
    if job.lineup.compiled and threading.current_thread() is threading.main_thread():
        program.run_interruptibly()
    else:
        program.run()


def forget_workers() -> None:
    vars(_this_thread).clear()


def play_chunk(run: object, number: int, job: Job, deals: range) -> Chunk | StrategyFault:
    """Play some deals. A fault is returned, not raised, so that the earliest is reported."""
    if getattr(_this_thread, "run", None) != run:
        _this_thread.run, _this_thread.workers, _this_thread.kernels = run, {}, {}
    workers: dict[int, Worker] = _this_thread.workers
    worker = workers.get(number) or Worker(job, _this_thread.kernels)
    if number < MOST_CACHED_WORKERS:
        workers[number] = worker
    try:
        with nullcontext() if job.lineup.compiled else _interpreter:
            return worker.play(deals)
    except StrategyFault as fault:
        return fault
