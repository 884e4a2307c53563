"""What the expert notices."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simulator
from simulator import cards, strategy
from simulator.games.options import Layer
from simulator.games.registry import game_named
from simulator.learning import features, layout, shapes


def out_of_range(feature_set, view, weights):
    """The names of the features whose values are not below their sizes."""
    seen = feature_set.observe(view, weights)
    arguments = {
        features.SITUATION: [(view, seen)],
        features.EACH_SUIT: [(view, seen, suit) for suit in range(4)],
        features.OPTIONS_SUIT: [(view, seen, suit) for suit in range(4)],
        features.OPTION: [(seen, option) for option in cards.each(view.legal)],
    }
    return {
        each.name
        for each in feature_set.features
        if not all(0 <= each.function(*x) < each.size for x in arguments[each.describes])
    }


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("treason", {"penalty": 0, "treason_trick_counts": True, "tricks_to_win": 30}),
        ("treason", {"players": 5, "treason_cards": "2+3+4+5+6+7+8+9+T+J+Q+K+A"}),
        ("treason", {"players": 2, "pass_cards": 3, "dealer_swaps": True, "hands_to_win": 4}),
        ("troika", {"min_bid": 1, "five_value": 100, "target": 300, "defender_cap": 9}),
        ("troika", {"kitty": True, "pass_cards": 3, "low_no_trump": "above"}),
        ("troika", {"low_no_trump": "below", "low_counters": "weakest", "kaiser_bid": True}),
    ],
)
def test_every_feature_stays_in_its_rows(name, rule):
    """Compiled code does not check."""
    game, strays = game_named(name), set()
    recipe, options = game.training, game.options.read(Layer(rule))
    blank = layout.weights(recipe, layout.tables(recipe, True, {}), options, cards.JACKS, True)

    def checking(kind):
        def check(view):
            strays.update(out_of_range(recipe.decisions[kind].extended, view, blank))
            return cards.any_card(view.legal, view.noise)

        return check

    others = {kind: checking(kind) for kind in recipe.decisions if kind != "play"}
    player = strategy(name, compiled=False, **others)(checking("play"))
    rule = rule | {"max_hands": 6}
    unit = "rubber" if name == "treason" else "match"
    assert simulator.run(name, player, player, 8, unit=unit, rule=rule, jobs=1).hands
    assert strays == set()


def spades(suit, kinds):
    return sum(cards.SPADES & cards.RANKS[rank] for rank, kind in enumerate(suit) if kind in kinds)


@settings(max_examples=200)
@given(st.lists(st.sampled_from("LLOGGQ"), min_size=8, max_size=8))
def test_only_cards_that_are_as_good_as_a_lower_one_are_passed_over(suit):
    """Each spade is Legal, a legal Queen, in anOther hand, or Gone."""
    in_play = [(rank, kind) for rank, kind in enumerate(suit) if kind != "G"]
    alike = [b for (_, below), (b, kind) in pairwise(in_play) if below == kind == "L"]
    expected = spades(suit, "LQ") & ~sum(cards.RANKS[rank] for rank in alike)
    assert shapes.distinct(spades(suit, "LQ"), spades(suit, "Q"), spades(suit, "LQO")) == expected


@settings(max_examples=200)
@given(st.text("10-", min_size=52, max_size=52))
def test_a_shape_lists_the_cards_in_play_from_the_top(pack):
    """Each card is one's own (1), another's (0), or gone (-)."""
    own, in_play = (sum(1 << n for n, x in enumerate(pack) if x in kinds) for kinds in ("1", "10"))
    found = shapes.shapes_of(own, in_play)
    for suit in range(4):
        written = pack[suit::4][::-1].replace("-", "")
        assert shapes.shape_of(found, suit) == int("1" + written, 2)
        assert shapes.top_of(found, in_play, suit, 4) == int("1" + written[:4], 2)
        assert shapes.bottom_of(int("1" + written, 2), 3) == int("1" + written[-3:], 2)
        for place in range(len(written)):
            at = len(written) - 1 - place
            above, below = int("1" + written[:at][-3:], 2), int("1" + written[at + 1 :][:3], 2)
            assert shapes.around(int("1" + written, 2), place) == above * 16 + below


@pytest.mark.parametrize(
    ("weakest", "rising"), [("", "AH KH 8H 7H 5H"), ("5H 3S", "5H AH KH 8H 7H"), ("", "AS 7S 3S")]
)
def test_at_low_no_trump_cards_are_ranked_as_they_win(weakest, rising):
    low = cards.DECK & ~sum(cards.read_hand(weakest))
    ranked = [shapes.in_order(card, low) for card in cards.read_plays(rising)]
    assert ranked == sorted(set(ranked))
    assert sum(ranked) & ~cards.suit_of(cards.card(rising[:2])) == 0
