"""Paths as users give them."""

import os
from pathlib import Path

Place = str | os.PathLike[str]


def path_of(given: Place) -> Path:
    """Unlike `Path.expanduser`, this leaves an unknown `~name` alone."""
    return Path(os.path.expanduser(given))  # noqa: PTH111
