"""Each of Troika's options, in an example worked on paper."""

import pytest
from reference.troika import PACK

from simulator import auction
from simulator.cards import card
from simulator.catalog.troika import TROIKA
from simulator.engine.seats import at_seat
from simulator.games.board import Board
from simulator.games.options import Layer
from simulator.games.position import Position

ONE_SUIT_EACH = [sum(card(each) for each in PACK if each[1] == suit) for suit in "CDHS"]


def one_hand(bids, took=None, scores=(0, 0), earlier=4, rise=0, **options):
    """Seat 3 deals, and clubs are trumps. `took` overrides the points that the teams take."""
    boards = []

    def giving(_):
        return took[::-1] if boards[0].state.taker & 1 else took

    rule = {"trick_rule": giving} if took else {}
    score = {"scores": scores, "rise": rise}
    rules = TROIKA.options.read(Layer(options | rule))
    board, offered = Board(Position(TROIKA, rules, "match", ONE_SUIT_EACH, 0, earlier, score)), []
    boards.append(board)
    for bid in bids.split():
        offered.append(auction.names(board.state.options))
        board.apply_named(bid)
    while board.decision:
        board.apply(board.options[0])
    winners = [team for team in (0, 1) if at_seat(board.state.contest_winners, team)]
    return list(board.state.scores), winners, offered


@pytest.mark.parametrize(
    ("options", "bids", "offered"),
    [
        ({}, "pass pass pass 6", "6 6NT 7"),
        ({}, "6NT pass pass pass", "pass 6NT 7"),
        ({}, "12NT pass pass 12NT", "pass 12NT"),
        ({"min_bid": 7}, "pass pass pass 7", "7 7NT 8"),
        ({"dealer": "must_beat"}, "7 pass pass pass", "pass 7NT 8"),
        ({"dealer": "must_beat"}, "12NT pass pass pass", "pass"),
        ({"dealer": "must_bid"}, "7 pass pass 7", "7 7NT 8"),
        ({"all_pass": "pass_out"}, "pass pass pass pass", "pass 6 6NT"),
        ({"no_trump": "equal"}, "7NT pass pass pass", "pass 7 7NT"),
        ({"no_trump": "equal", "dealer": "must_beat"}, "7 pass pass pass", "pass 8 8NT"),
        ({"no_trump": "off"}, "7 pass pass pass", "pass 7 8"),
    ],
)
def test_the_dealer_s_three_lowest_options(options, bids, offered):
    assert one_hand(bids, **options)[2][3][:3] == offered.split()


SEVEN, SEVEN_NT = "7 pass pass pass", "7NT pass pass pass"
RISING = {"target_after_no_trump": 62, "defender_cap": 45}


@pytest.mark.parametrize(
    ("options", "bids", "took", "before", "after", "winners"),
    [
        # Seat 0 holds all the trumps, so takes 8 tricks with 5H and 3S among them.
        ({}, SEVEN, None, (0, 0), [10, 0], []),
        ({"five_value": 7, "three_value": -1}, SEVEN, None, (0, 0), [14, 0], []),
        ({}, SEVEN, (7, 3), (10, 20), [17, 23], []),
        ({}, SEVEN, (6, 4), (10, 20), [3, 24], []),
        ({}, SEVEN, (12, -2), (10, 20), [22, 18], []),
        ({}, "7 pass pass 7", (2, 8), (10, 20), [12, 28], []),
        ({"all_pass": "pass_out"}, "pass pass pass pass", None, (10, 20), [10, 20], []),
        ({"no_trump_multiplier": 2}, SEVEN_NT, (8, 2), (0, 0), [16, 2], []),
        ({"no_trump_multiplier": 2}, SEVEN_NT, (6, 4), (0, 0), [-14, 4], []),
        ({"no_trump_multiplier": 2}, SEVEN, (8, 2), (0, 0), [8, 2], []),
        ({"overtricks": False}, SEVEN, (9, 1), (0, 0), [7, 1], []),
        ({"defenders_score": False}, SEVEN, (12, -2), (0, 0), [12, 0], []),
        ({"defender_cap": 45}, SEVEN, (7, 3), (0, 45), [7, 45], []),
        ({"defender_cap": 45}, SEVEN, (12, -2), (0, 45), [12, 43], []),
        ({"defender_cap": 45}, SEVEN, (2, 8), (0, 44), [-7, 52], [1]),
        ({}, SEVEN, (7, 3), (44, 48), [51, 51], []),
        ({}, SEVEN, (7, 3), (45, 51), [52, 54], [0]),
        ({"target": 21}, SEVEN, (7, 3), (14, 0), [21, 3], [0]),
        (RISING, SEVEN_NT, (8, 2), (50, 46), [58, 46], []),
        (RISING, SEVEN_NT, (2, 8), (50, 44), [43, 52], [1]),
        (RISING | {"rise": 10}, SEVEN_NT, (8, 2), (54, 46), [62, 48], [0]),
        ({"bid_to_win": True}, SEVEN, (6, 4), (0, 50), [-7, 54], []),
        ({"bid_to_win": True}, SEVEN, (6, 4), (60, 0), [53, 4], []),
        ({"bid_to_win": True}, SEVEN, (7, 3), (45, 60), [52, 63], [0]),
        ({"losing_score": -20}, SEVEN, (6, 4), (-13, 0), [-20, 4], [1]),
        ({"losing_score": -20}, SEVEN, (12, -2), (0, -18), [12, -20], [0]),
        ({"losing_score": -20}, "12 pass pass pass", (11, -1), (-8, -19), [-20, -20], [1]),
        ({"max_hands": 10, "earlier": 8}, SEVEN, (7, 3), (0, 20), [7, 23], []),
        ({"max_hands": 9, "earlier": 8}, SEVEN, (7, 3), (0, 20), [7, 23], [1]),
        ({"max_hands": 9, "earlier": 8}, SEVEN, (7, 3), (0, 4), [7, 7], [0, 1]),
    ],
)
def test_scoring(options, bids, took, before, after, winners):
    assert one_hand(bids, took, before, **options)[:2] == (after, winners)
