"""Cards, suits and bids as players write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import tricks as naive

from simulator import BadInput, auction, cards
from simulator.spelling import bid_names, card_names, rank_letters, suit_letter


@pytest.mark.parametrize(
    "written",
    ["qs", "SQ", "Q♠", "♤Q", "Q♠\ufe0e", "Q♠\ufe0f", "Q ♠", "Q spades", "the Queen of Spades"],
)
def test_one_card(written):
    assert cards.card(written) == cards.QUEENS & cards.SPADES


@pytest.mark.parametrize(
    "written",
    [
        "AS KS QS TH 9H 7D",
        "as,ks, qs;10h 9h\t7d",
        "ASKSQS10H9H7D",
        "SA SK SQ H10 H9 D7",
        "AS SK Q♠ ♥T 9H D7",
        "AKQ.T9.7.-",
        "akq.109.7.",
        "AKQ.T9.7.\N{EM DASH}",
        "♠AKQ ♥T9 ♦7",
        "♠AKQ♥T9♦7♣-",
        "♠ A K Q  ♥ 10 9  ♦ 7  ♣ -",
        "♠A K Q ♥10 9 ♦7",
        "S:AKQ H:T9 D:7",
        "Spades: A, K, Q; hearts: 10, 9; diamonds: 7",
        "AKQ♠ T9♥ 7♦",
        "ace, king and queen of spades, 10 9 of hearts, 7D",
        '["AS", "KS", "QS", "TH", "9H", "7D"]',
        ["AS", "king of spades", "QS TH", "♥9", "7d"],
    ],
)
def test_a_hand(written):
    assert card_names(written) == ["AS", "KS", "QS", "TH", "9H", "7D"]


@given(st.lists(st.sampled_from(naive.DECK), unique=True, max_size=17))
def test_any_hand_reads_back_from_each_layout(hand):
    suits = {suit: [name[0] for name in hand if name[1] == suit] or ["-"] for suit in "SHDC"}
    assert card_names(" ".join(hand)) == card_names("".join(x[::-1] for x in hand)) == hand
    for written in (
        ".".join("".join(ranks) for ranks in suits.values()),
        " ".join(f"{suit} {' '.join(ranks)}" for suit, ranks in suits.items()),
        " ".join(f"{' '.join(ranks)} {suit}" for suit, ranks in suits.items()),
    ):
        assert sorted(card_names(written.replace("T", "10"))) == sorted(hand)


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("5H 3 AS", "Cannot tell the suit of 3"),
        ("♠A K Q♥", "Cannot tell the suit of K"),
        ("A ♠ K", "Cannot tell the suit of A"),
        ("♠ A ♥", "The suit S has no rank"),
        ("QS hearts", "The suit H has no rank"),
        ("jacks", "'JACKS' is not a card"),
        ("♠AKxx", "'♠AKXX' is not a card"),
        ("11H", "'11H' is not a card"),
        ("9-QH", "'9-QH' is not a card"),
        ("AKQ.T98.7", "all four suits"),
    ],
)
def test_cards_in_doubt_are_refused(written, complaint):
    with pytest.raises(BadInput, match=complaint):
        card_names(written)


@pytest.mark.parametrize("written", ["", "AKS", "AS KS"])
def test_a_card_is_exactly_one(written):
    with pytest.raises(BadInput, match="is not one card"):
        cards.card(written)


def test_ranks():
    assert rank_letters("Queens and sixes, 10 a") == ["Q", "6", "T", "A"]
    assert rank_letters("QS") == rank_letters("AKQS") == rank_letters("queen of spades") == []


def test_suits():
    assert {suit_letter(x) for x in ("h", "Hearts", "heart", "♥\ufe0f", "♡")} == {"H"}
    assert {cards.read_suit(x) for x in ("N", "nt", "no-trump", "No trumps", "none")} == {0}
    for word in "stuff", "hello", "nothing", "5H", "HS", "":
        with pytest.raises(BadInput, match="is not a suit"):
            suit_letter(word)


@pytest.mark.parametrize(
    "written", ["7NT", "7N", "7 no", "7 NT", "7 no trump", "7 No-Trumps", "7notrump", "seven no"]
)
def test_a_bid_among_others(written):
    assert bid_names(f"P {written} 8, Pass") == ["pass", "7NT", "8", "pass"]
    assert auction.read_bids(["p", written, 12]) == [1, auction.bid(7, True), auction.bid(12)]


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("7H", "Trumps are named after the auction, so write 7"),
        ("78", "'78' is not a bid"),
        ("0", "from 1 to 12"),
        ("no trump", "'no trump' is not a bid"),
        ("7 no bid", "'7 no bid' is not a bid"),
        ("pass NT", "is not a bid"),
        ("7.5", "is not a bid"),
    ],
)
def test_bids_in_doubt_are_refused(written, complaint):
    with pytest.raises(BadInput, match=complaint):
        bid_names(written)
