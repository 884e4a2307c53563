"""Finds a name beside earlier work, for new work that must not or cannot replace it."""

import itertools
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .text import printable

logger = logging.getLogger(__name__)


def new_file(earlier: Path, partial: bool) -> Path:
    """Create an empty file under an unused name, such as log-partial.jsonl or log-new-2.jsonl."""
    return _create(earlier, earlier.suffix, partial, lambda file: file.touch(exist_ok=False))


def new_folder(earlier: Path, partial: bool) -> Path:
    """Create an empty folder under an unused name, such as report-partial or report-new-2."""
    return _create(earlier, "", partial, Path.mkdir)


def announce(what: str, earlier: Path, actual: Path, partial: bool) -> None:
    """Tell the user where their work went instead, and why."""
    if partial:
        message = f"Saved the partial {what} as {actual}, to keep the earlier {what} in {earlier}."
    else:
        message = f"Saved the new {what} as {actual}, since {earlier} could not be replaced. "
        message += "Another program may have it open."
    logger.warning(printable(message))


def _create(earlier: Path, suffix: str, partial: bool, create: Callable[[Path], None]) -> Path:
    """Take the first free name. `create` fails on a taken one, so two runs never share a name."""
    tag = "-partial" if partial else "-new"
    stem = earlier.name.removesuffix(suffix).removesuffix(tag) + tag
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
    while True:
        with suppress(FileExistsError):
            create(place := earlier.with_name(next(names)))
            return place
