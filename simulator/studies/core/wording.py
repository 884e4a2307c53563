"""Figures and verdicts in a card player's words."""

import math
from collections.abc import Iterable
from typing import Any

from simulator.reports import Row, Scale
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import MARGIN, Verdict, deals_to_settle, verdict
from simulator.studies.core.inputs import MOST_DEALS

FINE = 0.002  # One decimal of a percentage would hide an interval that is narrower than this.


def as_row(key: str, estimate: Estimate) -> Row:
    ends = ("", "_low", "_high")
    return {key + end: None if math.isnan(x) else x for end, x in zip(ends, estimate, strict=True)}


def plural(word: str) -> str:
    return f"{word}es" if word.endswith("ch") else f"{word}s"


def contest_name(unit: str) -> str:
    """Name what `n` counts."""
    return "deal" if unit == "hand" else unit


def counted(number: int, word: str) -> str:
    return f"{number:,} {word if number == 1 else plural(word)}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def some_of(items: list[str], conjunction: str = "and", most: int = 4) -> str:
    rest = len(items) - most
    return listed([*items[:most], f"{rest} more"] if rest > 1 else items, conjunction)


def experts_in_words(settings: dict[str, Any]) -> dict[str, str]:
    """Make a line for a report's setup, from the experts that its settings record, if any."""
    experts = [
        f"{each['file'] or each['source']} ({each['hands']:,} hands of training, "
        f"seed {each['seed']}, digest {each['digest']})"
        for each in settings["experts"]
    ]
    return {"Experts" if experts[1:] else "Expert": some_of(experts, most=2)} if experts else {}


def formatted(value: float, scale: Scale, signed: bool = False, is_fine: bool = False) -> str:
    """Write a figure. A rate or a gap gets a second decimal only if it `is_fine`."""
    factor, decimals = (1, 2) if scale == "number" else (100, 1 + is_fine)
    return f"{factor * value:{'+' * signed}z.{decimals}f}{'%' * (scale == 'percent')}"


def points(gap: float) -> str:
    """Write the size of a gap between two rates."""
    return f"{formatted(abs(gap), 'gap', is_fine=abs(gap) < FINE / 2)} points"


def role(player: str) -> str:
    """Name a player as a reader who is being advised would think of them."""
    return {"steady": "a club player", "expert": "an expert"}.get(player, player)


def in_full(player: str) -> str:
    """Give a player's role, and their name too unless the role holds it."""
    return role(player) if player in role(player) else f"{role(player)} ({player})"


def capitalised(text: str) -> str:
    """Open a sentence, leaving the rest of it as it is."""
    return text[:1].upper() + text[1:]


def as_subject(player: str) -> str:
    """Open a sentence with a player's role. A name keeps its case, since users type it."""
    return player if role(player) == player else capitalised(role(player))


def how_to_settle(gap: Estimate, deals: int) -> str:
    """Finish a sentence that says a gap is too close to call."""
    needed = deals_to_settle(gap, deals)
    return f"; -n {_rounded_up(needed)} should settle it" if needed <= MOST_DEALS / 2 else ""


def how_sure(gap: Estimate, deals: int, name: str = "The gap") -> str:
    """Say whether a gap in win share is real, and whether it matters."""
    size, margin = f"{name} of {points(gap.value)}", f"{MARGIN * 100:g} point"
    match verdict(gap):
        case Verdict.BETTER | Verdict.WORSE:
            return f"{size} is too large to be luck."
        case Verdict.SAME:
            return f"{name} is under {margin}, which is too small to matter."
    doubt = "is real, but may be too small to matter" if gap.is_clear else "may be luck"
    return f"{size} {doubt}{how_to_settle(gap, deals)}."


def _rounded_up(number: float) -> str:
    """Round up to one digit, and to no fewer deals than give a sound estimate to go on from."""
    step = 10 ** int(math.log10(max(number, 10_000)))
    return f"{math.ceil(number / step) * step:,}"
