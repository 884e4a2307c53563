"""A SPEC names a strategy: `[FILE.py:]NAME[:KEY=VALUE,...]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simulator.errors import BadInput

LONGEST = 2000  # Characters. It also bounds the nesting.

# A file's name may hold colons, as on Windows, but no `=` comes between a colon and its end.
_SPEC = re.compile(
    r"(?:(?P<file>(?:(?!:\s*\w+\s*=).)+?\.py):)?\s*(?P<name>\w+)\s*(?::(?P<settings>.*))?",
    re.IGNORECASE | re.DOTALL,
)


class Spec(NamedTuple):
    file: str | None
    name: str
    settings: dict[str, str]


def parse(text: str) -> Spec:
    if len(text) > LONGEST:
        raise BadInput(f"A strategy's description can be at most {LONGEST} characters long.")
    match = _SPEC.fullmatch(_unbracket(text))
    if not match:
        raise BadInput(
            f"Cannot read the strategy {text!r}. Write NAME, NAME:KEY=VALUE or FILE.py:NAME, "
            "as in kirby:until=4."
        )
    settings: dict[str, str] = {}
    for item in _items(match["settings"] or "", text):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not (key and equals and value):
            raise BadInput(f"Cannot read {item!r} in the strategy {text!r}. Write KEY=VALUE.")
        if key.lower() in settings:
            raise BadInput(f"The strategy {text!r} sets {key.lower()} twice.")
        settings[key.lower()] = value
    return Spec(match["file"], match["name"].lower(), settings)


def write(name: str, settings: dict[str, object]) -> str:
    def word(value: object) -> str:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return f"({text})" if "=" in text else text

    items = ",".join(f"{key}={word(value)}" for key, value in settings.items())
    return f"{name}:{items}" if items else name


def _unbracket(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if text.startswith("(") and text.endswith(")") else text


def _items(settings: str, whole: str) -> Iterator[str]:
    """Split at the commas that are outside brackets."""
    depth, start = 0, 0
    for place, character in enumerate(settings + ","):
        depth += (character in "([") - (character in ")]")
        if character == "," and depth == 0:
            if settings[start:place].strip():
                yield settings[start:place]
            start = place + 1
    if depth:
        raise BadInput(f"The brackets in the strategy {whole!r} do not match.")
