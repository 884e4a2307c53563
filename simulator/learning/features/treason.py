"""What the Treason expert notices. "Queen" means any treason card."""

from simulator.cards import CLUBS, above, below
from simulator.compiler.bits import count_bits as count
from simulator.games.treason.view import TreasonView
from simulator.learning.features.marks import marking
from simulator.learning.network import Features, FeatureSet, any_of, distinct, grid
from simulator.players.declare import Weights


def look(view: TreasonView, _: Weights) -> tuple[TreasonView, int]:
    return view, distinct(view.legal, view.treason, view.hand | view.unseen | view.table)


def neighbours_void(view: TreasonView, cards: int) -> int:
    return any_of(view.voids[1] & cards) + 2 * any_of(view.voids[-1] & cards)


def queens_in(view: TreasonView, suit: int) -> int:
    """Whether another player holds one, and whether this one does."""
    return any_of(view.unseen & view.treason & suit) + 2 * any_of(view.hand & view.treason & suit)


def situation(view: TreasonView) -> Features:
    hand, unseen, trumps = view.hand, view.unseen, view.trumps
    own, queens_out = view.tricks[0], min(count(unseen & view.treason), 4)
    danger, masters = min(queens_out, 2), hand & ~below(unseen)
    taker = 0 if view.leading else 1 + any_of(view.table & view.treason) + 2 * (view.taker == 1)
    trump_dangers = queens_in(view, trumps) * 4 + neighbours_void(view, trumps)
    return (
        (0 if view.leading else 2 if view.last else 1) * 18 + view.tricks_left,
        grid(queens_out, own, 12),
        grid(danger, own - view.tricks[1] + 9, 19),
        grid(danger, own - view.tricks[-1] + 9, 19),
        grid(danger, own - view.best_rival + view.tricks_left, 19),
        grid(taker, view.taker_tricks, 12),
        grid(grid(queens_out, count(hand & view.treason), 4), view.tricks_left // 6, 3),
        grid(min(count(hand & trumps), 7), count(unseen & trumps), 9),
        grid(trump_dangers, count(masters & trumps), 4),
        grid(min(count(masters & ~trumps), 6), count(hand & ~masters & ~trumps) >> 1, 7),
    )


def traits(view: TreasonView, card: int) -> Features:
    suit = CLUBS << (count(card - 1) & 3)
    lower = suit & card - 1
    higher = suit ^ lower
    hand, unseen, trump = view.hand, view.unseen, any_of(card & view.trumps)
    following = 1 + any_of(card & view.beaters) + 2 * (card & view.led == 0) + 4 * view.last
    manner = 0 if view.leading else following
    by_queen = any_of(view.treason & lower) + 2 * any_of(view.treason & card)
    over_ours, under_ours = count(unseen & suit & ~below(hand)), count(unseen & suit & ~above(hand))
    return (
        (manner * 4 + queens_in(view, suit)) * 4 + by_queen,
        count(unseen & higher) * 13 + count(unseen & lower),
        (trump * 14 + count(hand & higher)) * 13 + count(hand & lower),
        (grid(min(over_ours, 4), under_ours, 5) * 2 + trump) * 4 + neighbours_void(view, card),
    )


PLAY = FeatureSet(
    0, look, situation, (54, 60, 57, 57, 57, 60, 60, 72, 64, 49), traits, (144, 169, 364, 200)
)
MARKED_PLAY, play = marking(PLAY)
