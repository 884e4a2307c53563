"""The settings that every study takes, read as people type them."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

import joblib

from simulator.errors import BadInput
from simulator.spelling import plain

MOST_DEALS = 10**12
MOST_JOBS = 256
LARGEST_SEED = 2**63 - 1

_GROUPED = re.compile(r"\d{1,3}([, ]\d{3})+|\d+(_\d+)*")
_SCALED = re.compile(r"(\d+\.?\d*)(e\+?\d{1,2}|k|m|b)")
_SCALES = {"k": "e3", "m": "e6", "b": "e9"}


def deals(given: object) -> int:
    return whole_number("n", given, 1, MOST_DEALS, ", such as 100000, 100,000, 1e5 or 100k")


def seed(given: object) -> int:
    return whole_number("The seed", given, 0, LARGEST_SEED)


def workers(given: object, interpret: object = False) -> int:
    """None and joblib's own -1 both mean one for each core."""
    if given is None and interpret:  # A debugger needs the strategy to run in this process.
        return 1
    if given is None or plain(given) == "-1":
        return min(int(joblib.cpu_count()), MOST_JOBS)
    return whole_number("jobs", given, 1, MOST_JOBS)


def rule_settings(given: Mapping[str, object] | Iterable[str] | str | None) -> dict[str, object]:
    """Read changes of rule from a mapping, or from texts of the form KEY=VALUE."""
    if isinstance(given, Mapping):
        return dict(given)
    settings: dict[str, object] = {}
    is_one = isinstance(given, str) or not isinstance(given, Iterable | None)
    for text in [given] if is_one else given or []:
        key, equals, value = str(text).partition("=")
        if not equals or "=" in value:
            raise BadInput(f"Cannot read the rule {text!r}. Write one KEY=VALUE, as in players=4.")
        if settings.setdefault(key, value) != value:
            raise BadInput(f"Rule {key} is set twice, to {settings[key]} and {value}. Keep one.")
    return settings


def whole_number(name: str, given: object, least: int, most: int, examples: str = "") -> int:
    """`100.000` is refused, since it is a hundred to some and a hundred thousand to others."""
    text = plain(f"{given:.15e}" if isinstance(given, float) else given)
    number = None
    if _GROUPED.fullmatch(text):
        number = Decimal(re.sub(r"\D", "", text))
    elif scaled := _SCALED.fullmatch(text):
        number = Decimal(scaled[1] + _SCALES.get(scaled[2], scaled[2]))
    if number is None or not least <= number <= most or number != int(number):
        raise BadInput(
            f"{name} cannot be {given!r}. It can be a whole number from {least} to {most:,}"
            f"{examples}."
        )
    return int(number)
