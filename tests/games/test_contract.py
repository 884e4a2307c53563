"""What must hold of every game."""

import json
import random
from dataclasses import replace

import pytest
from hidden_cards import EVERY_OPTION, other_world, random_hands

from simulator import BadInput, cards
from simulator.games import json_text
from simulator.games.board import Board
from simulator.games.options import Layer
from simulator.games.position import Position
from simulator.games.registry import game_named


@pytest.fixture(params=["treason", "troika", "ducks"])
def game(request, ducks):
    return game_named(request.param)


@pytest.mark.parametrize(("name", "rule"), EVERY_OPTION)
def test_a_board_scores_a_hand_as_the_compiled_engine_does(name, rule, logged):
    game = game_named(name)
    for board, line in random_hands(game, logged, 20, rule):
        fields = game.log_fields(board.position.options, "hand", board.snapshot())
        assert json.loads(json_text.as_lines(fields)).items() <= line.items()


def views(position, moves):
    """Before each move, and after the last. None if the cards do not allow those moves."""
    board, seen = Board(position), []
    for choice in moves:
        seen.append(board.view())
        if choice not in board.options:
            return None
        board.apply(choice)
    return [*seen, board.view()]


def leaks(game, logged, deals, rule=None):
    """The share of turns, through the whole hand, at which a view shows others' hidden cards."""
    chance, found, turns = random.Random(0), [], set()
    for board, _ in random_hands(game, logged, deals, rule):
        position, choices = board.position, [move.choice for move in board.moves]
        real = views(position, choices[:-1])
        for turn, (observer, *_) in enumerate(board.moves):
            worlds = (other_world(board, turn, observer, chance) for _ in range(12))
            if other := next(filter(None, worlds), None):
                after = views(replace(other, moves=()), other.moves)
                both = zip(real, after, board.moves, strict=False)
                found.append(any(x != y for x, y, move in both if move.seat == observer))
                turns.add(len(choices) - turn)
    # It has reached the last turn at which two others hold a card, and the first of the hand.
    assert min(turns) <= position.options.pack.seats
    assert max(turns) >= len(choices)
    return sum(found) / len(found)


@pytest.mark.parametrize(("name", "rule"), EVERY_OPTION)
def test_exchanging_hidden_cards_changes_no_view(name, rule, logged):
    assert leaks(game_named(name), logged, 3, rule) == 0


def test_that_check_would_catch_a_view_that_shows_the_discards(logged, monkeypatch):
    def elsewhere(state, _):
        return cards.KITTY_PACK & ~(state.hand | state.discards)

    monkeypatch.setattr("simulator.games.troika.view._elsewhere", elsewhere)
    assert leaks(game_named("troika"), logged, 2, {"kitty": True}) > 0


@pytest.mark.parametrize("from_trick", [0, 15])
def test_that_check_would_catch_a_leak(from_trick, logged, monkeypatch):
    def other_hands(state, _):
        late = cards.count(state.played) >= 3 * from_trick
        return state.held[0] * late, state.held[1] * late, state.held[2] * late, 0, 0

    monkeypatch.setattr("simulator.engine.visible.shown_voids", other_hands)
    assert leaks(game_named("treason"), logged, 3) > 0


def test_an_impossible_position_is_refused_with_the_reason(game, logged):
    ((board, _),) = random_hands(game, logged, 1)
    position, (first, second, *rest) = board.position, board.position.dealt
    choices, card = [move.choice for move in board.moves], cards.lowest(first)
    for changes, reason in [
        ({"dealt": [first, *rest]}, "hands, but"),
        ({"dealt": [first, second | card, *rest]}, f"{cards.names(card)[0]} twice"),
        ({"dealt": [first ^ card, second, *rest]}, "Seat 0 has .* cards, but each is dealt"),
        ({"score": {"goals": 1}, "hand_number": 1}, "has no goals"),
        ({"moves": [*choices[:-1], choices[-2]]}, "cannot be .* legal cards were"),
        ({"moves": [*choices, card]}, "The hand is over"),
    ]:
        with pytest.raises(BadInput, match=reason):
            Board(replace(position, **changes))


def test_a_deal_that_the_rules_throw_in_is_refused():
    game, hands = game_named("treason"), [cards.card(x) for x in ("2C", "3C", "4C")]
    options = game.options.read(Layer({"hand_size": 1, "turned_treason": "redeal"}))
    assert Board(Position(game, options, "hand", hands, cards.card("KS"))).options == hands[:1]
    with pytest.raises(BadInput, match="dealt again"):
        Position(game, options, "hand", hands, cards.card("QS"))
