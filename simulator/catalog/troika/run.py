"""What a run of Troika reports, and the deals that it offers as examples."""

from simulator import auction
from simulator.catalog.troika import by_bid
from simulator.catalog.troika.tallies import bid_tallies
from simulator.studies.core.profile import Topic
from simulator.studies.core.runner import Played
from simulator.studies.run.examples import ExampleDeal, best

RUN = Topic(bid_tallies, by_bid.sections, by_bid.NAMES, by_bid.GLOSSARY)


def example_deals(played: Played) -> list[ExampleDeal]:
    hands, name = played.sample, played.names[0]
    contract, made, taken = hands["contract"], hands["made"] != 0, hands["points"][:, 0]
    ours, theirs = ((contract != 0) & (hands["declarer"] & 1 == team) for team in range(2))

    def bid(row: int) -> str:
        return auction.names(int(contract[row]))[0]

    return [
        *best(contract, ours & made, lambda x: f"{name} bids {bid(x)} and makes it."),
        *best(-taken, ours & ~made, lambda x: f"{name} bids {bid(x)} and takes only {taken[x]}."),
        *best(contract, theirs & ~made, lambda x: f"{name} defeats a contract of {bid(x)}."),
    ]
