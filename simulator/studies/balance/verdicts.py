"""The verdicts, in plain sentences and in one chart."""

import math

from reports.content import Column, HeatMap, Row, Table, Tile
from simulator.stats.verdicts import Verdict
from simulator.studies.balance.figures import Figure
from simulator.studies.balance.outcome import HIGHER, LOWER, Outcome
from simulator.studies.matchup.section import Section
from simulator.studies.wording import counted, listed, some_of

NAMES = ("variants", "summary", "differences")
MOST_ONE_BY_ONE = 8  # Variants. With more, the findings go figure by figure.
MOST_COLUMNS = 5
DEEPEST = 12  # Times the margin: the change that gets the full colour.
DEPENDS, MOVES = "†", "‡"


def sections(outcome: Outcome) -> list[Section]:
    findings = [_baseline(outcome)]
    if len(outcome.others) <= MOST_ONE_BY_ONE:
        findings += [_of_variant(outcome, number) for number in outcome.others]
    else:
        findings += filter(None, (_of_figure(outcome, figure) for figure in outcome.figures))
    deals = [each.options.pack._replace(turns_trumps=False) for each in outcome.variants]
    if unpaired := [
        f"[{outcome.variants[n].label}]" for n in outcome.others if deals[n] != deals[0]
    ]:
        which = some_of(unpaired)
        findings.append(f"The deal itself differs in {which}, so less of the luck cancels there.")
    charts, shown = [_chart(outcome)] if outcome.others else [], len(outcome.others) <= MOST_COLUMNS
    return [Section(_variants(outcome, shown)), Section(_summary(outcome, shown), charts, findings)]


def _variants(outcome: Outcome, headline: bool) -> Table:
    rows: list[Row] = []
    for number, (label, options, _) in enumerate(outcome.variants):
        changes = (x for x in options.as_texts() if x not in outcome.variants[0].options.as_texts())
        rows.append({"number": number, "variant": label, "changes": ", ".join(changes) or None})
    columns = [
        Column("number", "No.", "count"),
        Column("variant", "Variant"),
        Column("changes", "Changes from the baseline"),
    ]
    return Table("variants", "The variants", columns, rows, headline)


def _baseline(outcome: Outcome) -> str:
    shown = [
        x
        for x in outcome.figures
        if x.key in ("seat_edge", "dealer_edge", "ties", "length", "made")
    ]
    parts = [f"{x.name} {x.words(outcome.level(x, 0))}" for x in shown]
    opening = f"The baseline is [{outcome.variants[0].label}]"
    return f"{opening}. With {outcome.casts[0]} in every seat: {'; '.join(parts)}."


def _caveats(outcome: Outcome, figure: Figure, number: int) -> str:
    dissenters = outcome.dissenters(figure, number)
    notes = [f"not for {listed(dissenters, 'or')}"] if dissenters else []
    notes += ["not confirmed at double the budget"] if outcome.moves(figure, number) else []
    return f" ({'; '.join(notes)})" if notes else ""


def _of_variant(outcome: Outcome, number: int) -> str:
    changes = {figure: outcome.change(figure, number) for figure in outcome.figures}
    material = [figure for figure, change in changes.items() if change.is_material]
    moves = {
        verb: [
            f"{x.name} from {x.text(outcome.level(x, 0).value)} to "
            f"{x.amount(outcome.level(x, number).value)}{_caveats(outcome, x, number)}"
            for x in material
            if changes[x].verdict == verdict
        ]
        for verb, verdict in (("lowers", LOWER), ("raises", HIGHER))
    }
    deeds = [f"{verb} {listed(own)}" for verb, own in moves.items() if own]
    text = f"[{outcome.variants[number].label}] "
    text += f"{'. It '.join(deeds)}." if deeds else "makes no change that is clearly material."
    if undecided := [
        x.name for x, change in changes.items() if change.verdict == Verdict.UNDECIDED.value
    ]:
        text += f" Too close to call: {listed(undecided)}."
    doubted = [
        x.name for x in outcome.figures if x not in material and outcome.dissenters(x, number)
    ]
    return text + (f" With weaker players only, it changes {listed(doubted)}." if doubted else "")


def _of_figure(outcome: Outcome, figure: Figure) -> str:
    material = [n for n in outcome.others if outcome.change(figure, n).is_material]
    if not material:
        return ""
    by_level = sorted(material, key=lambda n: outcome.level(figure, n).value)
    ends = [
        f"{figure.amount(outcome.level(figure, n).value)} in [{outcome.variants[n].label}]"
        + _caveats(outcome, figure, n)
        for n in dict.fromkeys([by_level[0], by_level[-1]])
    ]
    baseline = figure.amount(outcome.level(figure, 0).value)
    changed = f"changed from {baseline} by {counted(len(material), 'variant')}"
    return f"{figure.heading}: {changed}, to {' up to '.join(ends)}."


def _summary(outcome: Outcome, headline: bool) -> Table:
    def cell(figure: Figure, number: int) -> str:
        change, level = outcome.change(figure, number), outcome.level(figure, number)
        mark = {HIGHER: "▲", LOWER: "▼", Verdict.UNDECIDED.value: "?"}.get(change.verdict, "")
        return (
            "-"
            if math.isnan(level.value)
            else f"{figure.text(level.value)} {mark * bool(number)}".strip()
        )

    numbers = range(len(outcome.variants))
    rows: list[Row] = [
        {"figure": x.heading} | {f"variant_{n}": cell(x, n) for n in numbers}
        for x in outcome.figures
    ]
    columns = [
        Column("figure", "Figure"),
        *(Column(f"variant_{n}", f"No. {n}" if n else "Baseline") for n in numbers),
    ]
    title = f"With {outcome.casts[0]} in every seat (▲ ▼ a material change; ? too close to call)"
    return Table("summary", title, columns, rows, headline)


def _chart(outcome: Outcome) -> HeatMap:
    def tile(figure: Figure, number: int) -> Tile:
        gap, _ = change = outcome.change(figure, number)
        if math.isnan(gap.value):
            return Tile("-")
        marks = DEPENDS * bool(outcome.dissenters(figure, number)) + MOVES * bool(
            outcome.moves(figure, number)
        )
        strength = change.is_material * (0.25 + abs(gap.value) / (DEEPEST * figure.margin))
        reach = figure.change((gap.high - gap.low) / 2)[1:]
        return Tile(figure.change(gap.value) + marks, f"±{reach}", int(gap.value < 0), strength)

    tiles = [[tile(figure, number) for number in outcome.others] for figure in outcome.figures]
    labels, headings = (
        [outcome.variants[n].label for n in outcome.others],
        [x.heading for x in outcome.figures],
    )
    counts = [
        sum(outcome.change(x, n).is_material for x in outcome.figures) for n in outcome.others
    ]
    most, title = counts.index(max(counts)), "No variant clearly makes a material change"
    if any(counts):
        title = f"{labels[most]} changes the most: {counts[most]} of these {len(headings)} figures"
    caption = (
        f"Each variant less the baseline, [{outcome.variants[0].label}], with its 95% interval; "
        "rates in percentage points. Blue is materially higher, orange lower, and grey not clearly "
        f"either. {DEPENDS} The verdict is another with weaker players. {MOVES} It is another at "
        "double the budget."
    )
    if len(labels) > MOST_ONE_BY_ONE:
        return HeatMap(
            "differences",
            title,
            caption,
            "",
            labels,
            "",
            headings,
            list(zip(*tiles, strict=True)),
            compact=True,
        )
    return HeatMap("differences", title, caption, "", headings, "", labels, tiles)
