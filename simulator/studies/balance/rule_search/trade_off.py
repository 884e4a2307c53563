"""Reports on a search: what its aims cost each other, and what its trials measured."""

import numpy as np
from numpy.typing import NDArray

from simulator.reports import Axis, Cloud, Column, Mark, Row, Scatter, Table
from simulator.stats import replicates
from simulator.studies.balance import ladder
from simulator.studies.balance.aims import excess
from simulator.studies.balance.ranking import Place
from simulator.studies.balance.results import Results
from simulator.studies.balance.rule_search.selection import Goal, Selection
from simulator.studies.balance.rule_search.space import Space
from simulator.studies.balance.variants import changes_as_text
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row

NAMES = ("trials", "trade_off")
QUESTION = "What do the aims cost each other?"
ORDINALS = ("first choice", "second", "third", "fourth")
MOST_PANELS = 2

Flags = NDArray[np.bool]


def section(
    results: Results, places: list[Place], space: Space, goals: list[Goal], found: Selection
) -> Section:
    """Draw the first aim that has no limit, or else the last, against the others."""
    main = next((n for n, x in enumerate(goals) if x.aim.limit is None), len(goals) - 1)
    others = [n for n, x in enumerate(goals) if x.figure is not goals[main].figure]
    excesses = [goal.excess(level) for goal, level in zip(goals, found.levels, strict=True)]
    limits = [x <= 0 for goal, x in zip(goals, excesses, strict=True) if goal.aim.limit is not None]
    within = _all(limits, len(space.variants))
    # An aim with no limit is met within a margin of the best that keeps to the limits.
    meets = [
        own <= (own[within if within.any() else ...].min() + 1 if goal.aim.limit is None else 0)
        for goal, own in zip(goals, excesses, strict=True)
    ]
    point = _point(goals, excesses[main], meets, main)

    def axis(number: int) -> Axis:
        figure = goals[number].figure
        label = figure.heading + ", points" * (figure.scale == "gap")
        label += ", either way" * goals[number].aim.is_by_size(figure)
        band = ladder.band([each.aim for each in goals], figure)
        return Axis(label, figure.scale, (found.levels[number] * figure.margin).tolist(), band)

    def marks(across: int | None) -> list[Mark]:
        return [
            Mark(
                ordinal if number else results.names[0],
                (len(results.changed_keys(number)),) * 3
                if across is None
                else _confirmed(results, goals[across], number),
                _confirmed(results, goals[main], number),
            )
            for ordinal, (number, _) in zip(ORDINALS, places, strict=False)
        ]

    by_changes = Axis("Rules changed", "number", (space.choices > 0).sum(axis=1).tolist())
    clouds = [Cloud(axis(n), marks(n)) for n in others[:MOST_PANELS]]
    caption = (
        f"Each small dot is a rough estimate for one of {len(space.variants):,} sets of rules. "
        + "Green ones seem to keep to all your limits. " * bool(limits)
        + f"The named ones were measured afresh, {results.whom}; thin lines are 95% intervals."
    )
    chart = Scatter(
        "trade_off",
        point,
        caption,
        axis(main),
        clouds or [Cloud(by_changes, marks(None))],
        (within & bool(limits)).tolist(),
    )
    return Section(_trials(space, goals, found), [chart], [f"{point}."], QUESTION)


def _all(flags: list[Flags], size: int) -> Flags:
    return np.asarray(np.logical_and.reduce([np.ones(size, bool), *flags]))


def _confirmed(results: Results, goal: Goal, number: int) -> tuple[float, float, float]:
    level = results.level(results.figure(goal.figure.key), number)
    if goal.aim.is_by_size(goal.figure):
        return excess(goal.aim._replace(limit=None), goal.figure, level)
    return level


def _point(goals: list[Goal], behind: NDArray[np.float64], meets: list[Flags], main: int) -> str:
    """Say which aim costs most of the main one. A variant is so many margins `behind` in that."""
    others, size = [n for n in range(len(goals)) if n != main], len(behind)
    goal, opening = goals[main], "By rough estimates,"
    if goal.aim.limit is not None or not others:
        count = int(_all(meets, size).sum())
        return f"{opening} {count or 'none'} of the {size:,} sets of rules can meet every aim"
    if not (able := _all([meets[n] for n in others], size)).any():
        return f"{opening} none of the {size:,} sets of rules can meet every aim"

    def cost(aim: int) -> float:
        without = _all([meets[n] for n in others if n != aim], size)
        return float(behind[able].min() - behind[without].min())

    dearest = max(others, key=cost)
    if cost(dearest) <= 1:
        return f"{opening} your other aims cost little of {goal.aim.quoted}"
    gap = goal.figure.gap_text(cost(dearest) * goal.figure.margin)[1:]
    unit = goal.figure.unit or "points" * (goal.figure.scale != "number")
    amount = f"{gap} {unit}".rstrip()
    return f"{opening} {goals[dearest].aim.quoted} costs {amount} of {goal.aim.quoted}"


def _trials(space: Space, goals: list[Goal], found: Selection) -> Table:
    figures, rows = list(dict.fromkeys(each.figure for each in goals)), []
    for number, readings in found.trials.items():
        label, options = space.variants[number]
        row: Row = {
            "variant": label,
            "changes": changes_as_text(options, space.variants[0].options),
        }
        for figure in figures:
            level = replicates.level([readings[figure.key]])
            row |= as_row(figure.key, level if figure.is_signed else level.within(0, np.inf))
        rows.append(row | {"is_finalist": number in found.finalists})
    columns = [Column("variant", "Variant"), *(each.column for each in figures)]
    title = "The search's trials, whose best figures are flattered by luck"
    return Table("trials", title, [*columns, Column("is_finalist", "Finalist")], rows)
