"""`simulate advise`: reading an account of a hand, and what each option is worth."""

import json
import math
import random
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, starmap
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from hidden_cards import EVERY_OPTION, other_world, random_hands

import simulator
from simulator import BadInput, auction, cards
from simulator.cli.play import hint
from simulator.engine.seats import at_seat
from simulator.games.board import Board
from simulator.games.position import Position
from simulator.games.registry import game_named
from simulator.running.executor import Executor
from simulator.search import inference
from simulator.search.knowledge import DISCARD, PASS, Knowledge, recalled, role_of
from simulator.studies.advise.account import read_account
from simulator.studies.advise.reconstruction import reconstruct
from simulator.studies.advise.valuation import Adviser
from simulator.studies.advise.words import option_name, seat_names, verb
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.setting import read

KAISER = {"game": "troika", "hand": "AH KH 5H 9H AS 8C 9C TD"}
SHORT = {"hand": "QS 4S AH 2D", "turned": "7H", "rule": ["hand_size=4", "leftover=face_down"]}


def before(board, turn):
    return Board(replace(board.position, moves=[move.choice for move in board.moves[:turn]]))


def named(some):
    return " ".join(cards.names(some))


def account_of(board, as_dealt):
    """What the player to move would type."""
    state, own, pack = board.state, board.state.seat, board.position.options.pack
    passed = state.passed[(own + (2 if pack.turned == 0 else -1)) % pack.seats]
    sees_discards = pack.turned or own == state.declarer
    leftover = pack.cards & ~sum(board.position.dealt) & ~state.turned
    return named(state.dealt[own] if as_dealt else state.hand), {
        "turned": named(state.turned),
        "face_up": named(leftover * pack.shows_leftover),
        "dealer": seat_names(board, own)[state.dealer],
        "gave": [
            x.name
            for x in board.moves
            if x.seat == own and x.choice & state.gave[own] and role_of(x) == PASS
        ],
        "got": named(passed),
        "kitty": named(state.got[own] & ~passed & ~state.turned),
        "discarded": [x.name for x in board.moves if role_of(x) == DISCARD and sees_discards],
        "bids": [x.name for x in board.moves if x.kind.name == "bid"],
        "trumps": "".join(x.name for x in board.moves if x.kind.name == "trumps"),
        "plays": [x.name for x in board.moves if x.kind.name == "play"],
    }


def adviser_for(position, against=None, workers=1):
    setting = read(Executor(workers), position.game.name, 1)
    (expert,), setting = setting.players("expert"), replace(setting, options=position.options)
    return Adviser(setting, expert, against and setting.players([against])[0])


@pytest.mark.parametrize(("name", "rule"), EVERY_OPTION)
def test_an_account_of_any_turn_gives_a_board_on_which_the_player_knows_the_same(
    name, rule, logged
):
    for board, _ in random_hands(game_named(name), logged, 1, rule):
        game, options = board.position.game, board.position.options
        for turn in range(len(board.moves)):
            real = before(board, turn)
            hand, given = account_of(real, as_dealt=turn % 2)
            found = reconstruct(read_account(game, options, hand, given), game, options)
            known = [recalled(each).scratch(Knowledge).memory[:, 0] for each in (real, found)]
            assert known[0].tolist() == known[1].tolist()
            assert found.options == real.options


@pytest.mark.parametrize(
    ("name", "rule", "verbs"),
    [
        (*EVERY_OPTION[1], {"discard", "pass", "play"}),
        (
            "troika",
            {"kitty": True, "pass_cards": 1, "low_no_trump": "below"},
            {"pass", "bid", "discard", "name", "play"},
        ),
    ],
)
def test_every_kind_of_decision_gets_advice(name, rule, verbs, logged, brief_training):
    hands = random_hands(game_named(name), logged, 8, rule)
    turns = {verb(x): (board, n) for board, _ in hands for n, x in enumerate(board.moves[:12])}
    assert turns.keys() == verbs
    for real in starmap(before, turns.values()):
        hand, given = account_of(real, as_dealt=False)
        result = simulator.advise(hand, name, n=100, rule=rule, **given)
        options = result.tables["options"]
        assert sorted(options["option"]) == sorted(
            option_name(real.decision, x) for x in real.options
        )
        assert options["win_share"].is_monotonic_decreasing
        assert options["option"][0].lower() in result.findings[0].partition(",")[0].lower()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (KAISER | {"hand": "AH KH"}, "2 cards dealt to you, but each is dealt 8"),
        (KAISER | {"hand": "AH KH 5H 9H AS 8C 9C 2D"}, "--hand: 2D is not in Troika's pack"),
        (KAISER | {"hand": "AH AH 5H 9H AS 8C 9C TD"}, "AH twice"),
        (KAISER | {"bids": "8 7"}, "Call 2 cannot be 7"),
        (KAISER | {"bids": "p p p p"}, "Call 4 cannot be pass"),
        (KAISER | {"bids": "7 p p p 8"}, "no place in that hand for 8 in --bids"),
        (KAISER | {"bids": "7 p p p", "plays": "AC"}, "AC in --plays: the suit in --trumps"),
        (KAISER | {"bids": "7NT p p p", "trumps": "H"}, "no place in that hand for H"),
        (KAISER | {"bids": "7NT p p p", "plays": "AH"}, "right cannot have played AH.*your hand"),
        (KAISER | {"bids": "7NT p p p", "plays": "QH JH TH 8H"}, "you played QH"),
        (KAISER | {"bids": "7NT p p p", "plays": "AC TD KC QC JC"}, "You cannot have played TD"),
        (
            KAISER | {"bids": "7NT p p p", "plays": "QH 7D TH AH KH JH 8H 7C"},
            "8H to trick 2: they had",
        ),
        (
            KAISER | {"bids": "7NT p p p", "plays": "AH 7D 8D 9D"},
            "no room .* for 8H, TH, JH and QH",
        ),
        (KAISER | {"bids": "7", "dealer": "me"}, "the dealer is your partner"),
        (KAISER | {"score": "52-40"}, "At 52 the match is won"),
        (KAISER | {"score": "55-40", "rules": "saskatchewan"}, "add --raised"),
        (KAISER | {"score": "45"}, "Write 2 numbers"),
        (KAISER | {"turned": "8H"}, "No card is turned up"),
        (KAISER | {"kitty": "7C 7D"}, "no kitty"),
        (KAISER | {"rule": "kitty=true", "bids": "7 p p p"}, "Name its 2 cards with --kitty"),
        (KAISER | {"rule": "pass_cards=1"}, "say who dealt"),
        (KAISER | {"rule": "pass_cards=1", "bids": "7"}, "Each passes 1 card"),
        (KAISER | {"against": "master"}, "searches too"),
        (SHORT | {"turned": None}, "--turned 7H"),
        (SHORT | {"turned": "AH"}, "AH"),
        (SHORT | {"plays": "7H"}, "cannot have played 7H to trick 1: it was turned up"),
        (SHORT | {"score": "2-0-0"}, "it takes 2 to win"),
        (SHORT | {"bids": "7"}, "Treason has no --bids"),
        (SHORT | {"rule": "hand_size=4"}, "--face-up is 39 cards"),
    ],
)
def test_an_impossible_position_is_refused(given, words):
    with pytest.raises(BadInput, match=words):
        simulator.advise(**given)


def test_a_card_that_a_designer_s_rule_forbids_is_refused():
    example = Path(__file__).parents[2] / "examples/no_queen_on_the_first_tricks.py"
    setting = read(
        Executor(1), "treason", 1, rule=[*SHORT["rule"], f"legal_rule={example}:keep_queens"]
    )
    game, options = setting.game, setting.options
    account = read_account(game, options, SHORT["hand"], {"turned": "7H", "plays": "QS 2S 3S"})
    with pytest.raises(BadInput, match="do not allow QS"):
        reconstruct(account, game, options)


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("45-40", [45, 40]),
        ("-5--12", [-5, -12]),
        ("3 to -7", [3, -7]),
        ("0 -6", [0, -6]),
        ("45 - 40", [45, 40]),
        ((4, -2), [4, -2]),
    ],
)
def test_scores_are_read_as_people_write_them(text, scores):
    setting = read(Executor(1), "troika", 1)
    account = read_account(setting.game, setting.options, KAISER["hand"], {"score": text})
    assert account.scores == scores


def shares_out(unseen, sizes):
    if not sizes:
        yield []
        return
    for some in map(sum, combinations(cards.each(unseen), sizes[0])):
        yield from ([some, *rest] for rest in shares_out(unseen - some, sizes[1:]))


def every_deal(board):
    """All the ways to share out the others' unplayed cards that allow the same moves."""
    position, played = board.position, sum(card for _, card in board.plays)
    hidden = [0 if n == board.state.seat else x & ~played for n, x in enumerate(position.dealt)]
    for shares in shares_out(sum(hidden), [cards.count(each) for each in hidden]):
        deal = [x - was + now for x, was, now in zip(position.dealt, hidden, shares, strict=True)]
        with suppress(BadInput):
            yield Board(replace(position, dealt=deal)).position


def among_random_players(position, move, outcome):
    """The exact mean after that move, by trying every card at every turn."""
    board = Board(position := replace(position, moves=[*position.moves, move]))
    if board.decision is None:
        return outcome(board.state)
    return mean(among_random_players(position, card, outcome) for card in board.options)


def share_of_hand(state, seat):
    sharers = [at_seat(state.contest_winners, each) for each in range(3)]
    return Fraction(sharers[seat], sum(sharers))


def net_points(state, seat):
    return Fraction(state.gains[seat % 2] - state.gains[1 - seat % 2])


@pytest.mark.parametrize(
    ("name", "rule", "moves_left", "endings", "outcome"),
    [("treason", {"hand_size": 4}, 6, 20, share_of_hand), ("troika", {}, 6, 5, net_points)],
)
def test_small_endings_agree_with_trying_every_deal_and_every_card(
    name, rule, moves_left, endings, outcome, logged, monkeypatch
):
    """With two cards each, the player's last is forced, and random play gives nothing away."""
    monkeypatch.setattr(inference, "likelihoods", lambda _: 1)
    hands = random_hands(game_named(name), logged, 60, rule)
    adviser, errors = adviser_for(hands[0][0].position, "random"), []
    boards = (before(board, len(board.moves) - moves_left) for board, _ in hands)
    for ending in islice((each for each in boards if len(each.options) > 1), endings):
        deals, own = list(every_deal(ending)), partial(outcome, seat=ending.state.seat)
        for valued in adviser.advise(ending, 4000).options:
            exact = mean(among_random_players(each, valued.option, own) for each in deals)
            found = valued.figures.get("net_points", valued.win_share)
            width = found.high - found.low
            assert found.value == pytest.approx(exact, abs=width if width > 0 else 1e-9)
            errors += [found.value - exact] if exact.denominator > 1 else []
    assert len(errors) >= endings / 2
    assert np.abs(errors).mean() < (0.03 if name == "treason" else 0.3)


def test_every_route_gives_one_answer(monkeypatch):
    """`play` and a review see a hand from any seat, and at any point of a match."""
    monkeypatch.setattr("simulator.studies.advise.valuation.USUAL_EFFORT", 6000)
    asked = simulator.advise(**KAISER, bids="7", score="45-40").findings
    setting = read(Executor(1), "troika", 1)
    game, options, own = setting.game, setting.options, sum(cards.read_hand(KAISER["hand"]))
    others = list(cards.each(options.pack.cards & ~own))
    for number in (4, 6, 7):
        dealt, seat = [sum(others[n::3]) for n in range(3)], (number + 1) % 4
        dealt.insert(seat, own)
        score = {"scores": [40, 45] if seat % 2 else [45, 40]}
        board = Board(Position(game, options, "match", dealt, 0, number, score, [auction.bid(7)]))
        hinted = hint(Adviser.among_experts(setting), board)
        assert hinted.lower() == f"among experts, {' '.join(asked)}".lower()


@pytest.mark.parametrize(("name", "turn"), [("treason", 40), ("troika", 2), ("troika", 14)])
def test_advice_depends_on_neither_the_hidden_cards_nor_the_workers(
    name, turn, logged, monkeypatch
):
    monkeypatch.setattr("simulator.studies.advise.valuation.WORLDS_FOR_A_THREAD", 1)
    ((board, _),) = random_hands(game_named(name), logged, 1)
    real, chance = before(board, turn), random.Random(0)
    others = (other_world(board, turn, real.state.seat, chance) for _ in range(500))
    other = Board(next(x for x in others if x and list(x.dealt) != list(board.position.dealt)))
    one, two = (adviser_for(board.position, workers=workers) for workers in (1, 2))
    advice = repr(one.advise(real, 400))
    assert repr(one.advise(other, 400)) == repr(two.advise(real, 400)) == advice
    assert repr(one.advise(real, 400, seed=1)) != advice


def test_intervals_cover_what_many_more_deals_show(logged):
    """In the middle of a hand among experts, where a few deals have most of the weight."""
    hands, covered = random_hands(game_named("treason"), logged, 4, player="expert"), []
    adviser = adviser_for(hands[0][0].position)
    for middle in (before(board, 30) for board, _ in hands):
        truth = {x.option: x.win_share.value for x in adviser.advise(middle, 20_000, 99).options}
        for seed in range(10):
            options = adviser.advise(middle, 400, seed).options
            covered += [x.win_share.low <= truth[x.option] <= x.win_share.high for x in options]
    assert np.mean(covered) > 0.88


def test_a_sure_thing_is_bid_and_the_answer_comes_first(command):
    """These cards take every trick at no-trump, with 5H and 3S: ten points, and the match."""
    hand = "AH KH QH JH TH 9H 8H 5H"
    typed = f"advise --game troika --hand '{hand}' --bids 'p p 9' --score 45-51 -n 400"
    status, printed, _ = command(*shlex.split(typed))
    assert status == 0
    assert max(map(len, printed.splitlines())) <= 80
    assert not Path("results").exists()
    result = simulator.advise(hand, "troika", bids="p p 9", score="45-51", n=400, out="report")
    assert " ".join(result.findings[0].split()) in " ".join(printed.split())
    options = result.tables["options"].set_index("option")
    assert options.index[0] in ("9", "9NT", "10", "10NT")
    assert options.loc["10NT", ["win_share", "loss", "stands", "made"]].tolist() == [1, 0, 1, 1]
    assert options.loc["10NT", ["net_points", "we_make", "they_fail"]].tolist() == [10, 1, 0]
    assert options.loc["11", "made"] == 0
    assert options.loc["11", "loss_low"] > 0.3
    assert math.isnan(options.loc["pass", "stands"])
    assert "as good" in result.findings[1] or "too close to tell" in result.findings[1]
    assert re.search("is made (in )?100% of", result.findings[0])
    again = command(*shlex.split(result.content.command)[1:], "--format", "json")[1]
    assert json.loads(again)["tables"] == json.loads(result.to_json())["tables"]


def test_a_bid_is_judged_by_the_match_at_that_score():
    ahead, behind = (
        simulator.advise(**KAISER, bids="7", score=score, n=400).tables["options"]["win_share"][0]
        for score in ("45-10", "10-45")
    )
    assert ahead > 0.85 > 0.3 > behind


@pytest.mark.parametrize(
    ("plays", "words"),
    [
        ("AH 7D 8H 7C", "5H is with your partner[.;]"),
        ("AH 9H 8H 7C", r"5H is most likely with (your partner|the player on your left) \("),
    ],
)
def test_it_says_where_a_card_can_be(plays, words):
    hand = "AH KH QH AS KS QS AC AD"
    result = simulator.advise(hand, "troika", bids="7NT p p p", plays=plays, n=200)
    assert re.search(words, result.findings[2])
    assert result.tables["whereabouts"].set_index("card").loc["5H", "right"] == 0


def test_the_reason_in_treason_is_the_tricks_that_are_kept(brief_training):
    """The player has taken two tricks. The ace would now take a queen, and lose them both."""
    rule, plays = ["hand_size=5", "leftover=face_down"], "AC 3C 4C KC 5C 6C 2D AD 3D QS 3S"
    result = simulator.advise("AC KC 2D AS 2S", turned="7H", plays=plays, rule=rule, n=100)
    options = result.tables["options"].set_index("option")
    assert options.loc["2S", "tricks"] >= 2 > 1 >= options.loc["AS", "tricks"]
    assert re.match(r"Play 2S, .*: you then end with [23]\.\d tricks", result.findings[0])


@pytest.mark.parametrize(
    ("stands", "made", "words"),
    [
        (0.0, math.nan, "usually outbid.*makes a contract in 20%.*defeats one in 50%"),
        (0.8, 0.25, r"a sacrifice, made only 25%.*-9\.0 points, against -14\.0 for a pass"),
        (0.8, 0.9, "wins the auction 80% of the time, and is made in 90%.*against 60% for 8"),
    ],
)
def test_the_reason_for_a_bid_follows_from_its_figures(stands, made, words):
    other = {"stands": 0.5, "made": 0.6, "we_make": 0.2, "they_fail": 0.5, "net_points": -14}
    best = other | {"stands": stands, "made": made, "net_points": -9}
    options = {"9": best, "8": other, "pass": other | {"stands": math.nan}}
    assert re.search(words, advice_profile(game_named("troika")).reason(options))


def test_weights_that_cannot_judge_a_score_are_refused():
    with pytest.raises(BadInput, match="what a score is worth"):
        simulator.advise(**KAISER, weights=Path(__file__).parents[1] / "stored/0.2.0-troika.npz")
