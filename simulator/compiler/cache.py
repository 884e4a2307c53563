"""Keeps machine code between runs. An entry that is damaged, or cannot be written, is a miss."""

import hashlib
from contextlib import suppress
from pathlib import Path

from simulator.files import cache_folder, write_whole

CHECKSUM_BYTES = 32


def _path(key: str) -> Path:
    return cache_folder() / "kernels" / key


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
    with suppress(OSError):
        write_whole(_path(key), _checksum(key, code) + code)
