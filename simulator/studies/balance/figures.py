"""The figures by which sets of rules are compared, each defined once."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.games.troika.state import FORCED
from simulator.reports import Scale
from simulator.stats.intervals import Estimate, Ratio
from simulator.stats.replicates import Reading
from simulator.stats.verdicts import MARGIN
from simulator.studies.balance.playing import CARELESSNESS, Runs
from simulator.studies.balance.tallies import COMEBACKS, LEAD_CHANGES, TOLD
from simulator.studies.bids.ledger import Ledger, rules_of
from simulator.studies.bids.tallies import bid_names
from simulator.studies.effects.measures import HANDS, SHARE
from simulator.studies.matchup.outcomes import PARTS
from simulator.studies.matchup.section import Played
from simulator.studies.matchup.tallies import LONGEST
from simulator.studies.wording import counted, plural

TAIL = 0.95


class Figure(NamedTuple):
    key: str
    name: str  # Goes after "raises".
    meaning: str
    scale: Scale
    read: Callable[[Runs], list[Reading]]  # With several readings, the figure is the largest.
    is_signed: bool = False  # So that an aim is about its size.
    is_of_treason_cards: bool = False  # So that it says nothing where other cards matter.

    @property
    def margin(self) -> float:
        return 0.1 if self.scale == "number" else MARGIN

    @property
    def heading(self) -> str:
        short = self.name.removeprefix("the ")
        return short[0].upper() + short[1:]

    def text(self, value: float) -> str:
        forms = {
            "percent": f"{value:.1%}",
            "gap": f"{100 * value:{'+' * self.is_signed}z.1f}",
            "number": f"{value:z.2f}",
        }
        return forms[self.scale]

    def amount(self, value: float) -> str:
        return self.text(value) + (" points" if self.scale == "gap" else "")

    def words(self, level: Estimate) -> str:
        if math.isnan(level.value):
            return "not defined"
        return f"{self.amount(level.value)} ({self.text(level.low)} to {self.text(level.high)})"

    def change(self, gap: float) -> str:
        return f"{gap:+z.2f}" if self.scale == "number" else f"{100 * gap:+z.1f}"


def _reading(played: Played, totals: object, counts: object, less: float = 0) -> list[Reading]:
    return [Reading.of(Ratio(np.asarray(totals), np.asarray(counts), played.deals), less)]


def _share(played: Played, counts: np.ndarray) -> list[Reading]:
    """Of the second of two cells."""
    return _reading(played, counts[:, 1], counts.sum(axis=1))


def seat_edges(played: Played) -> list[Reading]:
    """In single hands, from the first to lead or bid round to the dealer."""
    seats = played.counts["seats"].swapaxes(0, 1)[-played.job.options.sides :]
    return [_reading(played, x[:, SHARE] / PARTS, x[:, HANDS], played.par)[0] for x in seats]


def _seat_edge(runs: Runs) -> list[Reading]:
    edges = seat_edges(runs["equals"])
    return edges if len(edges) == 2 else [*edges, *(-each for each in edges)]


def _first_dealer(runs: Runs) -> list[Reading]:
    played = runs["equals"]
    return [Reading.of(played.outcomes("contests")[:, -1].share, played.par)]


def _lengths(played: Played) -> np.ndarray:
    return played.counts["hands"][:, :, 1]


def usual_longest(runs: Runs) -> int:
    so_far = _lengths(runs["equals"]).sum(axis=0).cumsum()
    return min(int(np.argmax(so_far >= TAIL * so_far[-1])) + 1, LONGEST - 1)


def _skill_in_hand(runs: Runs) -> list[Reading]:
    played = runs["careless"]
    sums = played.counts["seats"].sum(axis=1)
    return _reading(played, sums[:, SHARE] / PARTS, sums[:, HANDS], played.par)


def _contest_share(played: Played) -> Reading:
    return Reading.of(played.outcomes("contests")[0,].share, played.par)


def _worth(tactic: str) -> Callable[[Runs], list[Reading]]:
    return lambda x: [_contest_share(x[f"always {tactic}"]) - _contest_share(x[f"never {tactic}"])]


def _of_equals(read: Callable[[Played], list[Reading]]) -> Callable[[Runs], list[Reading]]:
    return lambda runs: read(runs["equals"])


def _story(amount: int, cells: slice) -> Callable[[Runs], list[Reading]]:
    def read(played: Played) -> list[Reading]:
        sums = played.counts["story"][:, cells].sum(axis=1)
        return _reading(played, sums[:, amount], sums[:, TOLD])

    return _of_equals(read)


def _contracts(part: Callable[[Ledger, list[str]], object]) -> Callable[[Runs], list[Reading]]:
    def read(played: Played) -> list[Reading]:
        ledger = Ledger.of(played, "manner")
        return _reading(played, part(ledger, bid_names(rules_of(played))), ledger.by_batch)

    return _of_equals(read)


def _levels(ledger: Ledger, bids: list[str]) -> object:
    return sum(int(bid.removesuffix("NT")) * ledger[0, n].by_batch for n, bid in enumerate(bids))


def figures_for(game: str, unit: str, longest: int) -> list[Figure]:
    """`longest` is where the long tail starts."""
    is_treason, units = game == "treason", plural(unit)
    story, limited = ("hand", "rubbers") if is_treason else ("match", "matches")
    careless = f"who play a random card {CARELESSNESS:.0%} of the time"
    behind = "with two thirds of the tricks played" if is_treason else "by a quarter of the target"
    common = [
        Figure(
            "seat_edge",
            "the seat edge",
            "How far from par the best or worst seat's win share is in a hand, in points.",
            "gap",
            _seat_edge,
        ),
        Figure(
            "dealer_edge",
            "the first dealer's edge",
            f"The first dealer's win share over a whole {unit}, less par, in points.",
            "gap",
            _first_dealer,
            is_signed=True,
        ),
        Figure(
            "ties",
            "ties",
            f"The share of {plural(story)} that nobody wins alone.",
            "percent",
            _of_equals(lambda x: _share(x, x.counts["story"][:, ::-1, TOLD])),
        ),
        Figure(
            "unfinished",
            f"unfinished {limited}",
            f"The share of {limited} that max_hands stops.",
            "percent",
            _of_equals(lambda x: _share(x, x.counts["stops"])),
        ),
        Figure(
            "length",
            f"hands a {unit}",
            f"How many hands a {unit} takes, on average.",
            "number",
            _of_equals(lambda x: _reading(x, x.hands, _lengths(x).sum(axis=1))),
        ),
        Figure(
            "long_tail",
            f"{units} over {counted(longest, 'hand')}",
            f"The share of {units} that run longer than this. The length is chosen so that at most "
            f"{1 - TAIL:.0%} of the baseline's do, but is no more than {LONGEST - 1}.",
            "percent",
            _of_equals(
                lambda x: _reading(x, _lengths(x)[:, longest:].sum(axis=1), _lengths(x).sum(axis=1))
            ),
        ),
        Figure(
            "skill_in_hand",
            "skill's edge in a hand",
            f"A player's win share in a hand, less par, against copies of itself {careless}.",
            "gap",
            _skill_in_hand,
        ),
        Figure(
            "skill",
            f"skill's edge in a {unit}",
            f"A player's win share in a {unit}, less par, against copies of itself {careless}.",
            "gap",
            lambda runs: [_contest_share(runs["careless"])],
        ),
        Figure(
            "lead_changes",
            f"lead changes a {story}",
            f"How often in a {story} the sole lead passes from one side to another.",
            "number",
            _story(LEAD_CHANGES, slice(None)),
        ),
        Figure(
            "comebacks",
            "comebacks",
            f"Of the {plural(story)} won alone, those whose winner was behind {behind}.",
            "percent",
            _story(COMEBACKS, slice(1, None)),
        ),
        Figure(
            "choice",
            "real choices",
            "The share of turns with a choice between cards that are not as good as each other.",
            "percent",
            _of_equals(lambda x: _share(x, x.counts["turns"])),
        ),
    ]
    return common + (TREASON if is_treason else TROIKA)


TREASON = [
    Figure(
        name.lower(),
        f"the {name}'s worth",
        f"What always playing a {name} gains over never, for the first third of a hand, in points "
        "of win share. Far from 0, one way of playing dominates.",
        "gap",
        _worth(name.lower()),
        is_signed=True,
        is_of_treason_cards=True,
    )
    for name in ("Kirby", "Retter")
]
TROIKA = [
    Figure(
        "made",
        "contracts made",
        "The share of contracts that are made.",
        "percent",
        _contracts(lambda ledger, _: ledger.made.totals),
    ),
    Figure(
        "level",
        "the average bid",
        "The average contract, in points.",
        "number",
        _contracts(_levels),
    ),
    Figure(
        "least_bid",
        "contracts at the minimum",
        "The share of contracts at the lowest level allowed. The fewer, the wider their spread.",
        "percent",
        _contracts(lambda ledger, _: ledger[0, :2].by_batch),
    ),
    Figure(
        "no_trump",
        "no-trump contracts",
        "The share of contracts at no-trump.",
        "percent",
        _contracts(lambda ledger, _: ledger[0, 1::2].by_batch),
    ),
    Figure(
        "forced",
        "forced bids",
        "The share of contracts that were bid by a dealer who could not pass.",
        "percent",
        _contracts(lambda ledger, _: ledger[0, :, FORCED].by_batch),
    ),
    Figure(
        "five",
        "the worth of 5H",
        "How many more points a hand the team that is dealt 5H scores than the other.",
        "number",
        _of_equals(lambda x: _reading(x, x.counts["five"][:, 0, 1], x.counts["five"][:, 0, 0])),
        is_signed=True,
    ),
]
