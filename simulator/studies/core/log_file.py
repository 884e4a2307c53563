"""Writes the log. Unless its run finishes, whatever was in its place before is left alone."""

import logging
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rich.filesize import decimal as in_words

from simulator.errors import BadInput
from simulator.files import drafting, refusing
from simulator.running.dispatch import Log
from simulator.studies.core.keeping import check_earlier, keep

START = b'{"index":'
MOST_BYTES = 100 * 10**9
SAMPLE_BYTES = 1_000_000  # Only play can tell how long a match's log is.

logger = logging.getLogger(__name__)


@dataclass
class LogFile:
    write: Log
    path: Path  # Once it is closed, this is where the log really went.
    partial: bool = True


@contextmanager
def open_log(path: Path, deals: int) -> Iterator[LogFile]:
    draft = None
    with ExitStack() as stack:
        with refusing(f"Cannot write the log to {path}"):
            _check(path)
            if path.exists() and not path.is_file():
                send, free = stack.enter_context(_pipe(path)), MOST_BYTES
            else:
                path = path.resolve() if path.is_symlink() else path
                draft = stack.enter_context(drafting(path))
                send = stack.enter_context(draft.open("xb")).write
                free = shutil.disk_usage(path.parent).free
        written = 0

        def write(lines: bytes, done: int) -> None:
            nonlocal written
            if written < SAMPLE_BYTES <= written + len(lines):
                _check_size((written + len(lines)) * deals // done, free)
            send(lines)
            written += len(lines)

        def close() -> None:
            stack.close()
            if draft:
                log.path = keep("log", draft, path, log.partial)

        log = LogFile(write, path)
        try:
            yield log
        except KeyboardInterrupt:
            if written:  # A second Ctrl-C costs the report, but need not cost the log.
                close()
            raise
        close()


@contextmanager
def _pipe(path: Path) -> Iterator[Callable[[bytes], object]]:
    """A pipe's reader may leave early, as `head` does, but the run is still worth finishing."""

    def send(lines: bytes) -> None:
        try:
            if not file.closed:
                file.write(lines)
                file.flush()
        except BrokenPipeError:
            logger.warning("The log's reader has gone, so the rest of the run is not logged.")
            with suppress(BrokenPipeError):
                file.close()

    with path.open("wb") as file:
        yield send


def _check(path: Path) -> None:
    if str(path) == "-":
        raise OSError("name a file")
    if path.is_file():
        if os.path.samestat(path.stat(), os.fstat(1)):
            raise OSError("the output goes there")
        check_earlier(path)
        with path.open("rb") as earlier:
            if earlier.read(len(START)) not in (START, b""):
                raise FileExistsError("it exists, and is not an earlier log")


def _check_size(size: int, free: int) -> None:
    if size > min(MOST_BYTES, free):
        room = "the limit is" if size > MOST_BYTES else "the disk has room for"
        raise BadInput(
            f"The log would take about {in_words(size)}, but {room} "
            f"{in_words(MOST_BYTES if size > MOST_BYTES else free)}. "
            "Log fewer deals: simulate replay can show any deal of a run."
        )
