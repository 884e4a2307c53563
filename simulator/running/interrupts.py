"""Handles the signals that ask a run to end: from Ctrl-C, `kill` or a terminal that has closed."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def all_as_ctrl_c() -> AbstractContextManager[None]:
    """Make each stop signal raise KeyboardInterrupt, unless it is ignored, as under `nohup`."""
    fatal = [each for each in STOP_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    return _handling(fatal, signal.default_int_handler)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Delay stop signals until the block ends, so that a chunk counts whole or not at all."""
    held: list[int] = []
    with _handling(STOP_SIGNALS, lambda number, _: held.append(number)):
        yield
    for number in held:
        signal.raise_signal(number)


def follow_parent() -> None:
    """Make this worker process leave Ctrl-C to its parent, and exit when its parent does."""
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
        # Only the main thread gets signals.
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                undo.callback(signal.signal, number, signal.signal(number, handler))
        yield
