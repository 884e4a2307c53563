"""Troika's `random`, which bids and plays by chance."""

from simulator import AuctionView, TroikaGiveView, TroikaView, strategy
from simulator.auction import PASS
from simulator.cards import any_card, lowest


def lowest_or_pass(view: AuctionView) -> int:
    cheapest = lowest(view.legal & ~PASS)
    return cheapest if cheapest and view.random < 0.5 else lowest(view.legal)


def any_suit(view: AuctionView) -> int:
    return any_card(view.legal, view.noise)


def give_any(view: TroikaGiveView) -> int:
    return any_card(view.legal, view.noise)


@strategy("troika", bid=lowest_or_pass, trumps=any_suit, give=give_any)
def random(view: TroikaView) -> int:
    """Pass or make the lowest legal bid at even odds. Choose any suit, and any legal card."""
    return any_card(view.legal, view.noise)
