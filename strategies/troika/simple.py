"""A player with no ideas at all."""

from simulator import AuctionView, TroikaView, strategy
from simulator.auction import PASS
from simulator.cards import any_card, lowest


def lowest_or_pass(view: AuctionView) -> int:
    cheapest = lowest(view.legal & ~PASS)
    return cheapest if cheapest and view.random < 0.5 else lowest(view.legal)


def any_suit(view: AuctionView) -> int:
    return any_card(view.legal, view.noise)


@strategy("troika", bid=lowest_or_pass, trumps=any_suit)
def random(view: TroikaView) -> int:
    """Pass or make the lowest legal bid at even odds. Name any suit, and play any legal card."""
    return any_card(view.legal, view.noise)
