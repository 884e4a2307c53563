"""The cache of trained experts, and the training of those that it lacks."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

from simulator.compiler.fingerprint import fingerprint
from simulator.errors import BadInput
from simulator.files import cache_folder, code_digest
from simulator.learning import weights
from simulator.learning.training import Training, TrainingSpec
from simulator.learning.weights import Expert, rules_of
from simulator.running.executor import Executor

POLL_SECONDS = 0.1  # Between looks at the progress, and at the order to stop.

Keep = Callable[[TrainingSpec, Expert], None]


def place_of(spec: TrainingSpec) -> Path:
    rules, start = rules_of(spec.game_name, spec.options), spec.start and spec.start.digest
    own_rules = [each.digest for each in spec.options.own_rules.values()]
    key = fingerprint(code_digest(), rules, own_rules, spec.hands, spec.seed, start)
    return cache_folder() / "experts" / f"{spec.game_name}-{key[:32]}.npz"


def untrained(specs: Sequence[TrainingSpec]) -> list[TrainingSpec]:
    return _look_up(specs)[1]


def _look_up(specs: Sequence[TrainingSpec]) -> tuple[dict[Path, Expert], list[TrainingSpec]]:
    """Load the cached experts, and list the specs of the rest. Equivalent specs share one."""
    found, wanted = {}, []
    for place, spec in {place_of(each): each for each in specs}.items():
        try:
            found[place] = weights.load(place)
        except BadInput:  # A damaged entry is a miss too.
            wanted.append(spec)
    return found, wanted


def obtain(specs: Sequence[TrainingSpec], executor: Executor) -> list[Expert]:
    """Read experts from the cache, or train them side by side and cache each as it finishes."""
    found, wanted = _look_up(specs)

    def keep(spec: TrainingSpec, expert: Expert) -> None:
        place = place_of(spec)
        found[place] = expert
        with suppress(OSError):
            expert.save(place)

    # One training alone goes faster on this machine's cores than on one thread of a worker.
    (_train_on_cluster if executor.cluster and len(wanted) > 1 else _train_here)(
        wanted, executor, keep
    )
    return [found[place_of(each)] for each in specs]


def _train(
    spec: TrainingSpec, workers: int, stop: Any, report: Callable[[int], None] = lambda _: None
) -> Expert | None:
    """Train an expert, or give None if the event `stop` is set first."""
    training, due = Training(spec, workers), 0.0
    for hands in training:
        if time.monotonic() > due:
            if stop.is_set():
                return None
            report(min(hands, spec.hands))
            due = time.monotonic() + POLL_SECONDS
    return training.expert


def _train_here(wanted: list[TrainingSpec], executor: Executor, keep: Keep) -> None:
    done, total, stop = [0] * len(wanted), sum(each.hands for each in wanted), threading.Event()

    def train(number: int, spec: TrainingSpec) -> None:
        # Whole trainings share the cores better than their steps do, until the last few.
        last_few = len(wanted) % executor.workers
        workers = 1 if number < len(wanted) - last_few else executor.workers // last_few
        if expert := _train(spec, workers, stop, partial(done.__setitem__, number)):
            done[number] = spec.hands
            keep(spec, expert)

    with ThreadPool(executor.workers) as pool:
        try:
            tasks = [pool.apply_async(train, each) for each in enumerate(wanted)]
            while tasks:
                tasks[0].wait(POLL_SECONDS)
                executor.report("Training", sum(done), total)
                for task in [task for task in tasks if task.ready()]:
                    task.get()
                    tasks.remove(task)
        finally:
            stop.set()


def _train_on_cluster(wanted: list[TrainingSpec], executor: Executor, keep: Keep) -> None:
    assert executor.cluster
    done, total = 0, sum(each.hands for each in wanted)
    tasks = [partial(_numbered, number, spec) for number, spec in enumerate(wanted)]
    with (
        executor.cluster.pool(tasks, in_order=False) as pool,
        executor.cluster.order_to_stop() as stop,
    ):
        for number, expert in pool((number, stop) for number in range(len(wanted))):
            keep(wanted[number], expert)
            done += wanted[number].hands
            executor.report("Training", done, total)


def _numbered(number: int, spec: TrainingSpec, stop: Any) -> tuple[int, Expert | None]:
    return number, _train(spec, 1, stop)
