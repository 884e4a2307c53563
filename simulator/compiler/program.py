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

    def when(self, wanted: bool) -> "Step":
        """Skip the step unless it is wanted. It is still compiled, so a later run need not wait."""
        return replace(self, wanted=wanted)


def step(function: Callable[..., int | None], *arguments: object) -> Step:
    return Step(function, arguments)


def pause(action: Action) -> Step:
    return Step(None, (), action)


class Program:
    """A program compiles its steps, and runs them on a block of its own."""

    def __init__(
        self,
        layout: type[Lane],
        steps: Iterable[Step],
        remaining: Words,
        kernels: Kernels | None = None,
    ) -> None:
        """`remaining[0]` is the work left: the program goes round until its steps make it 0.

        The programs of one run can share their `kernels`, since no code changes within it.
        """
        self.block = Block(layout)
        self._kernels = {} if kernels is None else kernels
        compiled = [(each, self._kernel(each.function, each.arguments, LANES)) for each in steps]
        self._steps = [each for each, _ in compiled if each.wanted]
        self._words = [self._as_words(each.arguments) for each in self._steps]
        addresses = [kernel for each, kernel in compiled if each.wanted]
        code = np.column_stack([addresses, [words.ctypes.data for words in self._words]])
        self._resume = np.zeros(1, np.int64)
        self._driver_arguments = (code.ravel(), len(code), self._resume, remaining)
        self._driver = Kernel(self._kernel(drive, self._driver_arguments, lanes=1))

    def run(self) -> None:
        self._resume[0] = 0
        words = self._as_words(self._driver_arguments)
        while self._driver(self.block.memory.ctypes.data, words.ctypes.data):
            stopped = self._steps[self._resume[0] - 1]
            if stopped.then is None:
                raise RuntimeError(f"{stopped.function} failed")
            stopped.then(self.block)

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

    def _kernel(self, function: object, arguments: tuple[object, ...], lanes: int) -> int:
        key = function, signature(arguments)
        if function and key not in self._kernels:
            plain = cast(FunctionType, function)
            self._kernels[key] = kernel_address(plain, self.block.layout, arguments, lanes)
        return self._kernels.get(key, 0)

    def _as_words(self, arguments: tuple[object, ...]) -> Words:
        return np.array([word(leaf, self.block) for leaf in leaves(arguments)], np.int64)
