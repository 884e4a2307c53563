"""A designer's aims, such as "ties under 5%", and whether each variant meets them."""

import math
import re
from typing import NamedTuple

from simulator.errors import BadInput, unknown
from simulator.reports import Column, Table
from simulator.spelling import plain
from simulator.stats.intervals import Estimate
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.results import Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.runner import Section
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.wording import listed, some_of

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
_WORDS = {
    MET: "met by",
    MISSED: "missed by",
    UNDECIDED: "undecided for",
    NO_VERDICT: "not judged for",
}
_AIM = re.compile(
    r"(?P<key>[a-z0-9_' -]+?)\s*(?:(?P<under><=?|\bunder|\bbelow)|>=?|\bover|\babove)\s*"
    r"(?P<limit>-?(?:\d+\.?\d*|\.\d+))\s*(?P<unit>%|percent|points?|hands?)?"
)


class Aim(NamedTuple):
    key: str
    under: bool
    limit: float
    text: str


def _squeezed(name: str) -> str:
    return re.sub(r"^the\b|[\W_]", "", name.lower())


def read(given: str, figures: list[Figure[Runs]]) -> Aim:
    if not (match := _AIM.fullmatch(plain(given))):
        raise BadInput(f'Cannot read the aim {given!r}. Write one as "ties under 5%".')
    by_key = {each.key: each for each in figures}
    names = {_squeezed(each.name): each.key for each in figures} | {
        _squeezed(key): key for key in by_key
    }
    if (key := names.get(_squeezed(match["key"]))) is None:
        raise unknown("figure in the aim:", match["key"], by_key)
    limit, scale, written = float(match["limit"]), by_key[key].scale, match["unit"] or ""
    if scale != "number" and not written and 0 < limit < 1:
        sign = "%" if scale == "percent" else " points"
        meanings = f"{limit:g}{sign} or {100 * limit:g}{sign}"
        raise BadInput(f"The aim {given!r} could mean {meanings}. Write one of those.")
    if written.startswith(("%", "percent") if scale == "number" else "hand"):
        raise BadInput(f"The aim {given!r} is in {written}, but {key} is not.")
    unit = {"percent": "%", "gap": " point" if limit == 1 else " points", "number": ""}[scale]
    text = f"{key} {'under' if match['under'] else 'over'} {limit:g}{unit}"
    return Aim(key, bool(match["under"]), limit if scale == "number" else limit / 100, text)


def judge(aim: Aim, level: Estimate, by_size: bool) -> str:
    _, low, high = level
    if by_size and aim.under and aim.limit > 0:
        low, high = max(low, -high, 0), max(-low, high)
    if math.isnan(level.value) or low <= aim.limit <= high:
        return UNDECIDED
    return MET if (high < aim.limit) == aim.under else MISSED


def section(aims: list[Aim], results: Results) -> Section:
    rows, findings = [], []
    everyone = list(map(results.quoted, range(len(results.variants))))
    for aim in aims:
        (figure,) = (each for each in results.figures if each.key == aim.key)
        by_result: dict[str, list[str]] = {MET: [], MISSED: [], UNDECIDED: [], NO_VERDICT: []}
        for number, variant in enumerate(results.variants):
            level = results.level(figure, number)
            theirs = {
                x: judge(aim, results.level(figure, number, x), figure.is_signed)
                for x in results.groups
                if results.is_judged(figure, number, x)
            }
            result = theirs.get(results.groups[0], NO_VERDICT)
            others = [x for x, own in theirs.items() if {own, result} == {MET, MISSED}]
            caveat = f" (not when {listed(others, 'or')} plays)" if others else ""
            by_result[result].append(results.quoted(number) + caveat)
            rows.append(
                {
                    "aim": aim.text,
                    "variant": variant.label,
                    "figure": figure.words(level),
                    "result": result,
                    "not_for": ", ".join(others),
                }
            )
        parts = [
            f"{_WORDS[result]} " + ("every variant" if labels == everyone else some_of(labels))
            for result, labels in by_result.items()
            if labels
        ]
        findings.append(
            f'The aim "{aim.text}" is {"; ".join(parts)}, with {results.groups[0]} in every seat.'
        )
    columns = [Column(key, key.capitalize()) for key in ("aim", "variant", "figure", "result")]
    columns.append(Column("not_for", "Not for"))
    return Section(Table("aims", "Your aims", columns, rows), [], findings)
