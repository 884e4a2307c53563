"""Features for the cards that matter to a trick rule, beyond those that always do."""

from typing import Any

from simulator.cards import suit_of
from simulator.compiler.bits import count_bits as count
from simulator.learning.features import OPTION, SITUATION, FeatureSet, any_of, grid


def with_rule_cards(usual: FeatureSet) -> FeatureSet:
    """Copy a feature set, and add these features. Its `seen` must have `rule_cards`."""
    extended = usual.copy()
    extended.feature(SITUATION, 12)(rule_cards_on_table)
    extended.feature(SITUATION, 54)(rule_cards_in_hands)
    extended.feature(OPTION, 52)(exact_card)
    extended.feature(OPTION, 36)(among_rule_cards)
    return extended


def rule_cards_on_table(view: Any, seen: Any) -> int:
    return grid(min(count(view.table & seen.rule_cards), 3), count(view.table & view.trumps), 3)


def rule_cards_in_hands(view: Any, seen: Any) -> int:
    return grid(min(count(view.hand & seen.rule_cards), 5), count(view.unseen & seen.rule_cards), 9)


def exact_card(seen: Any, card: int) -> int:
    return count(card - 1)


def among_rule_cards(seen: Any, card: int) -> int:
    out = seen.unseen & seen.rule_cards & suit_of(card)
    kind = 2 * any_of(card & seen.rule_cards) + any_of(card & seen.beaters)
    return grid(grid(kind, count(out & card - 1), 3), count(out & -card), 3)
