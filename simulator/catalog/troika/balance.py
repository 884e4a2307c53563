"""What a balance study measures in Troika, and the rules that it tries by default."""

from collections.abc import Callable
from itertools import product

from simulator.cards import FIVE_OF_HEARTS, THREE_OF_SPADES
from simulator.catalog.troika.contracts import Contracts, level_named
from simulator.catalog.troika.tallies import bid_tallies
from simulator.engine.seats import for_seat
from simulator.games.troika.options import TroikaOptions
from simulator.games.troika.state import TroikaState
from simulator.games.troika.view import TroikaView
from simulator.reports import Chart, Column, Point, Series, Table
from simulator.running.tally import Case, Tally
from simulator.stats import replicates
from simulator.stats.intervals import Reading
from simulator.studies.balance.details import PLAYERS, VARIANT, by_variant
from simulator.studies.balance.playing import Runs
from simulator.studies.balance.results import Results
from simulator.studies.balance.tallies import (
    Lead,
    follow_lead,
    has_choice,
    race_end,
    races_tally,
    turns_tally,
)
from simulator.studies.core.figure import Figure
from simulator.studies.core.profile import BalanceProfile, Breakdown
from simulator.studies.core.runner import Section
from simulator.studies.core.wording import as_row, capitalised, listed

# These are the other readings of what the published rules leave in doubt.
ALTERNATIVES = {
    "dealer": ("may_equal", "must_beat", "must_bid"),
    "all_pass": ("dealer_bids", "pass_out"),
    "no_trump": ("outranks", "equal", "off"),
    "defenders_score": ("true", "false"),
}
# These are the ways in which clubs differ over bidding and scoring a hand.
SEARCH_SPACE: dict[str, tuple[object, ...]] = {
    "min_bid": (6, 5, 7, 8),
    "dealer": ("may_equal", "must_beat", "must_bid"),
    "all_pass": ("dealer_bids", "pass_out"),
    "no_trump": ("outranks", "equal", "off"),
    "no_trump_multiplier": (1, 2),
    "low_no_trump": ("off", "below"),
    "kitty": (False, True),
    "pass_cards": (0, 1),
    "defenders_score": (True, False),
    "bid_to_win": (False, True),
}
RAREST_DRAWN = 0.005


def _tallies(options: TroikaOptions, unit: str, rule_cards: int) -> tuple[Tally, ...]:
    return (
        turns_tally(turn, FIVE_OF_HEARTS | THREE_OF_SPADES | rule_cards),
        races_tally(hand_end, Lead, max(options.target // 4, 1)),
        Tally("five_dealt", {}, five_dealt, amounts=("net",)),
        *bid_tallies(options, 1, unit),
    )


def turn(_: TroikaState, view: TroikaView, special: int) -> Case:
    return True, has_choice(view, special)


def hand_end(state: TroikaState, lead: Lead, far: int) -> Case:
    """Follow the lead through a match, and count the match when it ends."""
    gap, starting = state.scores[0] - state.scores[1], state.hand_number == 0
    even, odd = for_seat(1, 0), for_seat(1, 1)
    follow_lead(lead, even if gap > 0 else odd if gap < 0 else 0, starting)
    behind = odd if gap >= far else even if gap <= -far else 0
    lead.behind = behind | (0 if starting else lead.behind)
    return race_end(lead, state.contest_winners != 0, state.contest_winners)


def five_dealt(state: TroikaState) -> Case:
    """A hand with 5H in the kitty is not counted."""
    net = state.gains[0] - state.gains[1]
    even, odd = state.dealt[0] | state.dealt[2], state.dealt[1] | state.dealt[3]
    return (even | odd) & FIVE_OF_HEARTS != 0, net if even & FIVE_OF_HEARTS else -net


def _of_contracts(read: Callable[[Contracts], Reading]) -> Callable[[Runs], Reading]:
    return lambda runs: read(Contracts.of(runs["equals"]))


FIGURES = (
    Figure(
        "made",
        "contracts made",
        "percent",
        _of_contracts(lambda x: x.mean("made")),
        "The share of contracts that are made.",
        is_headline=True,
    ),
    Figure(
        "level",
        "the average bid",
        "number",
        _of_contracts(lambda x: x.per_case(x.weighted("bid", level_named))),
        "The average contract, in points.",
        phrases=("lower bids", "higher bids"),
    ),
    Figure(
        "least_bid",
        "contracts at the minimum",
        "percent",
        _of_contracts(
            lambda x: x.share(
                bid=[bid for bid in x.bids if level_named(bid) == level_named(x.bids[0])]
            )
        ),
        "The share of contracts at the lowest level allowed. The fewer, the wider their spread.",
    ),
    Figure(
        "no_trump",
        "no-trump contracts",
        "percent",
        _of_contracts(lambda x: x.share(bid=x.bids_in("no-trump", "low no-trump"))),
        "The share of contracts at no-trump, high or low.",
    ),
    Figure(
        "forced",
        "forced bids",
        "percent",
        _of_contracts(lambda x: x.share(manner="forced")),
        "The share of contracts that were bid by a dealer who could not pass.",
    ),
    Figure[Runs](
        "five",
        "the worth of 5H",
        "number",
        lambda runs: runs["equals"]["five_dealt"].mean("net"),
        "How many more points a hand the team that is dealt 5H scores than the other.",
        is_signed=True,
    ),
)


def _pointless(options: TroikaOptions) -> list[str]:
    has_low = options.low_no_trump != "off"
    has_no_trump = has_low or options.no_trump != "off"
    return ["low_counters"] * (not has_low) + ["no_trump_multiplier"] * (not has_no_trump)


def _contracts(results: Results) -> Section:
    rows, panels, main = [], [], results.groups[0]
    for (number, variant), group in product(enumerate(results.variants), results.groups):
        readings = results.measured[number][group].breakdowns["contracts"]
        shares = {bid: replicates.level(each).within(0.0, 1.0) for bid, each in readings.items()}
        for bid, share in shares.items():
            row = {"variant": variant.label, "players": group, "bid": bid}
            rows += [row | as_row("rate", share)] if share.value > 0 else []
        drawn = [Point(bid, *share) for bid, share in shares.items() if share.value >= RAREST_DRAWN]
        if group == main and drawn:
            panels.append(Chart("", variant.label, "", "", [Series("", number, drawn)]))
    usual = {str(max(x.series[0].points, key=lambda point: point.value).place): 0 for x in panels}
    title = (
        f"{capitalised(results.whom)}, the commonest contract is {listed(usual or ['none'], 'or')}"
    )
    title += ", depending on the variant" if len(usual) > 1 else ""
    if any(map(results.flaw, range(len(results.variants)))):
        title = f"How the contracts are spread, with {main} in every seat"
    caption = f"How {main}'s contracts are spread over the bids, with 95% intervals."
    charts = [by_variant("contracts", title, caption, panels, "Share of contracts")]
    columns = [VARIANT, PLAYERS, Column("bid", "Bid"), Column("rate", "Of contracts", "percent")]
    table = Table("contracts", "Contracts, by bid", columns, rows)
    return Section(table, unshown_charts=charts if panels else [])


BALANCE = BalanceProfile(
    unit=lambda _: "match",
    deals=50_000,
    deals_a_master_deal=500,
    hands_a_deal=17,
    alternatives=ALTERNATIVES,
    search_space=SEARCH_SPACE,
    race="match",
    behind="by a quarter of the target",
    tallies=_tallies,
    figures=FIGURES,
    pointless=_pointless,
    breakdowns=[Breakdown("contracts", lambda x: x["equals"]["manner"].shares("bid"), _contracts)],
)
