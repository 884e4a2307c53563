"""Ctrl-C, and the other polite requests to end: from `kill`, or a terminal that has closed."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

REQUESTS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def all_as_ctrl_c() -> AbstractContextManager[None]:
    """Apart from any that we were told to ignore, as by `nohup`."""
    fatal = [each for each in REQUESTS if signal.getsignal(each) == signal.SIG_DFL]
    return _handling(fatal, signal.default_int_handler)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold them back until the end of the block, so that a chunk counts whole or not at all."""
    held: list[int] = []
    with _handling(REQUESTS, lambda number, _: held.append(number)):
        yield
    for number in held:
        signal.raise_signal(number)


def follow_parent() -> None:
    """For a worker process: it is for the parent to stop it, and it must not outlive the parent."""
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        # joblib gives a worker a handle on its parent only on Windows, where getppid never changes.
        if parent.sentinel is not None:
            parent.join()
        else:
            while os.getppid() == parent.pid:
                time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _handling(numbers: Iterable[int], handler: Callable[[int, Any], object]) -> Iterator[None]:
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # No other gets signals.
            for number in numbers:
                undo.callback(signal.signal, number, signal.signal(number, handler))
        yield
