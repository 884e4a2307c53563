"""Reads users' paths, finds the cache, and writes files so that none is left half written."""

import hashlib
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from simulator.errors import BadInput

Place = str | os.PathLike[str]


def path_of(given: Place) -> Path:
    """Expand `~` in a path. Unlike `Path.expanduser`, this leaves an unknown `~name` alone."""
    return Path(os.path.expanduser(given))  # noqa: PTH111


def cache_folder() -> Path:
    return Path(os.environ.get("SIMULATE_CACHE") or platformdirs.user_cache_dir("simulate"))


@cache
def code_digest() -> str:
    """Hash this package's source, to tell apart even two builds of one version."""
    sources = (path.read_text("utf-8") for path in Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256("".join(sorted(sources)).encode()).hexdigest()


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Give a name to write under until `path` is ready. The draft is deleted if the block fails."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name[:50]}.{uuid.uuid4().hex[:8]}.draft")
    try:
        yield draft
    except BaseException as error:
        if isinstance(error, OSError) and error.filename in (None, str(draft)):
            error.filename = str(path)
        with suppress(OSError):
            draft.unlink()
        raise


def write_whole(path: Path, data: bytes) -> None:
    """Write a file atomically, so that a reader sees either the old contents or the new."""
    with drafting(path) as draft:
        draft.write_bytes(data)
        draft.replace(path)


@contextmanager
def refusing(action: str) -> Iterator[None]:
    """Turn an OSError into BadInput, for checking a destination before anything is played."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise BadInput(f"{action}: {reason[:1].lower()}{reason[1:]}.") from None
