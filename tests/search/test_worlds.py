"""The deals that search draws: that they fit all that was seen, and nothing that was not."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hidden_cards import EVERY_OPTION, other_world, random_hands

from simulator import BadInput, cards
from simulator.games.board import Board
from simulator.games.registry import game_named
from simulator.learning.compatibility import nearest_shipped
from simulator.search import inference, knowledge
from simulator.search.analysis import Analyst


def analyst_for(position):
    """With the shipped weights, which need not suit the rules for this."""
    weights = nearest_shipped(position.game.name, position.options).weights(position.options)
    return Analyst(position.game, position.options, weights)


def before(board, turn):
    return Board(replace(board.position, moves=[move.choice for move in board.moves[:turn]]))


def dealt(block, _):
    return block["dealt"]


def drawn(analyst, board, most):
    """The deals that it finds, with their weights."""
    question = analyst.question_at(board)
    (sample,) = analyst.choose_worlds(question, most)
    (deals,) = analyst.play_out(question, [sample.numbers], [board.options[:1]], dealt)
    return [tuple(each) for each in deals[0].tolist()], sample.weights.tolist()


def leaks(name, rule, logged):
    """At how many turns of a hand what it knows changes with cards that it cannot see."""
    chance, found = random.Random(0), []
    ((board, _),) = random_hands(game_named(name), logged, 1, rule)
    analyst = analyst_for(board.position)
    for turn, move in enumerate(board.moves):
        others = (other_world(board, turn, move.seat, chance) for _ in range(12))
        if other := next(filter(None, others), None):
            real, guessed = (analyst.question_at(x) for x in (before(board, turn), Board(other)))
            found.append(not all(map(np.array_equal, real, guessed, strict=True)))
    assert len(found) > len(board.moves) / 2
    return sum(found)


@pytest.mark.parametrize(("name", "rule"), EVERY_OPTION)
def test_exchanging_hidden_cards_changes_nothing_that_search_is_given(name, rule, logged):
    assert leaks(name, rule, logged) == 0


def test_that_check_would_catch_a_peek(logged, monkeypatch):
    def peeking(state, *arguments):
        recall(state, *arguments)
        arguments[-1].possible[0] &= state.held[0]

    recall = knowledge.recall
    monkeypatch.setattr(knowledge, "recall", peeking)
    assert leaks("treason", {}, logged) > 0


@pytest.mark.parametrize(("name", "rule"), [EVERY_OPTION[n] for n in (1, 2, 5)])
def test_at_every_turn_it_finds_deals_that_fit_what_the_player_saw(name, rule, logged):
    ((board, _),) = random_hands(game_named(name), logged, 1, rule)
    analyst, position = analyst_for(board.position), board.position

    def read(block, _):
        return np.column_stack([block["held"], block["got"]])

    for turn, move in enumerate(board.moves):
        now = before(board, turn)
        question = analyst.question_at(now)
        (sample,) = analyst.choose_worlds(question, 32)
        (deals,), (found,) = (
            analyst.play_out(question, [sample.numbers], [[move.choice]], x) for x in (dealt, read)
        )
        assert len(sample.numbers) > 0
        for deal, (*held, _) in zip(deals[0].tolist(), found[0, :, :6].tolist(), strict=True):
            replace(position, dealt=deal[: len(position.dealt)])  # It checks the deal.
            assert deal[move.seat] == position.dealt[move.seat]
            assert all(held[seat] & card for seat, card in now.plays)
        if move.kind.name == "play":
            assert (found[0, :, 5 + move.seat] == now.view().got).all()


def every_deal(board):
    """All the ways to share out the others' unplayed cards that allow the same moves."""
    position, own = board.position, board.state.seat
    played = sum(card for _, card in board.plays)
    seats = [seat for seat in range(len(position.dealt)) if seat != own]

    def shares(left, seats):
        if not seats:
            yield {}
            return
        for some in combinations(cards.each(left), cards.count(position.dealt[seats[0]] & ~played)):
            yield from ({seats[0]: sum(some)} | x for x in shares(left ^ sum(some), seats[1:]))

    for share in shares(sum(position.dealt[seat] for seat in seats) & ~played, seats):
        deal = [x if n == own else x & played | share[n] for n, x in enumerate(position.dealt)]
        try:
            Board(replace(position, dealt=deal))
        except BadInput:
            continue
        yield (*deal, *[0] * (5 - len(deal)))


def test_without_inference_every_possible_deal_is_equally_likely(logged, monkeypatch):
    monkeypatch.setattr(inference, "likelihoods", lambda _: 1)
    sizes = []
    for board, _ in random_hands(game_named("troika"), logged, 4):
        late = before(board, len(board.moves) - 8)
        deals, weights = drawn(analyst_for(board.position), late, 20_000)
        assert sorted(deals) == sorted(every_deal(late))
        assert weights == pytest.approx([1 / len(deals)] * len(deals), rel=0.15)
        sizes.append(len(deals))
    assert max(sizes) > 1
    assert min(sizes) < 90  # Voids have ruled some out.


def test_it_reads_an_expert_s_cards_from_their_play_and_is_not_misled_by_random_play(logged):
    """The true deal's weight, against what it would have without inference, on a log scale."""
    game, gains = game_named("treason"), {}
    for player in ("expert", "random"):
        hands = random_hands(game, logged, 30, player=player)
        analyst, ratios = analyst_for(hands[0][0].position), []
        for board, _ in hands:
            deals, weights = drawn(analyst, before(board, 39), 20_000)
            truth = dict(zip(deals, weights, strict=True)).get((*board.position.dealt, 0, 0), 1e-5)
            if len(deals) > 1 or truth < 1:  # Voids often leave nothing to infer.
                ratios.append(truth * len(deals))
        gains[player] = np.log(ratios).mean()
    assert gains["expert"] > 0.5
    assert gains["random"] > -0.3
