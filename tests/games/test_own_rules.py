"""A wrong legal rule or hand rule stops with its line."""

from pathlib import Path

import pytest

import simulator
from simulator import BadInput, StrategyFault, cards
from simulator.games.options import Layer
from simulator.games.probing import examine
from simulator.games.registry import game_named
from simulator.learning.weights import rules_of

LATE = "x.seat == 1 and x.hand == x.rules.treason_cards << 8 & x.trumps"  # Only the ace of trumps.


@pytest.mark.parametrize(
    ("game", "key", "body", "error", "message"),
    [
        ("treason", "legal", "pass", BadInput, "returned None, but must return a set of cards"),
        ("treason", "legal", "return x.leading", BadInput, "returned True, but must"),
        ("troika", "legal", "return x.treason", BadInput, "raised AttributeError"),
        ("treason", "hand", "return x.usual[:2]", BadInput, "must return 3 scores"),
        ("troika", "hand", "return x.usual[0] / 2, 0", BadInput, "tuple of whole numbers"),
        ("troika", "hand", "return 101, 0", StrategyFault, "only be from -100 to 100"),
        ("treason", "legal", f"return -1 // (not ({LATE}))", StrategyFault, "ZeroDivisionError"),
    ],
)
def test_a_faulty_rule_names_its_line(game, key, body, error, message):
    Path("my.py").write_text(f"def mine(x):\n    'A rule.'\n    {body}\n")
    with pytest.raises(error, match=rf"The {key} rule my.py:mine .*{message}.*my\.py, line 3"):
        simulator.run(game, "random", "random", 2000, rule=f"{key}_rule=my.py:mine", unit="hand")


def test_weights_know_a_rule_by_what_it_does_and_not_by_how_it_is_written():
    def known_as(**rule):
        game = game_named("treason")
        return rules_of("treason", game.options.read(Layer(rule)))

    def no_queens(view):
        """A docstring changes the bytecode, as a new Python does."""
        return view.legal & ~cards.QUEENS

    same = known_as(legal_rule=lambda view: ~cards.QUEENS)
    assert known_as(legal_rule=no_queens) == same != known_as(legal_rule=lambda view: ~cards.KINGS)
    usual = known_as(hand_rule=lambda hand: hand.usual)
    assert known_as(hand_rule=lambda hand: hand.usual[:]) == usual
    assert known_as(hand_rule=lambda hand: hand.usual[::-1]) != usual


def test_a_trick_rule_that_acts_only_at_low_no_trump_is_noticed():
    def bonus(trick):
        return trick.usual[0] + (trick.low != 0), trick.usual[1]

    game = game_named("troika")
    for low, is_usual in ("off", True), ("above", False):
        options = game.options.read(Layer({"trick_rule": bonus, "low_no_trump": low}))
        assert examine(game, options).is_usual == is_usual
