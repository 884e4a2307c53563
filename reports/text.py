"""Escapes unprintable characters, so that users' names and labels stay text in every output."""

import dataclasses
import re
from typing import Any

# This matches controls other than the newline, marks that reverse text, and unencodable characters.
_UNPRINTABLE = re.compile(
    "[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable[T](value: T) -> T:
    """Copy a value, with each unprintable character in any of its texts escaped, as in `\\x1b`."""
    written: Any
    match value:
        case str():
            written = _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], value)
        case float() | int() | None:
            written = value
        case dict():
            written = {printable(key): printable(item) for key, item in value.items()}
        case list() | tuple():
            written = getattr(value, "_make", type(value))(map(printable, value))
        case _ if dataclasses.is_dataclass(value) and not isinstance(value, type):
            written = dataclasses.replace(value, **printable(vars(value)))
        case _:
            written = value
    return written  # type: ignore[no-any-return]
