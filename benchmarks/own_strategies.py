"""Strategies of the kinds that users write."""

from simulator import TreasonView, best_card, strategy
from simulator.cards import QUEENS, count, each, highest, lowest


@strategy("treason")
def short(view: TreasonView, until: int = 8) -> int:
    losers = view.legal & ~view.beaters
    if losers & QUEENS:
        return highest(losers & QUEENS)
    if view.table & QUEENS and losers:
        return highest(losers)
    if view.trick > until and view.beaters:
        return lowest(view.beaters)
    return lowest(view.legal)


def worth(view: TreasonView, card: int) -> int:
    rank = count(card - 1) >> 2
    if card & view.beaters:
        return -20 if (card | view.table) & QUEENS else 20 - rank
    return 30 if card & QUEENS else -rank


@strategy("treason")
def scoring(view: TreasonView) -> int:
    return best_card(view, worth)


@strategy("treason")
def looping(view: TreasonView) -> int:
    best = lowest(view.legal)
    for card in each(view.legal):
        if worth(view, card) > worth(view, best):
            best = card
    return best


@strategy("treason", compiled=False)
def uncompiled(view: TreasonView, until: int = 6) -> int:
    safe_queens = view.legal & QUEENS & ~view.beaters
    if view.trick < until and safe_queens:
        return highest(safe_queens)
    return lowest(view.legal)
