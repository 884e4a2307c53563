"""Reads a designer's aims: thresholds such as "ties under 5%", and bests such as "most skill"."""

import math
import re
from typing import NamedTuple

from simulator.errors import BadInput, unknown
from simulator.spelling import plain
from simulator.stats.intervals import Estimate
from simulator.stats.verdicts import MARGIN
from simulator.studies.balance.playing import Runs
from simulator.studies.core.figure import Figure

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
_THRESHOLD = re.compile(
    r"(?P<key>[a-z0-9_' -]+?)\s*(?:(?P<under><=?|\bunder|\bbelow)|>=?|\bover|\babove)\s*"
    r"(?P<limit>-?(?:\d+\.?\d*|\.\d+))\s*(?P<unit>%|percent|points?|hands?)?"
)
_BEST = re.compile(
    r"(?:the )?(?P<word>(?P<least>fewest|least|lowest|smallest|shortest)|"
    r"most|highest|largest|longest)[ _-](?P<key>.+)"
)


class Aim(NamedTuple):
    key: str  # It names a figure.
    under: bool  # The figure should be low.
    limit: float | None  # Without one, the figure should be the best that can be had.
    text: str

    def is_by_size(self, figure: Figure[Runs]) -> bool:
        """Say whether the aim is to keep a figure that has a sign close to zero."""
        return figure.is_signed and self.under and (self.limit is None or self.limit > 0)

    @property
    def quoted(self) -> str:
        return f'"{self.text.replace("_", " ")}"'

    def wish(self, figure: Figure[Runs]) -> str:
        """Say what is asked of the figure, as in "under 5%" or "most"."""
        if self.limit is None:
            return self.text.split()[0]
        side = "within ±" if self.is_by_size(figure) else "under " if self.under else "over "
        return side + _limit_in_words(self.limit, figure)


NAMED = {
    "fairseats": Aim("seat_edge", True, MARGIN, "fair seats"),
    "fairestseats": Aim("seat_edge", True, None, "fairest seats"),
}


def _squeezed(name: str) -> str:
    return re.sub(r"^the\b|[\W_]", "", name.lower())


def read(given: str, figures: list[Figure[Runs]]) -> Aim:
    text = " ".join(plain(given).split())
    if _squeezed(text) in NAMED:
        return NAMED[_squeezed(text)]
    if match := _THRESHOLD.fullmatch(text):
        return _threshold(given, match, _figure(match["key"], figures))
    if match := _BEST.fullmatch(text):
        key = _figure(match["key"], figures).key
        return Aim(key, bool(match["least"]), None, f"{match['word']} {key}")
    raise BadInput(
        f'Cannot read the aim {given!r}. Write one as "ties under 5%", "fewest ties", '
        '"most skill" or "fair seats".'
    )


def _figure(name: str, figures: list[Figure[Runs]]) -> Figure[Runs]:
    names = {_squeezed(x.name): x for x in figures} | {_squeezed(x.key): x for x in figures}
    if _squeezed(name) not in names:
        raise unknown("figure in the aim:", name, [each.key for each in figures])
    return names[_squeezed(name)]


def _threshold(given: str, match: re.Match[str], figure: Figure[Runs]) -> Aim:
    key, scale = figure.key, figure.scale
    limit, written = float(match["limit"]), match["unit"] or ""
    if scale != "number" and not written and 0 < limit < 1:
        sign = "%" if scale == "percent" else " points"
        meanings = f"{limit:g}{sign} or {100 * limit:g}{sign}"
        raise BadInput(f"The aim {given!r} could mean {meanings}. Write one of those.")
    if written.startswith(("%", "percent") if scale == "number" else "hand"):
        raise BadInput(f"The aim {given!r} is in {written}, but {key} is not.")
    limit /= 1 if scale == "number" else 100
    text = f"{key} {'under' if match['under'] else 'over'} {_limit_in_words(limit, figure)}"
    return Aim(key, bool(match["under"]), limit, text)


def _limit_in_words(limit: float, figure: Figure[Runs]) -> str:
    if figure.scale == "number":
        return f"{limit:g}"
    unit = "%" if figure.scale == "percent" else " point" if limit == MARGIN else " points"
    return f"{100 * limit:g}{unit}"


def excess(aim: Aim, figure: Figure[Runs], level: Estimate) -> Estimate:
    """Say how far a level is on the wrong side of the aim's limit, or of zero if it has none."""
    value, low, high = level
    if aim.is_by_size(figure):
        value, low, high = abs(value), max(low, -high, 0), max(-low, high)
    over = Estimate(value, low, high).minus(aim.limit or 0)
    return over if aim.under else Estimate(-over.value, -over.high, -over.low)


def judge(beyond: Estimate) -> str:
    """An aim is met or missed only if the whole interval of its excess says so."""
    if math.isnan(beyond.value) or not beyond.is_clear:
        return UNDECIDED
    return MET if beyond.high < 0 else MISSED
