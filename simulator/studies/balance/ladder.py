"""Shows each main figure up a ladder of players, and says whether it has settled with skill."""

import math

from simulator.reports import Aim as Band
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.stats.intervals import unpaired_difference
from simulator.stats.verdicts import Verdict
from simulator.studies.balance.aims import Aim
from simulator.studies.balance.groups import EXPERT, MASTER, RUNGS
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.results import Results
from simulator.studies.core.figure import Figure
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.runner import Section
from simulator.studies.core.vetting import NO_VERDICT
from simulator.studies.core.wording import as_row, capitalised, counted, listed
from simulator.studies.run import winning

QUESTION = "Does it hold for better players?"
RISING, FALLING, SETTLED, UNKNOWN = "still rising", "still falling", "settled", "cannot tell"
UNPLAYED = "not measured"
PLAYERS = "Steady plays like a club player, the expert taught itself, and master also looks ahead."
LONGEST_NAME = 36  # A longer name does not fit at the end of a line.


def names(figures: list[Figure[Runs]]) -> list[str]:
    charts = [f"{each.key}_ladder" for each in figures if each.is_headline]
    return ["ladder", "baseline_ladder", "variant_ladder", *charts]


def trend(results: Results, figure: Figure[Runs], number: int) -> str:
    """Judge the step from the experts to master."""
    if not results.has(figure, MASTER):
        return UNPLAYED
    if not results.is_judged(figure, number, MASTER):
        return NO_VERDICT

    def verdict(among: int) -> Verdict:
        levels = (results.level(figure, number, rung, among) for rung in (MASTER, EXPERT))
        return figure.verdict(unpaired_difference(*levels))

    if verdict(1) is Verdict.SAME:
        return SETTLED
    # The report picks out whichever main figures are moving, so that must allow for their number.
    main = sum(each.is_headline and results.has(each, MASTER) for each in results.figures)
    return {Verdict.BETTER: RISING, Verdict.WORSE: FALLING}.get(verdict(main), UNKNOWN)


def band(aims: list[Aim], figure: Figure[Runs]) -> Band | None:
    """Give the range that meets the first threshold on this figure, for a chart to shade."""
    for aim in aims:
        if aim.key == figure.key and aim.limit is not None:
            label = f"aim: {aim.wish(figure)}"
            if not aim.under:
                return Band(label, aim.limit)
            floor = -aim.limit if aim.is_by_size(figure) else None if figure.is_signed else 0
            return Band(label, floor, aim.limit)
    return None


def sections(results: Results, aims: list[Aim], focus: int, focus_name: str) -> list[Section]:
    """Report on the baseline, and on the variant that the answer is about."""
    if EXPERT not in results.groups:
        return [Section(Table("ladder", QUESTION, [], []), [], _among_experts(results), QUESTION)]
    figures = [each for each in results.figures if each.is_headline]
    shown = {0: results.mention(0)} | ({focus: focus_name} if focus else {})
    findings = [
        _finding(results, figures, number, name)
        for number, name in shown.items()
        if MASTER in results.groups and not results.flaw(number)
    ]
    charts = {each: _chart(results, each, aims, shown) for each in figures}
    aimed = {each.key for each in aims}
    first = max(
        figures,
        key=lambda x: (trend(results, x, 0) in (RISING, FALLING), x.key in aimed, x.key == "ties"),
    )
    picked = [charts.pop(first)]
    return [
        Section(_whole_table(results, figures), picked, findings, QUESTION, [*charts.values()]),
        *(Section(_short_table(results, figures, *each)) for each in shown.items()),
    ]


def _among_experts(results: Results) -> list[str]:
    if not (experts := results.experts):
        return []
    findings = [f"With {results.mention(0)}, experts played too.", winning.experts_seats(experts)]
    if balance_profile(results.game).race == experts.job.unit:  # Both count tied hands.
        findings.append(winning.experts_ties(experts))
    return [" ".join(findings)]


def _rungs(results: Results) -> list[str]:
    return [each for each in RUNGS if each in results.groups]


def _finding(results: Results, figures: list[Figure[Runs]], number: int, name: str) -> str:
    trends = {x: trend(results, x, number) for x in figures if results.has(x, MASTER)}
    parts = []
    if moving := [x for x, own in trends.items() if own in (RISING, FALLING)]:
        phrases = [x.moved(trends[x] == RISING) for x in moving]
        parts.append(f"more skill still brings {listed(phrases)}")
    if settled := [x.name for x, own in trends.items() if own == SETTLED]:
        parts.append(f"skill no longer changes {listed(settled, 'or')}")
    unknown = [x.name for x, own in trends.items() if own == UNKNOWN]
    if unknown and not (number and parts):  # The baseline's finding has said it.
        about = "about the rest" if unknown[1:] else f"about {unknown[0]}"
        about = about if parts else "whether any figure has settled"
        hands = counted(results.measured[number][MASTER].hands, "hand")
        parts.append(f"master's {hands} are too few to tell {about}")
    return f"With {name}, {'; '.join(parts)}."


def _whole_table(results: Results, figures: list[Figure[Runs]]) -> Table:
    rows: list[Row] = []
    for number, variant in enumerate(results.variants):
        for figure in figures:
            row: Row = {"variant": variant.label, "figure": figure.key}
            for rung in RUNGS:
                row |= as_row(rung, results.level(figure, number, rung))
            rows.append(row | {"trend": trend(results, figure, number)})
    columns = [Column(key, key.capitalize()) for key in ("variant", "figure", "trend")]
    return Table("ladder", "Whether each main figure has settled with skill", columns, rows)


def _short_table(results: Results, figures: list[Figure[Runs]], number: int, name: str) -> Table:
    def cell(figure: Figure[Runs], rung: str) -> str | None:
        value, low, high = results.level(figure, number, rung)
        doubt = f" {figure.give_or_take(max(value - low, high - value))}" * (rung == MASTER)
        return None if math.isnan(value) else figure.text(value) + doubt

    rows: list[Row] = [
        {"figure": figure.heading}
        | {rung: cell(figure, rung) for rung in _rungs(results)}
        | {"trend": trend(results, figure, number)}
        for figure in figures
    ]
    columns = [Column("figure", "Figure"), *(Column(x, x) for x in _rungs(results))]
    key = "variant_ladder" if number else "baseline_ladder"
    title = f"{capitalised(name)}, from the weakest players to the strongest"
    return Table(key, title, [*columns, Column("trend", "Trend")], rows, True)


def _chart(results: Results, figure: Figure[Runs], aims: list[Aim], shown: dict[int, str]) -> Chart:
    rungs = [each for each in _rungs(results) if results.has(figure, each)]
    caption = f"{figure.meaning} {PLAYERS} Thin lines are 95% intervals."
    lines = []
    for colour, number in enumerate(shown):
        levels = {rung: results.level(figure, number, rung) for rung in rungs}
        points = [Point(x, *level) for x, level in levels.items() if not math.isnan(level.value)]
        if len(label := results.names[number]) > LONGEST_NAME:
            label = "the changed rules" if number else "the baseline"
            caption += f" {capitalised(label)}: {results.names[number]}."
        lines.append(Series(label, colour, points))
    found, baseline = trend(results, figure, 0), results.mention(0)
    title = f"{figure.heading}, from the weakest players to the strongest"
    if found == SETTLED:
        title = f"With {baseline}, more skill no longer changes {figure.name}"
    elif found in (RISING, FALLING):
        title = f"With {baseline}, more skill still brings {figure.moved(found == RISING)}"
    return Chart(
        f"{figure.key}_ladder",
        title,
        caption,
        figure.heading + ", points" * (figure.scale == "gap"),
        lines,
        "Who fills every seat, weakest first",
        scale=figure.scale,
        categories=rungs,
        ordered=True,
        aim=band(aims, figure),
    )
