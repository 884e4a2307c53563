"""Ctrl-C, and the polite request to end that `kill` and `timeout` send."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


def ignore_ctrl_c() -> None:
    """For a worker process: a terminal sends it to all, but it is for the parent to stop them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def handling(number: int, handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Only the main thread gets signals, so elsewhere this does nothing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold both back until the end of the block, so that a chunk counts whole or not at all."""
    held: list[int] = []

    def hold(number: int, _: object) -> None:
        held.append(number)

    with handling(signal.SIGINT, hold), handling(signal.SIGTERM, hold):
        yield
    if held:
        signal.raise_signal(held[0])
