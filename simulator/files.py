"""Paths as users give them, and files that are never left half written."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

import platformdirs

from simulator.errors import BadInput

Place = str | os.PathLike[str]


def path_of(given: Place) -> Path:
    """Unlike `Path.expanduser`, this leaves an unknown `~name` alone."""
    return Path(os.path.expanduser(given))  # noqa: PTH111


def cache_folder() -> Path:
    return Path(os.environ.get("SIMULATE_CACHE") or platformdirs.user_cache_dir("simulate"))


@cache
def code_digest() -> str:
    """Of this package's source, which tells apart even two builds of one version."""
    sources = (path.read_text("utf-8") for path in Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256("".join(sorted(sources)).encode()).hexdigest()


@contextmanager
def drafting(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name[:50]}.{uuid.uuid4().hex[:8]}.draft")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with drafting(path) as file:
        file.write(data)


@contextmanager
def refusing(action: str) -> Iterator[None]:
    """A place that cannot be written to is bad input, while nothing has been played."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise BadInput(f"{action}: {reason[:1].lower()}{reason[1:]}.") from None
