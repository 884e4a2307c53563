"""The verdicts, in plain sentences and in one chart."""

import math
import re
from collections import defaultdict

from simulator.reports import Column, HeatMap, Row, Table, Tile
from simulator.stats.intervals import Estimate
from simulator.studies.balance.figures import Figure
from simulator.studies.balance.outcome import HIGHER, LOWER, SAME, UNDECIDED, Outcome
from simulator.studies.matchup import winning
from simulator.studies.matchup.section import Section
from simulator.studies.vetting import NO_VERDICT
from simulator.studies.wording import counted, listed, some_of

NAMES = ("variants", "summary", "differences")
MOST_ONE_BY_ONE = 8  # Variants. With more, the findings go figure by figure.
MOST_COLUMNS = 5
IN_BRIEF = ("seat_edge", "dealer_edge", "ties", "length", "made")
DEEPEST = 12  # Times the margin: the change that gets the full colour.
SIGNS = {HIGHER: "▲", LOWER: "▼", UNDECIDED: "?", NO_VERDICT: "(no verdict)"}
KEY = "blue: higher; orange: lower; ?: perhaps material; †: not for weaker players"


def sections(outcome: Outcome) -> list[Section]:
    findings = [*_unjudged(outcome), *([] if outcome.flaw(0) else [_baseline(outcome)])]
    judged = [number for number in outcome.others if not (outcome.flaw(0) or outcome.flaw(number))]
    if len(outcome.others) <= MOST_ONE_BY_ONE:
        findings += [_of_variant(outcome, number) for number in judged]
    elif judged:
        findings += [_of_figure(outcome, figure) for figure in outcome.figures]
    deals = [each.options.pack._replace(turns_trumps=False) for each in outcome.variants]
    if unpaired := [outcome.quoted(n) for n in outcome.others if deals[n] != deals[0]]:
        which = some_of(unpaired)
        findings.append(f"The deal itself differs in {which}, so less of the luck cancels there.")
    charts, shown = [_chart(outcome)] if outcome.others else [], len(outcome.others) <= MOST_COLUMNS
    return [Section(_variants(outcome, shown)), Section(_summary(outcome, shown), charts, findings)]


def _unjudged(outcome: Outcome) -> list[str]:
    by_flaw = defaultdict(list)
    for number in range(len(outcome.variants)):
        by_flaw[outcome.flaw(number)].append(outcome.quoted(number))
    return [
        f"There is no verdict on {some_of(labels, 'or')}"
        f"{', nor on any change from the baseline' * (flaw == outcome.flaw(0))}: {flaw}."
        for flaw, labels in by_flaw.items()
        if flaw
    ]


def _baseline(outcome: Outcome) -> str:
    parts = [
        f"{figure.name} {figure.words(outcome.level(figure, 0))}{outcome.whose(figure, 0)}"
        for figure in outcome.figures
        if figure.key in IN_BRIEF
    ]
    text = f"The baseline is {outcome.quoted(0)}. {outcome.whom}: {'; '.join(parts)}."
    if experts := outcome.experts:
        text += f" {winning.experts_seats(experts)}"
        text += f" {winning.experts_ties(experts)}" if outcome.game.name == "treason" else ""
    return text


def caveats(outcome: Outcome, figure: Figure, number: int) -> str:
    theirs = {
        x: outcome.change(figure, number, x).verdict for x in outcome.dissenters(figure, number)
    }
    unmoved, reversed_ = (
        [x for x in theirs if (theirs[x] == SAME) is same] for same in (True, False)
    )
    notes = [f"not when {listed(unmoved, 'or')} plays"] if unmoved else []
    notes += [f"the reverse when {listed(reversed_, 'or')} plays"] if reversed_ else []
    notes += ["not confirmed at double the budget"] if outcome.moves(figure, number) else []
    return f" ({'; '.join(notes)})" if notes else ""


def _verb(outcome: Outcome, figure: Figure, number: int) -> str:
    """An edge that is raised from -7 to -1 has shrunk, so one with a sign is only moved."""
    is_higher = outcome.change(figure, number).verdict == HIGHER
    return "moves" if figure.is_signed else "raises" if is_higher else "lowers"


def _from_to(outcome: Outcome, figure: Figure, number: int) -> str:
    before, after = (outcome.level(figure, n).value for n in (0, number))
    return f"{figure.name} from {figure.text(before)} to {figure.amount(after)}"


def _of_variant(outcome: Outcome, number: int) -> str:
    changes = {figure: outcome.change(figure, number) for figure in outcome.figures}
    deeds: dict[str, list[str]] = {"lowers": [], "raises": [], "moves": []}
    for figure in (figure for figure, change in changes.items() if change.is_material):
        deeds[_verb(outcome, figure, number)].append(
            f"{_from_to(outcome, figure, number)}"
            f"{outcome.whose(figure, number)}{caveats(outcome, figure, number)}"
        )
    done = ". It ".join(f"{verb} {listed(own)}" for verb, own in deeds.items() if own)
    done = done or "makes no change that is clearly material"
    text = f"{outcome.whom}, {outcome.quoted(number)} {done}."
    unsettled = {figure: x.gap for figure, x in changes.items() if x.verdict == UNDECIDED}
    if slight := [_from_to(outcome, x, number) for x, gap in unsettled.items() if gap.is_clear]:
        text += f" Measurable, but perhaps too small to matter: {listed(slight)}."
    if undecided := [figure.name for figure, gap in unsettled.items() if not gap.is_clear]:
        text += f" Too close to call: {listed(undecided)}."
    same = [figure for figure, change in changes.items() if change.verdict == SAME]
    if doubted := [figure.name for figure in same if outcome.dissenters(figure, number)]:
        text += f" With weaker players only, it changes {listed(doubted)}."
    return text


def _of_figure(outcome: Outcome, figure: Figure) -> str:
    verdicts, parts = {n: outcome.change(figure, n).verdict for n in outcome.others}, []
    for verdict in (x for x in (LOWER, HIGHER) if x in verdicts.values()):
        some = f"{verdict} in {counted(list(verdicts.values()).count(verdict), 'variant')}"
        if (most := outcome.furthest(figure, [verdict])) is None:
            parts.append(f"{some}, which among {len(verdicts)} may be luck")
            continue
        _, low, high = outcome.change(figure, most, None, len(verdicts)).gap
        parts.append(
            f"{some}, as far as {figure.amount(outcome.level(figure, most).value)} in "
            f"{outcome.quoted(most)}{caveats(outcome, figure, most)}, a change of "
            f"{figure.change(low)} to {figure.change(high)} allowing for having picked it"
        )
    for verdict in (x for x in (UNDECIDED, NO_VERDICT) if x in verdicts.values()):
        parts.append(f"{verdict} in {counted(list(verdicts.values()).count(verdict), 'variant')}")
    start = f"{figure.heading}, from {figure.amount(outcome.level(figure, 0).value)}"
    return f"{start} with {outcome.casts[0]}: {'; '.join(parts) or 'no material change'}."


def _variants(outcome: Outcome, headline: bool) -> Table:
    rows: list[Row] = []
    for number, (label, options) in enumerate(outcome.variants):
        changes = (x for x in options.as_texts() if x not in outcome.variants[0].options.as_texts())
        rows.append({"number": number, "variant": label, "changes": ", ".join(changes) or None})
    columns = [
        Column("number", "No.", "count"),
        Column("variant", "Variant"),
        Column("changes", "Changes from the baseline"),
    ]
    return Table("variants", "The variants", columns, rows, headline)


def _summary(outcome: Outcome, headline: bool) -> Table:
    def cell(figure: Figure, number: int) -> str:
        value = outcome.level(figure, number).value
        sign = SIGNS.get(outcome.change(figure, number).verdict, "") if number else ""
        return "-" if math.isnan(value) else f"{figure.text(value)} {sign}".strip()

    numbers = range(len(outcome.variants))
    rows: list[Row] = [
        {"figure": figure.heading} | {f"variant_{n}": cell(figure, n) for n in numbers}
        for figure in outcome.figures
    ]
    columns = [Column(f"variant_{n}", f"No. {n}" if n else "Baseline") for n in numbers]
    title = f"With {outcome.casts[0]} in every seat (▲ ▼ a material change; ? perhaps material)"
    return Table("summary", title, [Column("figure", "Figure"), *columns], rows, headline)


def tile(outcome: Outcome, figure: Figure, number: int, text: str, shown: Estimate) -> Tile:
    """Coloured and marked by the variant's verdict. The baseline has none."""
    if math.isnan(shown.value):
        return Tile("-")
    note = f"±{figure.change(max(shown.high - shown.value, shown.value - shown.low))[1:]}"
    if outcome.change(figure, number).verdict == NO_VERDICT:
        return Tile("-", NO_VERDICT)
    if not number:
        return Tile(text, note)
    gap, verdict = change = outcome.change(figure, number)
    marks = "?" * (verdict == UNDECIDED) + "†" * bool(outcome.dissenters(figure, number))
    marks += "‡" * bool(outcome.moves(figure, number))
    strength = change.is_material * (0.25 + abs(gap.value) / (DEEPEST * figure.margin))
    return Tile(text + marks, note, int(gap.value < 0), strength)


def key(outcome: Outcome) -> str:
    doubled = outcome.moves(outcome.figures[0], 0) is not None
    return KEY + ("; ‡: moves at double the training" if doubled else "")


def _largest_change(outcome: Outcome) -> str:
    changes = [outcome.change(x, n) for n in outcome.others for x in outcome.figures]
    if not (among := sum(change.verdict != NO_VERDICT for change in changes)) or outcome.flaw(0):
        return f"{outcome.whom}, there is no verdict on any change"
    picks = [(x, n) for x in outcome.figures if (n := outcome.furthest(x, (HIGHER, LOWER), among))]
    if not picks:
        if material := sum(change.is_material for change in changes):
            return (
                f"{outcome.whom}, {material} of {among} changes look material, but none stands out"
            )
        return f"{outcome.whom}, no change is clearly material"
    figure, number = max(picks, key=lambda x: abs(outcome.change(*x).gap.value) / x[0].margin)
    deed = f"{_verb(outcome, figure, number)} {_from_to(outcome, figure, number)}"
    return f"The largest sure change with {outcome.casts[0]}: {outcome.quoted(number)} {deed}"


def _chart(outcome: Outcome) -> HeatMap:
    is_crowded = len(outcome.others) > MOST_ONE_BY_ONE

    def of(figure: Figure, number: int) -> Tile:
        gap, verdict = outcome.change(figure, number)
        sign = "" if verdict == UNDECIDED else SIGNS.get(verdict, "")
        return tile(outcome, figure, number, sign if is_crowded else figure.change(gap.value), gap)

    tiles = [[of(figure, number) for number in outcome.others] for figure in outcome.figures]
    labels, headings = outcome.short_labels[1:], [figure.heading for figure in outcome.figures]
    title = _largest_change(outcome)
    units = "" if is_crowded else " Rates are in percentage points, with 95% intervals."
    footnote = f"Each less {outcome.quoted(0)}, for {outcome.casts[0]}.{units} Key: {key(outcome)}."
    if (keys := re.findall(r"(\w+)=", outcome.variants[0].label)) and "=" not in labels[0]:
        footnote = f"The variants' values are of {listed(keys)}. {footnote}"
    caption = "Every variant's differences from the baseline. Grey is not clearly material."
    if is_crowded:
        by_variant = list(zip(*tiles, strict=True))
        return HeatMap(
            "differences", title, caption, "", labels, "", headings, by_variant, True, footnote
        )
    return HeatMap("differences", title, caption, "", headings, "", labels, tiles, False, footnote)
