"""Paths as users give them, and files that are never left half written."""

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
def drafting(path: Path) -> Iterator[Path]:
    """A name to write under until `path` is ready. If the block fails, the draft is deleted."""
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
    with drafting(path) as draft:
        draft.write_bytes(data)
        draft.replace(path)


@contextmanager
def refusing(action: str) -> Iterator[None]:
    """A place that cannot be written to is bad input, while nothing has been played."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        raise BadInput(f"{action}: {reason[:1].lower()}{reason[1:]}.") from None
