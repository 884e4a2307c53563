"""Three simple players: `random`, `whist`, which takes tricks, and `hearts`, which ducks them."""

from simulator import TreasonGiveView, TreasonView, strategy
from simulator.cards import any_card, highest, lowest, prefer


def give_any(view: TreasonGiveView) -> int:
    return any_card(view.legal, view.noise)


def give_lowest(view: TreasonGiveView) -> int:
    """To pass or to swap, give up a treason card, or else the lowest card outside trumps."""
    return lowest(view.legal & view.treason or prefer(view.legal, ~view.trumps))


def give_highest(view: TreasonGiveView) -> int:
    """To pass or to swap, give up the highest card, a trump if possible."""
    return highest(prefer(view.legal, view.trumps))


@strategy("treason", give=give_any)
def random(view: TreasonView) -> int:
    """Play or give up any legal card, each as likely as the next."""
    return any_card(view.legal, view.noise)


@strategy("treason", give=give_lowest)
def whist(view: TreasonView) -> int:
    """Play to take tricks, though not a treason card.

    Lead the highest card that is not a treason card. Following to a trick with no treason card
    in it, win it with another kind of card if possible: the lowest that will do when last to
    play or trumping, and otherwise the highest. Failing that, lose it: with the highest treason
    card, or else the lowest card outside trumps, or else the lowest trump. If every card would
    win, play the lowest.
    """
    if view.leading:
        return highest(view.legal & ~view.treason) or lowest(view.legal)
    winners = 0 if view.table & view.treason else view.beaters & ~view.treason
    if winners:
        return highest(winners) if winners & view.led and not view.last else lowest(winners)
    losers = view.legal & ~view.beaters
    return highest(losers & view.treason) or lowest(losers & ~view.trumps or losers or view.legal)


@strategy("treason", give=give_highest)
def hearts(view: TreasonView) -> int:
    """Play to duck tricks.

    Lead the lowest card that is not a treason card. Following, play the highest treason card
    that loses the trick, or else the highest card that does. If every card would win, avoid
    treason cards, and play the highest when last to play and otherwise the lowest.
    """
    losers = view.legal & ~view.beaters
    if losers:
        return highest(losers & view.treason or losers)
    safe = view.legal & ~view.treason or view.legal
    return highest(safe) if view.last else lowest(safe)
