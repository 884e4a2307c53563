"""With this hand, which should I play? Heat maps over two things about the cards at once."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from simulator.reports import Column, HeatMap, Table, Tile
from simulator.studies.effects import kinds
from simulator.studies.effects.arms import Where
from simulator.studies.effects.hands import Sorting
from simulator.studies.matchup.section import Section
from simulator.studies.tactics.design import MOST, Trial
from simulator.studies.tactics.overall import COMPARISON, PLAYERS, TACTIC, first_case, labels

NAMES = ("by_hand", *(f"{kind}_{n + 1}" for kind in ("worth", "best") for n in range(MOST)))
DEEPEST = 10  # Times the margin: the effect that gets the full colour.
NAME_LETTERS = 7
GAINING = 0, 2, 3, 5  # Colours, leaving out the one that means a loss.


class Grid:
    def __init__(self, sorting: Sorting) -> None:
        self.measure, (self.across, self.down, *_) = sorting.main, sorting.live_axes
        self.cells: list[list[Where]] = [
            [{self.down.key: y, self.across.key: x} for x in range(len(self.across.labels))]
            for y in reversed(range(len(self.down.labels)))
        ]
        self.size = len(self.down.labels) * len(self.across.labels)

    def chart(self, name: str, title: str, caption: str, tiles: list[list[Tile]]) -> HeatMap:
        axes = self.down.heading, self.down.labels[::-1], self.across.heading, self.across.labels
        return HeatMap(name, title, caption, *axes, tiles)


def section(trials: list[Trial]) -> Section:
    sorting = trials[0].left.sorting
    grid, first_field = Grid(sorting), [x for x in trials if x.field == trials[0].field]
    by_base = {x.base: [y for y in first_field if y.base == x.base] for x in first_field}
    single = [trial for trial in first_case(trials) if trial.forbidden]
    paying = [kinds.when_it_pays(f"always playing {x.tactic}", x.worth) for x in single]
    charts = [
        *(_best(grid, f"best_{n + 1}", rivals) for n, rivals in enumerate(by_base.values())),
        *(_worth(grid, f"worth_{n + 1}", x) for n, x in enumerate(single)),
    ]
    axes = grid.down, grid.across
    rows = [
        labels(trial) | {x.key: x.labels[where[x.key]] for x in axes} | comparison.row(where)
        for trial in first_field
        for comparison in trial.comparisons
        for row in grid.cells
        for where in row
    ]
    keys = [Column(axis.key, axis.heading) for axis in axes]
    columns = [TACTIC, *PLAYERS, COMPARISON, *keys, *kinds.columns(sorting)]
    findings = [f"For {trials[0].base}, compared with never, {full}" for _, full in paying]
    return Section(Table("by_hand", "Effects, in the heat maps", columns, rows), charts, findings)


def _best(grid: Grid, name: str, rivals: Sequence[Trial]) -> HeatMap:
    measure, names, key = grid.measure, [each.tactic for each in rivals], ""
    if max(map(len, names)) > NAME_LETTERS:
        key = "".join(f" {ascii_uppercase[n]} is {name}." for n, name in enumerate(names))
        names = list(ascii_uppercase)

    def tile(where: Where) -> Tile:
        gaps = [each.forcing.gap(measure, where, grid.size * len(rivals)) for each in rivals]
        if math.isnan(gaps[0].value):
            return Tile("-")
        clear = [n for n, gap in enumerate(gaps) if gap.low > 0 and gap.value >= measure.margin]
        if not clear:
            return Tile("free" if all(gap.high < measure.margin for gap in gaps) else "?")
        best = max(clear, key=lambda n: gaps[n].value)
        strength = 0.3 + gaps[best].value / (DEEPEST * measure.margin)
        return Tile(
            names[best], measure.figure(gaps[best].value), GAINING[best % len(GAINING)], strength
        )

    tiles = [list(map(tile, row)) for row in grid.cells]
    gaining = sum(bool(each.note) for row in tiles for each in row)
    return grid.chart(
        name,
        f"Which should {rivals[0].base} play? A tactic clearly gains with {gaining or 'none'} of "
        f"these {grid.size} kinds of hand",
        f"The tactic that gains most over its own judgement, against {rivals[0].field}, with the "
        f"gain in {measure.unit}. 'Free' means that none gains materially, and '?' that it is too "
        f"close to call.{key}",
        tiles,
    )


def _worth(grid: Grid, name: str, trial: Trial) -> HeatMap:
    measure = grid.measure

    def tile(where: Where) -> Tile:
        gap = trial.worth.gap(measure, where)
        reach = (gap.high - gap.low) / 2
        if not reach <= kinds.VAGUEST_DRAWN * measure.margin:
            return Tile("-")
        is_clear = trial.worth.gap(measure, where, grid.size).is_clear
        strength = is_clear * (0.15 + abs(gap.value) / (DEEPEST * measure.margin))
        note = f"±{measure.figure(reach)[1:]}"
        return Tile(measure.figure(gap.value), note, int(gap.value < 0), strength)

    gaps = [trial.worth.gap(measure, where, grid.size) for row in grid.cells for where in row]
    gains, losses = sum(gap.low > 0 for gap in gaps), sum(gap.high < 0 for gap in gaps)
    return grid.chart(
        name,
        f"Always playing {trial.tactic} clearly beats never with {gains or 'none'} of these "
        f"{grid.size} kinds of hand, and loses with {losses or 'none'}",
        f"Always playing {trial.tactic} against never, in {measure.unit}, for {trial.base} against "
        f"{trial.field}. Blue gains, orange loses, and grey may be either, "
        "allowing for there being so many tiles.",
        [list(map(tile, row)) for row in grid.cells],
    )
