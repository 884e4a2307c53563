"""What each variant gains and costs, against the baseline."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from simulator.reports import Colour, Column, HeatMap, Row, Table, Tile
from simulator.studies.balance.aims import MET, MISSED, Aim
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.ranking import Place
from simulator.studies.balance.results import CONTRADICTED, HIGHER, LOWER, UNDECIDED, Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.wording import capitalised, listed, some_of

GAIN, COST, NEITHER = 1, -1, 0
MOST_COLUMNS = 5  # With more variants than this, a map has one in each row.
COLOURS: dict[str, Colour] = {MET: "met", MISSED: "missed"}
NOTES = {HIGHER: HIGHER, LOWER: LOWER, UNDECIDED: "unsure", NO_VERDICT: NO_VERDICT}


class Effect(NamedTuple):
    """A material change that one variant makes to one figure."""

    figure: Figure[Runs]
    worth: int  # GAIN, COST or NEITHER.
    phrase: str  # Such as "fewer ties".
    in_full: str  # Such as "fewer ties (0.0%, from 27.1%)".
    size: float  # It is in margins.
    firmness: str


def effects_of(results: Results, number: int, aims: Iterable[Aim], among: int = 1) -> list[Effect]:
    """List a variant's material changes, with those of aims and main figures first.

    They allow for being picked from `among` changes. An aim says which way is better, and
    otherwise the figure may.
    """
    wishes, found = {each.key: each for each in aims}, []
    for figure in results.figures:
        change = results.change(figure, number, None, among)
        if not (number and change.is_material):
            continue
        before, after = (results.level(figure, n).value for n in (0, number))
        aim = wishes.get(figure.key)
        preferred = (-1 if aim.under else 1) if aim else figure.preferred
        rise, phrase = change.gap.value, figure.moved(change.gap.value > 0)
        if aim.is_by_size(figure) if aim else figure.is_signed and preferred:
            rise = abs(after) - abs(before)
            phrase = f"{'more' if rise > 0 else 'less'} of {figure.name}"
            if abs(rise) < figure.margin:
                preferred, phrase = NEITHER, f"a reversal of {figure.name}"
        in_full = f"{phrase} ({figure.amount(after)}, from {figure.text(before)})"
        size, firmness = abs(change.gap.value) / figure.margin, results.firmness(figure, number)
        worth = preferred if rise > 0 else -preferred
        found.append(Effect(figure, worth, phrase, in_full, size, firmness))
    return sorted(found, key=lambda x: (x.figure.key not in wishes, not x.figure.is_headline))


def price(effects: list[Effect]) -> list[Effect]:
    """Pick the two that weigh most. A main figure that merely changes, such as length, counts."""
    costs = [x for x in effects if x.worth == COST or (x.worth == NEITHER and x.figure.is_headline)]
    return sorted(costs, key=lambda x: (not x.figure.is_headline, x.worth))[:2]


def gains_table(results: Results, numbers: list[int], aims: list[Aim]) -> Table:
    def cell(effects: list[Effect], worth: int) -> str | None:
        phrases = [
            each.phrase + " (not for master)" * (each.firmness == CONTRADICTED)
            for each in effects
            if each.worth == worth
        ]
        return some_of(phrases, most=2) if phrases else None

    rows: list[Row] = []
    for number in (n for n in numbers if n):
        effects = effects_of(results, number, aims)
        row: Row = {"variant": capitalised(results.names[number])}
        row |= {"gains": cell(effects, GAIN), "costs": cell(effects, COST)}
        is_judged = not (results.flaw(0) or results.flaw(number))
        rows.append(row | {"also": cell(effects, NEITHER) if is_judged else NO_VERDICT})
    columns = [Column("variant", "Rules"), *(Column(x, x.title()) for x in ("gains", "costs"))]
    title = f"Clear changes from {results.mention(0)}, {results.whom}"
    return Table("gains", title, [*columns, Column("also", "Also")], rows, bool(rows))


def summary_table(results: Results) -> Table:
    def cell(figure: Figure[Runs], number: int) -> str:
        value, note = results.level(figure, number).value, _note(results, figure, number)
        return "-" if math.isnan(value) else figure.text(value) + f" ({note})" * bool(note)

    numbers = range(len(results.variants))
    rows: list[Row] = [
        {"figure": figure.heading} | {f"variant_{n}": cell(figure, n) for n in numbers}
        for figure in results.figures
    ]
    columns = [Column(f"variant_{n}", f"No. {n}" if n else "Baseline") for n in numbers]
    title = f"Every figure, {results.whom}"
    return Table("summary", title, [Column("figure", "Figure"), *columns], rows)


def _note(results: Results, figure: Figure[Runs], number: int) -> str:
    return NOTES.get(results.change(figure, number).verdict, "") if number else ""


def tile(results: Results, figure: Figure[Runs], place: Place) -> Tile:
    """Make a tile that is coloured if an aim is met or missed, and else grey if it has changed."""
    number = place.variant
    if math.isnan(value := results.level(figure, number).value):
        return Tile("-")
    text, note = figure.text(value), _note(results, figure, number)
    if result := place.standing_on(figure):
        return Tile(text, f"aim {result}", COLOURS[result], 0.55)
    return Tile(text, note, None, 0.8 * (note in (HIGHER, LOWER)))


def largest_change(results: Results) -> str:
    """Name the change that stands out most, allowing for its being picked from them all."""
    changes = [results.change(x, n) for n in results.others for x in results.figures]
    if not (among := sum(change.verdict != NO_VERDICT for change in changes)) or results.flaw(0):
        return "There is no verdict on any change"
    picks = [(x, n) for n in results.others for x in effects_of(results, n, (), among)]
    if not picks:
        if material := sum(change.is_material for change in changes):
            return f"{material} of {among} changes look large enough to matter, but none stands out"
        return "No change is clearly large enough to matter"
    effect, number = max(picks, key=lambda pick: pick[0].size)
    return f"The largest change is {effect.in_full}, with {results.mention(number)}"


def differences(results: Results, places: list[Place]) -> HeatMap:
    """Draw every figure of every variant."""
    places = sorted(places, key=lambda each: each.variant)
    tiles = [[tile(results, figure, each) for each in places] for figure in results.figures]
    headings = [figure.heading for figure in results.figures]
    labels = results.short_labels
    caption = (
        f"Every figure, {results.whom}. Grey marks a clear change from {results.mention(0)}. "
        "An edge or a worth is in points of win share."
    )
    told = "differences", largest_change(results), caption, ""
    numbered = [f"{n}: {x}" for n, x in enumerate(results.names) if labels[n].startswith(f"{n}. ")]
    if len(places) > MOST_COLUMNS:
        return HeatMap(*told, labels, "", headings, list(zip(*tiles, strict=True)), True)
    labels = [f"No. {n}" for n in range(len(places))] if numbered else labels
    footnote = f"The rules are {listed(numbered)}." if numbered else ""
    return HeatMap(*told, headings, "", labels, tiles, False, footnote)
