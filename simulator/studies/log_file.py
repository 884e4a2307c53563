"""Where the log goes. It is whole, or else whatever was there before is left alone."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from rich.filesize import decimal as in_words

from simulator.errors import BadInput
from simulator.files import drafting, refusing
from simulator.running.dispatch import Log

START = b'{"index":'
MOST_BYTES = 100 * 10**9
SAMPLE_BYTES = 1_000_000  # Only play can tell how long a match's log is.


@contextmanager
def open_log(path: Path, deals: int) -> Iterator[Log]:
    file: BinaryIO
    with ExitStack() as stack:
        with refusing(f"Cannot write the log to {path}"):
            _check(path)
            if path.exists() and not path.is_file():  # A pipe.
                file, free = stack.enter_context(path.open("wb")), MOST_BYTES
            else:
                file = stack.enter_context(drafting(path.resolve()))
                free = shutil.disk_usage(path.resolve().parent).free
        written = 0

        def write(lines: bytes, done: int) -> None:
            nonlocal written
            if written < SAMPLE_BYTES <= written + len(lines):
                _check_size((written + len(lines)) * deals // done, free)
            written += file.write(lines)

        yield write


def _check(path: Path) -> None:
    if str(path) == "-":
        raise OSError("name a file")
    if path.is_file():
        with path.open("r+b") as earlier:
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
