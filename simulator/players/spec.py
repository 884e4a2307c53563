"""Reads and writes a SPEC, the text that names a strategy: `[FILE.py:]NAME[:KEY=VALUE,...]`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from simulator.errors import BadInput
from simulator.spelling import plain_signs

MOST_CHARACTERS = 2000  # This also bounds the nesting.
MOST_CHOICES = 100

# A file's name may hold colons, as on Windows, but no `=` comes between a colon and its end.
_SPEC = re.compile(
    r"(?:(?P<file>(?:(?!:\s*\w+\s*=).)+?\.py):)?\s*(?P<name>\w+)\s*(?::(?P<settings>.*))?",
    re.IGNORECASE | re.DOTALL,
)
_SIGN = r"[-+\N{MINUS SIGN}\N{EN DASH}]?"
_RANGE = rf"{_SIGN}\d[\d.]*?\s*\.\.\s*{_SIGN}\d[\d.]*"
_LIST_OR_RANGE = re.compile(rf"(?P<key>\w+)\s*=\s*(?P<first>\[|{_RANGE}(?=\s*(?:[,)\]]|$)))")


class Choice(NamedTuple):
    """A choice is one of the SPECs that a SPEC with lists or ranges stands for."""

    text: str
    values: tuple[tuple[str, str], ...]  # Each key that had a list is paired with its chosen value.


class Spec(NamedTuple):
    file: str | None
    name: str
    settings: dict[str, str]


def parse(text: str) -> Spec:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(
            f"A strategy's description can be at most {MOST_CHARACTERS} characters long."
        )
    if _LIST_OR_RANGE.search(text):
        raise BadInput(
            f"{text!r} has a list or range, which only --strategy in a plain run or a tournament "
            "can take. Name one value."
        )
    match = _SPEC.fullmatch(unbracket(text))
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
        if key in settings:
            raise BadInput(f"The strategy {text!r} sets {key} twice.")
        settings[key] = value
    return Spec(match["file"], match["name"], settings)


def expand(text: str) -> list[Choice]:
    """List every SPEC that the text's lists and ranges stand for. The first list varies fastest."""
    found = _LIST_OR_RANGE.search(text) if len(text) <= MOST_CHARACTERS else None
    if not found:
        return [Choice(text, ())]
    start, stop = found.start("first"), found.end()
    if found["first"] == "[":
        depths = accumulate((x == "[") - (x == "]") for x in text[start:])
        stop = start + 1 + next((n for n, depth in enumerate(depths) if depth == 0), len(text))
        items = list(_items(text[start + 1 : stop - 1], text)) if stop <= len(text) else []
    else:
        items = [text[start:stop]]
    values = [value for item in items for value in _values(item.strip(), text)]
    if not values:
        raise BadInput(f"Cannot read the list in the strategy {text!r}. Write one as until=[2,4].")
    for value in (value for value, times in Counter(values).items() if times > 1):
        raise BadInput(f"The list in the strategy {text!r} has {value} twice.")
    endings = expand(text[stop:])
    if len(values) * len(endings) > MOST_CHOICES:
        raise _too_many(text)
    return [
        Choice(f"{text[:start]}{value}{ending.text}", ((found["key"], value), *ending.values))
        for ending in endings
        for value in values
    ]


def _values(item: str, whole: str) -> list[str]:
    if re.fullmatch(rf"{_SIGN}[\d.]+|{_RANGE}", item):  # Other items may be paths.
        item = plain_signs(item)
    if not re.fullmatch(_RANGE, item):
        return [each.text for each in expand(item)]
    try:
        first, last = map(int, item.split(".."))
    except ValueError:
        message = f"The range {item} must be of whole numbers. For others write a list: [0.5,1]."
        raise BadInput(message) from None
    if abs(last - first) >= MOST_CHOICES:
        raise _too_many(whole)
    return [str(number) for number in range(min(first, last), max(first, last) + 1)]


def _too_many(text: str) -> BadInput:
    return BadInput(f"The lists and ranges in {text!r} make over {MOST_CHOICES} strategies.")


def write(name: str, settings: dict[str, object]) -> str:
    def word(value: object) -> str:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return f"({text})" if "=" in text and text == unbracket(text) else text

    items = ",".join(f"{key}={word(value)}" for key, value in settings.items())
    return f"{name}:{items}" if items else name


def unbracket(text: str) -> str:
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
