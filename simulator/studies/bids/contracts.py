"""How each strategy's contracts fare: in all, and bid by bid."""

from collections.abc import Callable

from simulator.reports import Chart, Column, Point, Series, Table
from simulator.stats.intervals import Estimate, Ratio, rate
from simulator.studies.bids.ledger import COLUMNS, FEWEST_DRAWN, Ledger, common, rules_of
from simulator.studies.bids.tallies import bid_names
from simulator.studies.matchup.section import Played, Section
from simulator.studies.wording import as_row, counted, listed, percent

NAMES = ("contracts", "auctions", "bids", "bid_frequency", "bid_success", "bid_points")
GLOSSARY = {
    "Contract": "The bid that won the auction. It is made if the declarers take that many points.",
    "Net points": "What a contract added to the declarers' score, less what it added to the "
    "defenders'. Players bid on good cards, so this describes their bids: it does not say what "
    "another bid, or a pass, would have earned.",
}
RARE = f" Bids that came up fewer than {FEWEST_DRAWN} times may be left out."


def sections(played: Played) -> list[Section]:
    ledger = Ledger.of(played, "manner")
    return [_overall(played, ledger), _passed_out(played, ledger), _by_bid(played, ledger)]


def _overall(played: Played, ledger: Ledger) -> Section:
    groups = {name: ledger[number,] for number, name in enumerate(played.names)}
    findings = [
        f"{name} makes {percent(group.success, 'its contracts')}. "
        f"They net {group.net.value:+z.1f} points on average."
        if group.contracts
        else f"{name} never won the auction."
        for name, group in groups.items()
    ]
    rows = [{"strategy": name} | group.row() for name, group in groups.items()]
    columns = [Column("strategy", "Strategy"), *COLUMNS]
    return Section(Table("contracts", "Contracts, by strategy", columns, rows, True), [], findings)


def _passed_out(played: Played, ledger: Ledger) -> Section:
    passed = Ratio(played.hands - ledger.by_batch, played.hands, played.deals)
    number, share = int(passed.totals.sum()), rate(passed)
    row = {"hands": passed.count, "passed_out": number} | as_row("passed_out_rate", share)
    columns = [
        Column("hands", "Hands", "count"),
        Column("passed_out", "Passed out", "count"),
        Column("passed_out_rate", "Share", "percent"),
    ]
    finding = f"Nobody bid in {counted(number, 'hand')} ({share.value:.1%})."
    table = Table("auctions", "Hands passed out", columns, [row], rules_of(played).pass_out)
    return Section(table, [], [finding] if number else [])


def _by_bid(played: Played, ledger: Ledger) -> Section:
    names = bid_names(rules_of(played))
    by_strategy = [
        {bid: ledger[number, place] for place, bid in enumerate(names)}
        for number in range(len(played.names))
    ]

    def frequency(number: int, group: Ledger) -> Estimate:
        return rate(Ratio(group.by_batch, ledger[number,].by_batch, played.deals))

    def lines(measure: Callable[[int, Ledger], Estimate]) -> list[Series]:
        return [
            Series(
                "" if no_trump else name,
                number,
                [
                    Point(int(bid.removesuffix("NT")), *measure(number, group))
                    for bid, group in common(by_strategy[number]).items()
                    if bid.endswith("NT") == no_trump
                ],
                dashed=no_trump,
            )
            for number, name in enumerate(played.names)
            for no_trump in (False, True)
        ]

    rows = [
        {"strategy": name, "bid": bid} | group.row() | as_row("rate", frequency(number, group))
        for number, name in enumerate(played.names)
        for bid, group in by_strategy[number].items()
        if group.contracts
    ]
    usual, success, points = _describe(played.names[0], by_strategy[0])
    how, across = f"with 95% intervals.{RARE}", "Bid (dashed lines are no-trump)"
    charts = [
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
            lines(lambda _, group: group.net),
            across,
            par=0,
            scale="number",
            par_label="break even",
        ),
    ]
    columns = [Column("strategy", "Strategy"), Column("bid", "Bid"), *COLUMNS]
    table = Table("bids", "Contracts, by bid", columns, rows, headline=True)
    return Section(
        table, charts, [f"{usual}. {points}, on average."] if ledger[0,].contracts else []
    )


def _describe(name: str, groups: dict[str, Ledger]) -> tuple[str, str, str]:
    """What is most usual, how often bids are made, and which of them lose."""
    seen = {bid: group for bid, group in groups.items() if group.contracts}
    if not seen:
        return (f"{name} never won the auction",) * 3
    first = max(seen, key=lambda bid: seen[bid].contracts)
    share = seen[first].contracts / sum(group.contracts for group in seen.values())
    usual = f"{name}'s commonest contract is {first}, at {share:.0%} of them"
    in_suit = [bid for bid in common(seen) if not bid.endswith("NT")] or list(seen)
    ends = dict.fromkeys([in_suit[0], in_suit[-1]])
    made = [f"{seen[bid].success.value:.0%} of its contracts of {bid}" for bid in ends]
    success = f"{name} makes {listed(made)}"
    nets = {bid: group.net_among(len(seen)) for bid, group in seen.items()}
    losing = [bid for bid, net in nets.items() if net.high < 0]
    if losing:
        return usual, success, f"At {listed(losing)}, {name} scores less than the defenders"
    if all(net.low > 0 for net in nets.values()):
        return usual, success, f"At every bid, {name} scores more than the defenders"
    return usual, success, f"At no bid does {name} clearly score less than the defenders"
