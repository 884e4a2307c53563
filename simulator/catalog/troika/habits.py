"""The habits that tell one Troika player from another."""

from simulator.auction import PASS, TRUMPLESS_BIDS, level_of
from simulator.cards import FIVE_OF_HEARTS, HEARTS, THREE_OF_SPADES, count
from simulator.catalog.troika.counting import COUNTS, LEAST, hand_count
from simulator.games.troika.view import AuctionView, TroikaView
from simulator.studies.train.habits import Habit, Watched, split

ALL_COUNTS = range(LEAST, LEAST + COUNTS)


def opens(view: AuctionView, bid: int) -> Watched:
    above_least = level_of(bid) - level_of(view.rules.bids & -view.rules.bids)
    kind = 0 if bid == PASS else 4 if bid & TRUMPLESS_BIDS else 1 + min(above_least, 2)
    return view.high_bid == 0 and view.position < 3, LEAST + hand_count(view.hand), kind


def may_outbid(view: AuctionView) -> bool:
    return view.high_bidder in (1, 3) and split(view.legal, PASS)


def outbids(view: AuctionView, bid: int) -> Watched:
    return may_outbid(view), LEAST + hand_count(view.hand), int(bid != PASS)


def sacrifices(view: AuctionView, bid: int) -> Watched:
    return may_outbid(view), view.target - view.scores[1], int(bid != PASS)


def leads(view: TroikaView, card: int) -> Watched:
    kind = 0 if card & view.trumps else 1 if card & HEARTS else 2
    first = view.trick == 0 and view.leading and view.trumps != 0
    return first, count(view.hand & view.trumps), kind


def gives_five(view: TroikaView, card: int) -> Watched:
    chance = view.taker == 2 and split(view.legal, FIVE_OF_HEARTS)
    return chance, view.trick + 1, int(card == FIVE_OF_HEARTS)


def drops_three(view: TroikaView, card: int) -> Watched:
    chance = view.taker & 1 == 1 and split(view.legal, THREE_OF_SPADES)
    return chance, view.trick + 1, int(card == THREE_OF_SPADES)


HABITS = (
    Habit(
        "opening",
        "How does it open the bidding?",
        opens,
        "When nobody has bid, and it is not the dealer",
        "most often chooses",
        ("a pass", "the least bid", "one more", "two or more higher", "no-trump"),
        "Count of its hand",
        ALL_COUNTS,
        "with a count of {}",
        (True, True),
        "bid",
    ),
    Habit(
        "outbidding",
        "When does it outbid?",
        outbids,
        "When the other team holds the bid",
        "outbids them",
        ("passes", "bids"),
        "Count of its hand",
        ALL_COUNTS,
        "with a count of {}",
        (True, True),
        "bid",
    ),
    Habit(
        "sacrificing",
        "Does it bid to the score?",
        sacrifices,
        "Whatever its cards",
        "outbids the other team",
        ("passes", "bids"),
        "Points that the other team needs",
        range(2, 25),
        "when they need {}",
        (True, True),
        "bid",
    ),
    Habit(
        "first_lead",
        "What does it lead?",
        leads,
        "Leading to a suit contract",
        "most often leads",
        ("a trump", "a heart", "another suit"),
        "Trumps held",
        range(2, 7),
        "with {} trumps",
        (True, True),
    ),
    Habit(
        "five",
        "When does it give partner the 5 of hearts?",
        gives_five,
        "When partner is winning the trick and 5H is legal",
        "plays 5H",
        ("keeps it", "plays it"),
        "Trick",
        range(1, 8),
        "in trick {}",
        (False, False),
    ),
    Habit(
        "three",
        "When does it drop the 3 of spades?",
        drops_three,
        "When the other team is winning the trick and 3S is legal",
        "plays 3S",
        ("keeps it", "plays it"),
        "Trick",
        range(1, 8),
        "in trick {}",
        (False, False),
    ),
)
