"""What should I bid? The experiment's results, the crib that they give, and a trial of the crib."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator import auction
from simulator.auction import PASS, STRAINS, TRUMPLESS_BIDS
from simulator.catalog.troika import counting
from simulator.catalog.troika.bids import crib, forcing
from simulator.catalog.troika.counting import PLACES
from simulator.compiler.lanes import Words
from simulator.games.troika.hand import largest_swing
from simulator.reports import Chart, Column, HeatMap, Point, Row, Series, Table, Tile
from simulator.running.job import Job
from simulator.stats.histogram import Histogram
from simulator.stats.intervals import Estimate, bounded_mean, difference, rate
from simulator.studies.core import inputs
from simulator.studies.core.figure import WIN_SHARE
from simulator.studies.core.runner import Played, Runner, Section, play_all, whole
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row, plural
from simulator.studies.effects.arms import Arms, Comparison
from simulator.studies.run.lineup import Experiment

NAMES = ("crib", "crib_trial", "forced_bids", *(f"bidding_{place}" for place in PLACES))
GLOSSARY = counting.GLOSSARY | {
    "Crib": "What to bid: '6 from 9' means bid 6 with a count of 9 or more, up to the next entry. "
    "Where there is no line, pass if you may. It ignores the score, and is a simple reply to these "
    "players, not to all.",
}
PLACE, STANDING = Column("seat", "Place"), Column("standing", "Standing bid")
FEWEST_LISTED = 100  # A situation with fewer hands is left out.
SUIT_BIDS_DRAWN = 4


def experiment(setting: Setting, job: Job) -> Experiment:
    studied, rival = job.sides
    single_hands = replace(setting, unit="hand")
    jobs, calls = forcing.jobs_for(single_hands, studied, rival), forcing.calls_in(setting)

    def perform(runner: Runner, _: Played) -> None:
        runner.glossary |= GLOSSARY
        with runner.unless_interrupted("Interrupted before the bidding experiment was finished."):
            played = runner.count(play_all(jobs, runner.executor))
            stake = largest_swing(setting.options.in_force("hand"))
            results = ForcedBids(forcing.results(played, calls), stake)
            runner.sections.append(_forced_bids(results))
            whole(played)
            if not setting.holding:  # Partner's cards are not those that a crib would be made for.
                sheet = crib.work_out(results.by_call)
                trial = _trial(runner, setting, job, sheet)
                runner.sections[:0] = [_crib(sheet, studied.name), trial]

    return Experiment(job, "in the bidding experiment", perform)


class ForcedBids(NamedTuple):
    """What each call earned, when a seat was made to make it."""

    by_call: dict[int, Histogram]
    stake: float

    @property
    def calls(self) -> list[int]:
        return list(self.by_call)

    def hands(self, call: int, place: int, high: int, count: int) -> Histogram:
        return self.by_call[call].where(place=place, standing=high, count=count)

    def net(self, call: int, place: int, high: int, count: int) -> tuple[int, Estimate]:
        hands = self.hands(call, place, high, count)
        return hands.count, bounded_mean(hands.mean("net"), self.stake)


def _forced_bids(results: ForcedBids) -> Section:
    seen = np.moveaxis(forcing.totals(results.by_call), 0, -1)
    rows: list[Row] = []
    for place, high, count, number in np.argwhere(
        seen >= min(FEWEST_LISTED, seen.max() or 1)
    ).tolist():
        hands, net = results.net(results.calls[number], place, high, count)
        situation = PLACES[place], crib.standing_in_words(high), counting.LABELS[count]
        row = dict(zip(("seat", "standing", "count"), situation, strict=True))
        call = _name(results.calls[number])
        rows.append(row | {"bid": call, "hands": hands} | as_row("net_points", net))
    columns = [
        PLACE,
        STANDING,
        Column("count", "Count"),
        Column("bid", "Made to bid"),
        Column("hands", "Hands", "count"),
        Column("net_points", "Net points", "number"),
    ]
    # For each place, the commonest standing bid that leaves a real choice.
    hands_by_standing = seen.sum(axis=2).max(axis=2)
    hands_by_standing[-1, 0] = 0
    charts = [
        _by_count(results, place, int(hands.argmax()))
        for place, hands in enumerate(hands_by_standing)
        if hands.any()
    ]
    return Section(
        Table("forced_bids", "Net points when a seat is made to bid", columns, rows), charts
    )


def _by_count(results: ForcedBids, place: int, high: int) -> Chart:
    """Draw the best calls in one situation. A call keeps its colour from chart to chart."""
    lines = {call: _line(results, call, place, high) for call in results.calls}
    lines = {call: line for call, line in lines.items() if line}
    best = {end: max(lines, key=lambda call: lines[call][end].value) for end in (0, -1)}
    in_suit, no_trump, low = ([x for x in lines if x & strain.bids] for strain in STRAINS)
    drawn = {min(lines), *in_suit[:SUIT_BIDS_DRAWN], *no_trump[:1], *low[:1], *best.values()}
    least = auction.level_of(results.calls[1])

    def colour(call: int) -> int | None:
        level = auction.level_of(call) - least
        return None if call == PASS else level + SUIT_BIDS_DRAWN * (call in low)

    series = [Series(_name(x), colour(x), lines[x], x in no_trump + low) for x in sorted(drawn)]
    who = "the dealer" if PLACES[place] == "dealer" else f"the {PLACES[place]} bidder"
    standing = f"over {crib.standing_in_words(high)}" if high else "with no bid yet"
    lowest, tries = min(lines), len(lines) * counting.COUNTS

    def is_beaten(count: int) -> bool:
        usual, *others = (results.hands(x, place, high, count).mean("net") for x in sorted(lines))
        return any(difference(x, usual, tries, 2 * results.stake).low > 0 for x in others)

    first = next(filter(is_beaten, range(counting.COUNTS)), None)
    alternative = "passing" if lowest == PASS else f"bidding {_name(lowest)}"
    advice = f"no bid is shown to beat {alternative}"
    if first is not None:
        advice = f"a bid first clearly beats {alternative} with a count of {counting.LABELS[first]}"
    return Chart(
        f"bidding_{PLACES[place]}",
        f"For {who}, {standing}, {advice}",
        "The team's score less the other's, when this seat is made to pass or to bid and play goes "
        "on, with 95% intervals. Poor bids and rare counts are left out.",
        "Net points a hand",
        series,
        "Count of the hand",
        scale="number",
    )


def _line(results: ForcedBids, call: int, place: int, high: int) -> list[Point]:
    nets = [results.net(call, place, high, n) for n in range(counting.COUNTS)]
    fewest = min(FEWEST_LISTED, max(hands for hands, _ in nets) or 1)
    return [
        Point(counting.LEAST + n, *net) for n, (hands, net) in enumerate(nets) if hands >= fewest
    ]


def _name(call: int) -> str:
    return auction.names(call)[0]


def _crib(sheet: Words, name: str) -> Section:
    lines = list(crib.lines(sheet))
    rows = [
        {
            "seat": PLACES[place],
            "standing": crib.standing_in_words(high),
            "advice": crib.line_in_words(sheet[place, high]),
        }
        for place, high in lines
    ]
    table = Table(
        "crib",
        'Crib ("7 from 9" means bid 7 if the count of your hand is 9 or more)',
        [PLACE, STANDING, Column("advice", "Bid")],
        rows,
        headline=bool(rows),
    )
    if not rows:
        return Section(table, [], ["There were too few deals for a crib, so it only passes."])
    least = min((call for call in sheet.ravel().tolist() if call > PASS), default=PASS)

    def tile(call: int) -> Tile:
        above_least = auction.level_of(call) - auction.level_of(least)
        strength = 0 if call == PASS else 0.3 + 0.25 * above_least
        return Tile(_name(call), "", int(call & TRUMPLESS_BIDS != 0), strength)

    chart = HeatMap(
        "crib",
        f"Bidding {rows[0]['seat']}: {rows[0]['advice'].replace('from', 'from a count of', 1)}",
        f"The crib, for a player whose partner bids, and who plays the cards, as {name} does.",
        "Place, and the standing bid",
        [f"{row['seat']}, {row['standing']}" for row in rows],
        "Count of the hand",
        counting.LABELS,
        [[tile(call) for call in sheet[line].tolist()] for line in lines],
        compact=True,
        footnote=f"Count: {counting.GLOSSARY['Count']}",
    )
    return Section(table, [chart], [f"The count for the crib: {counting.GLOSSARY['Count']}"])


def _trial(runner: Runner, setting: Setting, job: Job, sheet: Words) -> Section:
    """Try the crib on the next seed's deals, which it was not made from."""
    (studied, rival), arms = job.sides, Arms()
    fresh = replace(setting, seed=(setting.seed + 1) % inputs.LARGEST_SEED)
    ways = (arms.add(fresh, each, [rival]) for each in (crib.follower(sheet, studied), studied))
    comparison = Comparison(f"the crib v {studied.name}'s bidding", *ways)
    arms.take(runner.play(arms.jobs))
    points, arm = comparison.arm.buckets.main, comparison.arm
    share, net = rate(arm.read(WIN_SHARE)), bounded_mean(arm.read(points), points.bound / 2)
    gains = {figure: comparison.gap(figure) for figure in (WIN_SHARE, points)}
    row = as_row("win_share", share) | as_row("net_points", net)
    row |= as_row("win_share_gain", gains[WIN_SHARE]) | as_row("net_points_gain", gains[points])
    columns = [
        Column("win_share", "Win share", "percent"),
        Column("net_points", "Net points a hand", "number"),
        Column("win_share_gain", "Win share gained, points", "gap"),
        Column("net_points_gain", "Net points gained", "number"),
    ]
    finding = (
        f"On fresh deals, a team that bids by the crib wins {share.value:.1%} of "
        f"{plural(setting.unit)} against {rival.name}. Compared with {studied.name}'s own bidding, "
        f"it scores {points.gap_words(gains[points])}."
    )
    title = f"The crib on fresh deals, and its gain over {studied.name}'s own bidding"
    return Section(Table("crib_trial", title, columns, [row]), [], [finding])
