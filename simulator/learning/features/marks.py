"""Under a trick rule, other cards may matter than the usual ones. They are "marked"."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from simulator.cards import suit_of
from simulator.compiler.bits import count_bits as count
from simulator.learning.network import Features, FeatureSet, any_of, decider, grid
from simulator.players.declare import Weights

Seen = tuple[Any, Any, int]  # What the plain sense sees, the view, and the marked cards.


def marking(plain: FeatureSet) -> tuple[FeatureSet, Callable[[Any, Weights, float], int]]:
    """A sense that notices them too, and a player that uses it where there are any."""
    plain_look, plain_situation, plain_traits = plain.look, plain.situation, plain.traits

    def look(view: Any, weights: Weights) -> tuple[Seen, int]:
        return (plain_look(view, weights)[0], view, weights.rule_cards), view.legal

    def situation(seen: Seen) -> Features:
        inner, view, rule_cards = seen
        on_table = grid(min(count(view.table & rule_cards), 3), count(view.table & view.trumps), 3)
        in_hands = grid(min(count(view.hand & rule_cards), 5), count(view.unseen & rule_cards), 9)
        return plain_situation(inner) + (on_table, in_hands)  # noqa: RUF005  (Numba needs the +)

    def traits(seen: Seen, card: int) -> Features:
        inner, view, rule_cards = seen
        out = view.unseen & rule_cards & suit_of(card)
        kind = 2 * any_of(card & rule_cards) + any_of(card & view.beaters)
        among = grid(grid(kind, count(out & card - 1), 3), count(out & -card), 3)
        return plain_traits(inner, card) + (count(card - 1), among)  # noqa: RUF005

    sense = replace(
        plain,
        look=look,
        situation=situation,
        situation_sizes=(*plain.situation_sizes, 12, 54),
        traits=traits,
        trait_sizes=(*plain.trait_sizes, 52, 36),
    )
    usually, with_marks = decider(plain), decider(sense)

    def play(view: Any, weights: Weights, skill: float) -> int:
        return (
            with_marks(view, weights, skill)
            if weights.rule_cards
            else usually(view, weights, skill)
        )

    return sense, play
