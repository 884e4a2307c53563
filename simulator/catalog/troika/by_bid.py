"""How each strategy's contracts fare: in all, and bid by bid."""

from collections.abc import Callable

from simulator.catalog.troika.contracts import (
    COLUMNS,
    Contracts,
    common,
    level_named,
    strain_named,
)
from simulator.reports import Chart, Column, Point, Series, Table
from simulator.stats.intervals import Estimate, rate
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row, counted, listed

NAMES = ("contracts", "auctions", "bids", "bid_frequency", "bid_success", "bid_points")
GLOSSARY = {
    "Contract": "The bid that won the auction. It is made if the declarers take that many points.",
    "Net points": "What a contract added to the declarers' score, less what it added to the "
    "defenders'. Players bid on good cards, so this describes their bids: it does not say what "
    "another bid, or a pass, would have earned.",
}
RARE = " Rare bids are left out."


def sections(played: Played) -> list[Section]:
    contracts = Contracts.of(played)
    return [_overall(played, contracts), _passed_out(played, contracts), _by_bid(played, contracts)]


def _overall(played: Played, contracts: Contracts) -> Section:
    groups = {name: contracts.where(strategy=number) for number, name in enumerate(played.names)}
    made = [
        f"{name} makes {group.success.value:.0%} of its contracts"
        if group.count
        else f"{name} never won the auction"
        for name, group in groups.items()
    ]
    rows = [{"strategy": name} | group.row() for name, group in groups.items()]
    columns = [Column("strategy", "Strategy"), *COLUMNS]
    table = Table("contracts", "Contracts, by strategy", columns, rows)
    return Section(table, [], [f"{listed(made)}."], "How often are contracts made?")


def _passed_out(played: Played, contracts: Contracts) -> Section:
    hands, number = played["hands"], played.hands - contracts.count
    share = rate(hands.per_case(hands.by_batch() - contracts.by_batch()))
    row = {"hands": played.hands, "passed_out": number} | as_row("passed_out_rate", share)
    columns = [
        Column("hands", "Hands", "count"),
        Column("passed_out", "Passed out", "count"),
        Column("passed_out_rate", "Share", "percent"),
    ]
    finding = f"Nobody bid in {counted(number, 'hand')} ({share.value:.1%})."
    table = Table("auctions", "Hands passed out", columns, [row])
    return Section(table, [], [finding] if number else [])


def _by_bid(played: Played, contracts: Contracts) -> Section:
    own = contracts.by("strategy")
    by_strategy = [each.seen("bid") for each in own.values()]

    def frequency(number: int, group: Contracts) -> Estimate:
        return rate(own[number].per_case(group.by_batch()))

    def lines(measure: Callable[[int, Contracts], Estimate]) -> list[Series]:
        return [
            Series(
                name if strain == "suit" else f"{name}, {strain}",
                number,
                [
                    Point(level_named(bid), *measure(number, group))
                    for bid, group in common(by_strategy[number]).items()
                    if strain_named(bid) == strain
                ],
                dashed=strain != "suit",
            )
            for number, name in enumerate(played.names)
            for strain in ("suit", "no-trump", "low no-trump")
        ]

    rows = [
        {"strategy": name, "bid": bid} | group.row() | as_row("rate", frequency(number, group))
        for number, name in enumerate(played.names)
        for bid, group in by_strategy[number].items()
    ]
    usual, success, points = _describe(played.names[0], by_strategy[0])
    how, across = f"{played.whom}.{RARE}", "Bid"
    frequencies, successes, earnings = [
        Chart(
            "bid_frequency",
            usual,
            f"How each strategy's contracts are spread over the bids, {how}",
            "Share of its contracts",
            lines(frequency),
            across,
        ),
        Chart(
            "bid_success",
            success,
            f"How often each bid is made, on the hands where a strategy chose it, {how}",
            "Contracts made",
            lines(lambda _, group: group.success),
            across,
        ),
        Chart(
            "bid_points",
            points,
            f"The declarers' score less the defenders', on the hands where it was the bid, {how}",
            "Net points a contract",
            lines(lambda _, group: group.net()),
            across,
            par=0,
            scale="number",
            par_label="break even",
        ),
    ]
    columns = [Column("strategy", "Strategy"), Column("bid", "Bid"), *COLUMNS]
    table = Table("bids", "Contracts, by bid", columns, rows)
    findings = [f"{usual}.", f"{points}, on average."] if own[0].count else []
    return Section(table, [successes], findings, unshown_charts=[frequencies, earnings])


def _describe(name: str, seen: dict[str, Contracts]) -> tuple[str, str, str]:
    """Say which bid is most usual, how often bids are made, and which of them lose."""
    if not seen:
        return (f"{name} never won the auction",) * 3
    first = max(seen, key=lambda bid: seen[bid].count)
    share = seen[first].count / sum(group.count for group in seen.values())
    usual = f"{name}'s commonest contract is {first}, at {share:.0%} of them"
    in_suit = [bid for bid in common(seen) if strain_named(bid) == "suit"] or list(seen)
    ends = dict.fromkeys([in_suit[0], in_suit[-1]])
    made = [f"{seen[bid].success.value:.0%} of its contracts of {bid}" for bid in ends]
    success = f"{name} makes {listed(made)}"
    nets = {bid: group.net(len(seen)) for bid, group in seen.items()}
    losing = [bid for bid, net in nets.items() if net.high < 0]
    if losing:
        return usual, success, f"At {listed(losing)}, {name} scores less than the defenders"
    if all(net.low > 0 for net in nets.values()):
        return usual, success, f"At every bid, {name} scores more than the defenders"
    return usual, success, f"At no bid does {name} clearly score less than the defenders"
