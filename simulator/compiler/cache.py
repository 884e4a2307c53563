"""Machine code kept between runs. An entry that is damaged, or cannot be written, is a miss."""

import hashlib
import os
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

CHECKSUM_BYTES = 32


def _path(key: str) -> Path:
    folder = os.environ.get("SIMULATE_CACHE") or platformdirs.user_cache_dir("simulate")
    return Path(folder, "kernels", key)


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


def read(key: str) -> bytes | None:
    try:
        entry = _path(key).read_bytes()
    except OSError:
        return None
    checksum, code = entry[:CHECKSUM_BYTES], entry[CHECKSUM_BYTES:]
    return code if checksum == _checksum(key, code) else None


def write(key: str, code: bytes) -> None:
    path = _path(key)
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(key, code) + code)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
