"""Giving a log or a weights file its name, without losing either it or an earlier one."""

import os
from contextlib import suppress
from pathlib import Path

from simulator.reports import beside


def check_earlier(file: Path) -> None:
    """Raise OSError if the file cannot be examined, or its owner has protected it."""
    if not os.access(file, os.W_OK):
        raise PermissionError("it is read-only")
    try:
        file.open("rb").close()
    except PermissionError:
        raise PermissionError(
            "it cannot be read. If another program has it open, close it"
        ) from None


def keep(what: str, draft: Path, wanted: Path, partial: bool) -> Path:
    """Rename the draft and return its new path, which is beside `wanted` if that must stay.

    Partial work never replaces anything, and on Windows nothing can replace a file that is open.
    """
    partial = partial and wanted.exists() and wanted.stat().st_size > 0
    if not partial:
        with suppress(OSError):
            return draft.replace(wanted)
    actual = _move_beside(draft, wanted, partial)
    beside.announce(what, wanted, actual, partial)
    return actual


def _move_beside(draft: Path, wanted: Path, partial: bool) -> Path:
    """If another program has the draft itself open, it stays under the name that it has."""
    with suppress(OSError):
        free = beside.new_file(wanted, partial)
        try:
            return draft.replace(free)
        except OSError:
            free.unlink()
    return draft
