"""A sensible club player."""

from simulator import TreasonGiveView, TreasonView, strategy
from simulator.cards import above, below, count, highest, in_shortest_suit, lowest, prefer, suits_of


def give(view: TreasonGiveView) -> int:
    """To pass or to swap, give up a queen of trumps, which would take a trick. Otherwise give the
    lowest card of its shortest suit, so as to be free to drop queens on others. Keep if possible,
    in this order: the queens; the trumps.
    """
    spare = prefer(prefer(view.legal, ~view.treason), ~view.trumps)
    return lowest(view.legal & view.treason & view.trumps or in_shortest_suit(spare, view.hand))


@strategy("treason", give=give)
def steady(view: TreasonView, protect: int = 3) -> int:
    """Take tricks while that is safe, protect a lead, and drop queens on those with tricks.

    "Queen" means any treason card, and is "out" if another player may hold it. A "master" is a
    card with no higher one out in its suit. It wants every trick, unless a queen is out, it
    has tricks to lose and others are still to play. Then it wants none if it has `protect` or more
    to lose, and otherwise none with a card that a queen could fall under while following suit.

    Leading with nothing to lose, and trumps for half of its cards or more, play its lowest queen,
    outside trumps if possible, since it will be taking the last tricks. Otherwise play the highest
    master that it wants to take a trick with, but no queen, no trump while any queen is unplayed,
    and no suit that a rival has shown out of, unless that is trumps or no trumps are out. Otherwise
    lead the lowest card, keeping if possible, in this order: the queens; the trumps; the suits of
    its own queens; the cards that would not draw out a queen.

    Following, play a queen that loses the trick if the trick has a queen already, or its taker
    has 2 tricks or more, or it follows suit from 4 cards or fewer, or nothing else would lose.
    Otherwise take a trick with no queen in it, if it wants to, and not with a queen: with the
    lowest card when last or trumping, or else the lowest master, or else the highest card.
    Otherwise lose it, keeping trumps if possible: with the highest card if the trick has a
    queen and it has tricks to lose to another, or else the lowest. Forced to take it, play the
    lowest card, using a queen if the trick has one, and avoiding one if not.
    """
    queens_out = view.unseen & view.treason
    masters = view.hand & ~below(view.unseen)
    wary = queens_out != 0 and view.at_risk > 0
    wanted = view.legal & ~view.treason & ~(exposed(view, queens_out) if wary else 0)
    if wary and view.at_risk >= protect and not view.last:
        wanted = 0
    if view.leading:
        return lead(view, wanted & masters, queens_out)

    losers = view.legal & ~view.beaters
    poisoned = view.table & view.treason != 0
    short = view.legal & view.led != 0 and count(view.legal) <= 4
    queens, others = losers & view.treason, losers & ~view.treason
    if queens and (poisoned or view.taker_tricks >= 2 or short or not others):
        return highest(queens)
    winners = 0 if poisoned else wanted & view.beaters
    if winners:
        cheapest = winners if view.last or not winners & view.led else winners & masters
        return lowest(cheapest) or highest(winners)
    if others:
        spare = prefer(others, ~view.trumps)
        return highest(spare) if poisoned and wary else lowest(spare)
    return lowest(prefer(view.legal, view.treason if poisoned else ~view.treason))


def lead(view: TreasonView, masters: int, queens_out: int) -> int:
    own_queens = view.hand & view.treason
    if queens_out or own_queens:
        masters &= ~view.trumps
    if view.unseen & view.trumps:
        for rival in range(1, len(view.voids)):
            masters &= view.trumps | ~view.voids[rival]
    low = prefer(prefer(view.legal, ~view.treason), ~view.trumps)
    low = prefer(prefer(low, ~suits_of(own_queens)), below(queens_out))
    stuck = view.at_risk <= 0 and 2 * count(view.hand & view.trumps) >= view.tricks_left
    shed = prefer(view.legal & view.treason, ~view.trumps) if stuck else 0
    return lowest(shed) or highest(masters) or lowest(low)


def exposed(view: TreasonView, queens_out: int) -> int:
    """Find the cards that a later player could put a queen under while following suit."""
    if view.last:
        return 0
    return above(queens_out) | (view.trumps & ~view.led if queens_out & view.led else 0)
