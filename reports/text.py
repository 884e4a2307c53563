"""Users' names and labels reach every kind of output, and must stay text in all of them."""

import dataclasses
import re
from typing import Any, TypeVar

T = TypeVar("T")

# Controls but the newline, marks that reverse the text, and what cannot be encoded at all.
_UNPRINTABLE = re.compile(
    "[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(value: T) -> T:
    """The same, but with each such character in any text within it written out, as `\\x1b`."""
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
