"""A program is a list of steps, each applied to every lane of a block before the next begins."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any, cast

import numpy as np

from simulator.compiler.arguments import leaves, signature, word
from simulator.compiler.driver import Kernel, drive
from simulator.compiler.kernels import kernel_address
from simulator.compiler.lanes import LANES, Block, Lane, Words

Action = Callable[[Block[Any]], None]
# Kernels' addresses are remembered, since finding one means reading all the code behind it.
Kernels = dict[object, int]


@dataclass(frozen=True)
class Step:
    """A step calls `function(lane, *arguments)` on every lane, as compiled code.

    If it returns something other than 0 on any lane, the program stops, runs `then` in Python,
    and resumes. With no function it always stops. A `Lane` class among the arguments stands for
    scratch space of that layout.
    """

    function: Callable[..., int | None] | None
    arguments: tuple[object, ...] = ()
    then: Action | None = None
    wanted: bool = True

    def when(self, wanted: bool) -> Step:
        """Skip the step unless it is wanted. It is still compiled, so a later run need not wait."""
        return replace(self, wanted=wanted)


def step(function: Callable[..., int | None], *arguments: object) -> Step:
    return Step(function, arguments)


def pause(action: Action) -> Step:
    return Step(None, (), action)


class Routines:
    """Compiles steps, binds them to one block, and strings them together in any order."""

    def __init__(self, layout: type[Lane], kernels: Kernels | None = None) -> None:
        """Everything in one run can share its `kernels`, since no code changes within it."""
        self.block = Block(layout)
        self._kernels = {} if kernels is None else kernels
        self._bound: dict[int, tuple[Step, int, Words]] = {}

    def of(self, steps: Iterable[Step], remaining: Words | None = None) -> Callable[[], None]:
        """Make a function that runs the steps once, or repeatedly until `remaining[0]` is 0."""
        bound = [each for each in map(self._bind, steps) if each[0].wanted]
        # The driver finishes a round that is under way, so a single round starts after a blank.
        first = 1 if remaining is None else 0
        code = [(0, 0)] * first + [(kernel, words.ctypes.data) for _, kernel, words in bound]
        resume = np.zeros(1, np.int64)
        arguments = (
            np.array(code, np.int64).ravel(),
            len(code),
            resume,
            np.zeros(1, np.int64) if remaining is None else remaining,
        )
        driver = Kernel(self._kernel(drive, arguments, lanes=1))
        _, _, words = self._bind(Step(None, arguments))
        addresses = self.block.memory.ctypes.data, words.ctypes.data

        def run() -> None:
            resume[0] = first
            while driver(*addresses):
                stopped = bound[resume[0] - 1 - first][0]
                if stopped.then is None:
                    raise RuntimeError(f"{stopped.function} failed")
                stopped.then(self.block)

        return run

    def _bind(self, step: Step) -> tuple[Step, int, Words]:
        """Return the step with its kernel and its arguments, which must stay in memory."""
        if id(step) not in self._bound:
            words = np.array([word(leaf, self.block) for leaf in leaves(step.arguments)], np.int64)
            self._bound[id(step)] = step, self._kernel(step.function, step.arguments, LANES), words
        return self._bound[id(step)]

    def _kernel(self, function: object, arguments: tuple[object, ...], lanes: int) -> int:
        key = function, signature(arguments)
        if function and key not in self._kernels:
            plain = cast(FunctionType, function)
            self._kernels[key] = kernel_address(plain, self.block.layout, arguments, lanes)
        return self._kernels.get(key, 0)


class Program:
    """A program compiles its steps, and runs them on a block of its own."""

    def __init__(
        self,
        layout: type[Lane],
        steps: Iterable[Step],
        remaining: Words,
        kernels: Kernels | None = None,
    ) -> None:
        """`remaining[0]` is the work left: the program goes round until its steps make it 0."""
        routines = Routines(layout, kernels)
        self.block, self._run = routines.block, routines.of(steps, remaining)

    def run(self) -> None:
        self._run()

    def run_interruptibly(self) -> None:
        """Run on another thread, since compiled code never notices Ctrl-C and may loop for ever."""
        outcome: Future[None] = Future()

        def run() -> None:
            try:
                self.run()
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        while not wait([outcome], timeout=0.1).done:  # On Windows a wait cannot be interrupted.
            pass
        outcome.result()
