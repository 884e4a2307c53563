"""Paths as users give them, and files that are never left half written."""

import os
import uuid
from pathlib import Path

import platformdirs

Place = str | os.PathLike[str]


def path_of(given: Place) -> Path:
    """Unlike `Path.expanduser`, this leaves an unknown `~name` alone."""
    return Path(os.path.expanduser(given))  # noqa: PTH111


def cache_folder() -> Path:
    return Path(os.environ.get("SIMULATE_CACHE") or platformdirs.user_cache_dir("simulate"))


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
