"""The verdicts, in plain sentences and in one chart."""

import math
import re
from collections import defaultdict

from simulator.reports import Column, HeatMap, Row, Table, Tile
from simulator.stats.intervals import Estimate
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.results import HIGHER, LOWER, SAME, UNDECIDED, Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.runner import Section
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.wording import counted, listed, some_of
from simulator.studies.run import winning

NAMES = ("variants", "summary", "differences")
MOST_ONE_BY_ONE = 8  # With more variants than this, the findings go figure by figure.
MOST_COLUMNS = 5
DEEPEST = 12  # A change of this many margins gets the full colour.
SIGNS = {HIGHER: "▲", LOWER: "▼", UNDECIDED: "?", NO_VERDICT: "(no verdict)"}
KEY = "blue: higher; orange: lower; ?: perhaps material; †: not for weaker players"


def sections(results: Results) -> list[Section]:
    findings = [*_unjudged(results), *([] if results.flaw(0) else [_baseline(results)])]
    judged = [number for number in results.others if not (results.flaw(0) or results.flaw(number))]
    if len(results.others) <= MOST_ONE_BY_ONE:
        findings += [_of_variant(results, number) for number in judged]
    elif judged:
        findings += [_of_figure(results, figure) for figure in results.figures]
    deals = [each.options.pack._replace(turns_trumps=False) for each in results.variants]
    if unpaired := [results.quoted(n) for n in results.others if deals[n] != deals[0]]:
        which = some_of(unpaired)
        findings.append(f"The deal itself differs in {which}, so less of the luck cancels there.")
    charts, shown = [_chart(results)] if results.others else [], len(results.others) <= MOST_COLUMNS
    return [
        Section(_summary(results, shown), charts, findings[:1]),
        Section(_variants(results, shown), [], findings[1:], "What does each variant change?"),
    ]


def _unjudged(results: Results) -> list[str]:
    by_flaw = defaultdict(list)
    for number in range(len(results.variants)):
        by_flaw[results.flaw(number)].append(results.quoted(number))
    return [
        f"There is no verdict on {some_of(labels, 'or')}"
        f"{', nor on any change from the baseline' * (flaw == results.flaw(0))}: {flaw}."
        for flaw, labels in by_flaw.items()
        if flaw
    ]


def _baseline(results: Results) -> str:
    parts = [
        f"{figure.name} {figure.words(results.level(figure, 0))}{results.whose(figure, 0)}"
        for figure in results.figures
        if figure.is_headline
    ]
    text = f"The baseline is {results.quoted(0)}. {results.whom}: {'; '.join(parts)}."
    if experts := results.experts:
        text += f" {winning.experts_seats(experts)}"
        if balance_profile(results.game).race == experts.job.unit:  # Both count tied hands.
            text += f" {winning.experts_ties(experts)}"
    return text


def caveats(results: Results, figure: Figure[Runs], number: int) -> str:
    theirs = {
        x: results.change(figure, number, x).verdict for x in results.dissenters(figure, number)
    }
    unmoved, reversed_ = (
        [x for x in theirs if (theirs[x] == SAME) is same] for same in (True, False)
    )
    notes = [f"not when {listed(unmoved, 'or')} plays"] if unmoved else []
    notes += [f"the reverse when {listed(reversed_, 'or')} plays"] if reversed_ else []
    notes += ["not confirmed at double the budget"] if results.moves(figure, number) else []
    return f" ({'; '.join(notes)})" if notes else ""


def _verb(results: Results, figure: Figure[Runs], number: int) -> str:
    """An edge that is raised from -7 to -1 has shrunk, so one with a sign is only moved."""
    is_higher = results.change(figure, number).verdict == HIGHER
    return "moves" if figure.is_signed else "raises" if is_higher else "lowers"


def _from_to(results: Results, figure: Figure[Runs], number: int) -> str:
    before, after = (results.level(figure, n).value for n in (0, number))
    return f"{figure.name} from {figure.text(before)} to {figure.amount(after)}"


def _of_variant(results: Results, number: int) -> str:
    changes = {figure: results.change(figure, number) for figure in results.figures}
    deeds: dict[str, list[str]] = {"lowers": [], "raises": [], "moves": []}
    for figure in (figure for figure, change in changes.items() if change.is_material):
        deeds[_verb(results, figure, number)].append(
            f"{_from_to(results, figure, number)}"
            f"{results.whose(figure, number)}{caveats(results, figure, number)}"
        )
    done = ". It ".join(f"{verb} {listed(own)}" for verb, own in deeds.items() if own)
    done = done or "makes no change that is clearly material"
    text = f"{results.whom}, {results.quoted(number)} {done}."
    unsettled = {figure: x.gap for figure, x in changes.items() if x.verdict == UNDECIDED}
    if slight := [_from_to(results, x, number) for x, gap in unsettled.items() if gap.is_clear]:
        text += f" Measurable, but perhaps too small to matter: {listed(slight)}."
    if undecided := [figure.name for figure, gap in unsettled.items() if not gap.is_clear]:
        text += f" Too close to call: {listed(undecided)}."
    same = [figure for figure, change in changes.items() if change.verdict == SAME]
    if doubted := [figure.name for figure in same if results.dissenters(figure, number)]:
        text += f" With weaker players only, it changes {listed(doubted)}."
    return text


def _of_figure(results: Results, figure: Figure[Runs]) -> str:
    verdicts, parts = {n: results.change(figure, n).verdict for n in results.others}, []
    for verdict in (x for x in (LOWER, HIGHER) if x in verdicts.values()):
        some = f"{verdict} in {counted(list(verdicts.values()).count(verdict), 'variant')}"
        if (most := results.furthest(figure, [verdict])) is None:
            parts.append(f"{some}, which among {len(verdicts)} may be luck")
            continue
        _, low, high = results.change(figure, most, None, len(verdicts)).gap
        parts.append(
            f"{some}, as far as {figure.amount(results.level(figure, most).value)} in "
            f"{results.quoted(most)}{caveats(results, figure, most)}, a change of "
            f"{figure.gap_text(low)} to {figure.gap_text(high)} allowing for having picked it"
        )
    for verdict in (x for x in (UNDECIDED, NO_VERDICT) if x in verdicts.values()):
        parts.append(f"{verdict} in {counted(list(verdicts.values()).count(verdict), 'variant')}")
    start = f"{figure.heading}, from {figure.amount(results.level(figure, 0).value)}"
    return f"{start} with {results.groups[0]}: {'; '.join(parts) or 'no material change'}."


def _variants(results: Results, headline: bool) -> Table:
    rows: list[Row] = []
    for number, (label, options) in enumerate(results.variants):
        changes = (x for x in options.as_texts() if x not in results.variants[0].options.as_texts())
        rows.append({"number": number, "variant": label, "changes": ", ".join(changes) or None})
    columns = [
        Column("number", "No.", "count"),
        Column("variant", "Variant"),
        Column("changes", "Changes from the baseline"),
    ]
    return Table("variants", "The variants", columns, rows, headline)


def _summary(results: Results, headline: bool) -> Table:
    def cell(figure: Figure[Runs], number: int) -> str:
        value = results.level(figure, number).value
        sign = SIGNS.get(results.change(figure, number).verdict, "") if number else ""
        return "-" if math.isnan(value) else f"{figure.text(value)} {sign}".strip()

    numbers = range(len(results.variants))
    rows: list[Row] = [
        {"figure": figure.heading} | {f"variant_{n}": cell(figure, n) for n in numbers}
        for figure in results.figures
    ]
    columns = [Column(f"variant_{n}", f"No. {n}" if n else "Baseline") for n in numbers]
    title = f"With {results.groups[0]} in every seat (▲ ▼ a material change; ? perhaps material)"
    return Table("summary", title, [Column("figure", "Figure"), *columns], rows, headline)


def tile(results: Results, figure: Figure[Runs], number: int, text: str, shown: Estimate) -> Tile:
    """Make a tile that is coloured and marked by the variant's verdict. The baseline has none."""
    if math.isnan(shown.value):
        return Tile("-")
    note = figure.give_or_take(max(shown.high - shown.value, shown.value - shown.low))
    if results.change(figure, number).verdict == NO_VERDICT:
        return Tile("-", NO_VERDICT)
    if not number:
        return Tile(text, note)
    gap, verdict = change = results.change(figure, number)
    marks = "?" * (verdict == UNDECIDED) + "†" * bool(results.dissenters(figure, number))
    marks += "‡" * bool(results.moves(figure, number))
    strength = change.is_material * (0.25 + abs(gap.value) / (DEEPEST * figure.margin))
    return Tile(text + marks, note, int(gap.value < 0), strength)


def key(results: Results) -> str:
    doubled = results.moves(results.figures[0], 0) is not None
    return KEY + ("; ‡: moves at double the training" if doubled else "")


def _largest_change(results: Results) -> str:
    changes = [results.change(x, n) for n in results.others for x in results.figures]
    if not (among := sum(change.verdict != NO_VERDICT for change in changes)) or results.flaw(0):
        return f"{results.whom}, there is no verdict on any change"
    picks = [(x, n) for x in results.figures if (n := results.furthest(x, (HIGHER, LOWER), among))]
    if not picks:
        if material := sum(change.is_material for change in changes):
            return (
                f"{results.whom}, {material} of {among} changes look material, but none stands out"
            )
        return f"{results.whom}, no change is clearly material"
    figure, number = max(picks, key=lambda x: abs(results.change(*x).gap.value) / x[0].margin)
    deed = f"{_verb(results, figure, number)} {_from_to(results, figure, number)}"
    return f"The largest sure change with {results.groups[0]}: {results.quoted(number)} {deed}"


def _chart(results: Results) -> HeatMap:
    is_crowded = len(results.others) > MOST_ONE_BY_ONE

    def of(figure: Figure[Runs], number: int) -> Tile:
        gap, verdict = results.change(figure, number)
        sign = "" if verdict == UNDECIDED else SIGNS.get(verdict, "")
        return tile(
            results, figure, number, sign if is_crowded else figure.gap_text(gap.value), gap
        )

    tiles = [[of(figure, number) for number in results.others] for figure in results.figures]
    labels, headings = results.short_labels[1:], [figure.heading for figure in results.figures]
    title = _largest_change(results)
    units = "" if is_crowded else " Rates are in percentage points, with 95% intervals."
    footnote = (
        f"Each less {results.quoted(0)}, for {results.groups[0]}.{units} Key: {key(results)}."
    )
    if (keys := re.findall(r"(\w+)=", results.variants[0].label)) and "=" not in labels[0]:
        footnote = f"The variants' values are of {listed(keys)}. {footnote}"
    caption = "Every variant's differences from the baseline. Grey is not clearly material."
    if is_crowded:
        by_variant = list(zip(*tiles, strict=True))
        return HeatMap(
            "differences", title, caption, "", labels, "", headings, by_variant, True, footnote
        )
    return HeatMap("differences", title, caption, "", headings, "", labels, tiles, False, footnote)
