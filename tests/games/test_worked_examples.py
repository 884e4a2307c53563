"""Each option that goes beyond scoring a trick, in an example worked on paper."""

import runpy
from pathlib import Path

import pytest

from simulator import BadInput, auction, cards
from simulator.engine.decision import GIVE
from simulator.games.board import Board
from simulator.games.options import Layer
from simulator.games.position import Position
from simulator.games.registry import game_named

EXAMPLES = Path(__file__).parents[2] / "examples"
CLUBS, DIAMONDS = "-.-.-.AKQJT987", "-.-.AKQJT987.-"
KAISER_DEAL = "3.AKQJT95.-.-", "AKQJT98.8.-.-", CLUBS, DIAMONDS


def some(text):
    return sum(cards.read_hand(text))


def board(name, hands, moves="", turned="", unit="hand", score=None, number=0, **rule):
    """The last seat deals. A dot among the moves is the lowest option."""
    game, dealt = game_named(name), [some(each) for each in hands]
    if name == "treason":
        rule |= {"players": len(hands), "hand_size": cards.count(dealt[0])}
    options = game.options.read(Layer(rule))
    found = Board(Position(game, options, unit, dealt, some(turned), number, score or {}))
    return after(found, moves)


def after(found, moves):
    for move in moves.split():
        found.apply(found.options[0]) if move == "." else found.apply_named(move)
    return found


def offered(found):
    return " ".join(found.decision.kind.names(found.state.options))


def tricks(found):
    return [found.state.tricks >> 12 * seat & 4095 for seat in range(len(found.position.dealt))]


def example(file, name):
    return runpy.run_path(EXAMPLES / file)[name]


def test_a_player_must_trump_even_to_lose_and_one_who_does_not_has_none():
    hands = "AS KS", "9H 2C", "3H 4C", "5C 6D"
    free, bound = (board("treason", hands, "AS", "7H", must_trump=x) for x in (False, True))
    assert (offered(free), offered(bound)) == ("2C 9H", "9H")
    assert offered(after(bound, "9H")) == "3H"
    voids = after(bound, "3H 5C").view().voids  # Seat 1 leads.
    assert voids == (cards.SPADES, cards.SPADES, cards.SPADES | cards.HEARTS, 0)


def test_treason_s_cards_go_left_once_all_have_chosen():
    found = board("treason", ["AS KS", "2C 3C", "4D 5D"], "AS", "7H", pass_cards=1)
    assert (found.view().hand, found.view().got) == (some("2C 3C"), 0)
    assert [found.decision.is_seen_from(places) for places in range(3)] == [True, True, False]
    view = after(found, "2C 4D").view()
    assert (view.hand, view.gave, view.got) == (some("KS 4D"), some("AS"), some("4D"))
    assert list(found.state.held)[:3] == [some("KS 4D"), some("AS 3C"), some("2C 5D")]
    assert list(found.state.dealt)[:3] == found.position.dealt


def test_troika_s_cards_go_to_partner_before_the_bidding():
    found = board("troika", KAISER_DEAL, "3S 8H AC AD", pass_cards=1)
    assert (found.decision.kind.name, found.view().hand) == ("bid", some("-.AKQJT95.-.A"))


def test_the_dealer_swaps_before_the_pass_and_trumps_stay():
    found = board("treason", ["AS", "2C"], "", "7H", dealer_swaps=True, pass_cards=1)
    assert (found.state.seat, offered(found)) == (1, "2C 7H")
    view = after(found, "2C AS 7H").view()
    assert (view.hand, view.face_up, view.trumps) == (some("7H"), some("2C"), cards.HEARTS)
    assert tricks(after(found, "7H AS")) == [1, 0]


def test_two_players_see_only_the_turned_card_unless_the_rest_lie_face_up():
    hidden, shown = (
        board("treason", ["AS", "2C"], "", "7H", **x).view() for x in ({}, {"leftover": "face_up"})
    )
    assert (hidden.face_up, hidden.unseen) == (some("7H"), cards.DECK ^ some("AS 7H"))
    assert (cards.count(shown.face_up), shown.unseen) == (50, some("2C"))
    assert game_named("treason").options.read(Layer({"players": 2})).hand_size == 17


@pytest.mark.parametrize(
    ("before", "winners"), [((7, 3), 0), ((8, 9), 1), ((8, 10), 0), ((8, 11), 1 << 12)]
)
def test_a_rubber_by_tricks_needs_a_sole_leader(before, winners):
    score = {"rubber_tricks": before, "rubber_hands": 2, "hands_won": (1, 1)}
    hands, moves = ["AS KS", "2C 3C"], ". . . ."  # Seat 0 takes both tricks, and its second hand.
    found = board("treason", hands, moves, "7H", "rubber", score, 2, tricks_to_win=10)
    assert found.score["rubber_tricks"][:2] == [before[0] + 2, before[1]]
    assert found.state.contest_winners == winners


def test_the_declarer_discards_two_from_ten_and_then_names_trumps():
    found = board("troika", KAISER_DEAL, "7 pass pass pass", kitty=True)
    assert (found.decision.kind, offered(found)) == (GIVE, "7H 7S 9H TH JH QH KH AH")
    assert not any(map(found.decision.is_seen_from, (1, 2, 3)))
    assert offered(after(found, "7S 9H")) == "C D H S"
    assert after(found, "H").view().unseen & some("7S 9H 7H") == 0
    assert after(found, "AH").view().unseen & some("7S 9H 7H") == some("7S 9H 7H")
    assert sum(after(found, ". " * 31).state.points) == 10


@pytest.mark.parametrize(
    ("rank", "over_7", "over_7nt"),
    [("below", "7LN 7NT 8", "8 8LN"), ("above", "7NT 7LN 8", "7LN 8")],
)
def test_low_no_trump_ranks_beside_no_trump(rank, over_7, over_7nt):
    for bid, rest in ("7", over_7), ("7NT", over_7nt):
        found = board("troika", KAISER_DEAL, bid, low_no_trump=rank)
        assert offered(found).startswith(f"pass {rest} ")


@pytest.mark.parametrize(("counters", "taker"), [("natural", 0), ("weakest", 1)])
def test_the_lowest_card_led_takes_a_trick_at_low_no_trump(counters, taker):
    rule = {"low_no_trump": "above", "low_counters": counters}
    for lead, winner in ("5H 8H", taker), ("3S 8S", taker), ("AH 8H", 1):
        found = board("troika", KAISER_DEAL, f"7LN pass pass pass {lead} 7C 7D", **rule)
        assert found.state.seat == winner


def test_low_no_trump_scores_and_raises_the_target_as_no_trump_does():
    # 3S and 5H each take a trick, and then nobody can follow to the declarer's hearts.
    moves = "2LN pass pass pass 3S 8S . . 5H 8H . . 9H" + " ." * 23
    rule = {"min_bid": 1, "no_trump_multiplier": 2, "target_after_no_trump": 62}
    found = board("troika", KAISER_DEAL, moves, unit="match", low_no_trump="below", **rule)
    assert (list(found.state.points), found.score) == ([10, 0], {"scores": [20, 0], "rise": 10})


def test_the_kaiser_bid_wins_the_match_only_if_the_declarer_does_it_alone():
    def winner(deal, plays, **rule):
        found = board("troika", deal, f"12NT pass pass pass {plays}", unit="match", **rule)
        assert list(found.state.points) == [12, -2]
        return {0: None, 1: "declarers", 1 << 12: "defenders"}[found.state.contest_winners]

    hearts = "KH . . . QH . . . JH . . . TH . . . 5H . . . "
    alone = f"AH . . . 9H . . . {hearts} 3S . . ."
    assert winner(KAISER_DEAL, alone, kaiser_bid=True) == "declarers"
    assert winner(KAISER_DEAL, alone) is None
    deal = "3.AKQJT5.-.7", KAISER_DEAL[1], "-.9.-.AKQJT98", DIAMONDS
    helped = f"7C 8S AC . 9H . AH 8H {hearts} 3S . . ."
    assert winner(deal, helped, kaiser_bid=True) == "defenders"


def test_a_legal_rule_narrows_the_cards_unless_it_would_leave_none():
    rule = example("no_queen_on_the_first_tricks.py", "keep_queens")
    found = board("treason", ["QS 2C", "QC 3D", "QH 4D"], "", "7H", legal_rule=rule)
    assert offered(found) == "2C"
    assert offered(after(found, "2C")) == "QC"  # It must still follow suit.
    assert offered(after(found, "QC")) == "4D"


def test_lost_tricks_go_to_whoever_played_the_queen():
    rule = example("spoils_for_the_queen.py", "spoils")
    hands = "AS KS JS", "2C 3C 4C", "2D 3D QD"
    found = board("treason", hands, "AS . . KS . . JS . QD", "7H", trick_rule=rule)
    assert tricks(found) == [0, 0, 2]


def test_a_hand_rule_decides_treason_s_hand():
    def fewest(hand):
        return -hand.took[0], -hand.took[1]

    found = board(
        "treason", ["AS KS", "2C 3C"], ". . . .", "7H", hand_rule=fewest, ties="last_trick"
    )
    assert (list(found.state.hand_scores)[:2], found.state.winners) == ([-2, 0], 1 << 12)


def test_a_hand_rule_gives_troika_s_scores():
    # Seat 1 takes 3S, and then cashes six spades and 8H, which beats 5H: 10 points in all.
    moves = "7NT pass pass pass 3S AS . . " + "".join(
        f"{lead}S . . {rank}H " for lead, rank in zip("KQJT98", "AKQJT9", strict=True)
    )
    rule = example("doubled_when_set.py", "doubled")
    found = board("troika", KAISER_DEAL, moves + "8H . . 5H", hand_rule=rule)
    assert found.score["scores"] == [-14, 10]


@pytest.mark.parametrize(
    ("game", "rule", "reason"),
    [
        ("troika", {"jokers": 2}, "Jokers cannot be modelled"),
        ("treason", {"use joker": True}, "Jokers cannot be modelled"),
        ("treason", {"treason_cards": "Q+Joker"}, "Jokers cannot be modelled"),
        ("treason", {"decks": 2}, "A second pack cannot be modelled"),
        ("troika", {"players": 6}, "Other numbers of players cannot be modelled in Troika"),
        ("treason", {"players": 2, "hand_size": 18}, "from 1 to 17"),
        (
            "treason",
            {"hand_size": 2, "pass_cards": 3},
            "pass_cards cannot be 3 when hand_size is 2",
        ),
        ("troika", {"low_no_trump": "below", "no_trump": "equal"}, "nothing can rank between"),
        ("troika", {"kaiser_bid": True, "no_trump": "off"}, "the Kaiser bid is 12NT"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(game, rule, reason):
    with pytest.raises(BadInput, match=reason):
        game_named(game).options.read(Layer(rule))


def test_the_changed_options_give_the_same_rules_again():
    options = game_named("treason").options.read(Layer({"players": 2, "leftover": "face_up"}))
    assert options.as_texts(changed_only=True) == ["players=2", "leftover=face_up"]


@pytest.mark.parametrize("written", ["7LN", "7 low", "seven low no trump", "7 lo no", "7L"])
def test_a_low_bid_is_read_as_players_write_it(written):
    for allowed in auction.LOW_BELOW, auction.LOW_ABOVE:
        assert auction.read_bids(written, allowed) == [allowed & auction.at_level(7)]
