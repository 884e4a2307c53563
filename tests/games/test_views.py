"""A view holds what a player at the table knows, and nothing else."""

import pytest
from reference import troika
from reference.treason import Hand, Rules, play_rubber
from reference.tricks import DECK, suit, winning_card

from simulator import auction, strategy
from simulator.cards import any_card, card


def as_set(cards):
    return sum(map(card, cards))


def in_suits(suits):
    return as_set(each for each in DECK if suit(each) in suits)


def clockwise(values, seat):
    return tuple(values[(seat + n) % len(values)] for n in range(len(values)))


def view_of_play(hand, line):
    players, seat = hand.players, hand.seat
    return {
        "hand": as_set(hand.held[seat]),
        "legal": as_set(hand.legal),
        "table": as_set(hand.table),
        "beaters": as_set(filter(hand.would_win, hand.legal)),
        "trumps": in_suits([hand.trumps]),
        "led": in_suits([suit(each) for each in hand.table[:1]]),
        "winning": card(winning_card(hand.table, hand.trumps)) if hand.table else 0,
        "taker": (hand.taker - seat) % players,
        "trick": len(hand.takers),
        "tricks_left": len(hand.held[seat]),
        "position": len(hand.table),
        "leading": not hand.table,
        "last": len(hand.table) == players - 1,
        "played": as_set(each for _, each in hand.history),
        "unseen": as_set(hand.unseen),
        "voids": clockwise([in_suits(each) for each in hand.voids], seat),
        "seat": seat,
        "dealer": line["dealer"],
        "players": players,
        "history": [(who, card(each)) for who, each in hand.history],
    }


def expected_view(hand, line, hands_won, rubbers_won):
    tricks = clockwise(hand.tricks, hand.seat)
    return view_of_play(hand, line) | {
        "treason": as_set(filter(hand.rules.is_treason, DECK)),
        "turned": card(line["turned"]),
        "face_up": as_set(hand.face_up),
        "tricks": tricks,
        "taker_tricks": hand.tricks[hand.taker],
        "best_rival": max(tricks[1:]),
        "at_risk": hand.at_risk,
        "hands_won": clockwise(hands_won, hand.seat),
        "rubbers_won": clockwise(rubbers_won, hand.seat),
        "rubber": line["rubber"],
    }


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 4, "penalty": "half", "trumps": "none", "ties": "shared"},
        {"players": 5, "hand_size": 7, "treason_cards": "K+2C", "treason_trick_counts": True},
    ],
)
def test_every_field_is_what_the_reference_says(options, logged):
    views = []

    @strategy("treason", compiled=False)
    def witness(view):
        views.append(view._asdict())
        return any_card(view.legal, view.noise)

    _, log = logged(strategy=witness, against=witness, rule=options, unit="match", n=1, jobs=1)
    rules, lines, seen = Rules(**options), iter(log), iter(views)
    rubbers_won = [0] * rules.players

    def next_hand(hands_won):
        line = next(lines)
        hand = Hand(rules, line["cards"], line["turned"], line["dealer"])
        earlier = sum(each["rubber"] == line["rubber"] for each in log[: line["hand"]])
        for each in line["plays"]:
            view = dict(next(seen))
            assert 0 <= view.pop("noise") < 2**32
            assert 0 <= view.pop("random") < 1
            assert view.pop("rules").hand_size == len(line["cards"][0])
            assert view.pop("rubber_hands") == earlier
            assert view == expected_view(hand, line, hands_won, rubbers_won)
            hand.play(each)
        return hand

    for _ in range(rules.rubbers):
        for seat in play_rubber(rules, next_hand)[0]:
            rubbers_won[seat] += 1
    assert next(seen, None) is None


def test_every_field_of_troika_s_views_is_what_the_reference_says(logged):
    views = []

    def witness(view):
        views.append(
            {k: v for k, v in view._asdict().items() if k not in ("noise", "random", "rules")}
        )
        modest = view.legal & (auction.PASS | auction.up_to(6)) if len(view._asdict()) < 20 else 0
        return any_card(modest or view.legal, view.noise)

    strategy("troika", compiled=False, bid=witness, trumps=witness)(witness)
    options = {"defender_cap": 45, "target_after_no_trump": 62, "max_hands": 30}
    _, log = logged(game="troika", strategy=witness, against=witness, rule=options, n=1, jobs=1)
    rules, seen = troika.Rules(**options), iter(views)
    match = troika.Match(rules)

    def of_match(seat, bids):
        return {
            "bids": clockwise(bids, seat),
            "scores": clockwise(match.scores, seat),
            "target": match.target,
            "defender_cap": match.cap,
            "hands_left": 30 - match.hands,
        }

    def of_auction(line, seat, legal, bids, high_bidder):
        return of_match(seat, bids) | {
            "hand": as_set(line["cards"][seat]),
            "legal": legal,
            "position": (seat - line["dealer"] - 1) % 4,
            "high_bid": 0 if high_bidder is None else bids[high_bidder],
            "high_bidder": -1 if high_bidder is None else (high_bidder - seat) % 4,
            "seat": seat,
            "dealer": line["dealer"],
            "history": [],
        }

    for line in log:
        bids, high_bidder = [0] * 4, None
        for turn, bid in enumerate(line["bids"]):
            seat, legal = (line["dealer"] + 1 + turn) % 4, rules.legal_bids(line["bids"][:turn])
            assert next(seen) == of_auction(line, seat, as_bids(legal), bids, high_bidder)
            bids[seat], high_bidder = as_bids([bid]), high_bidder if bid == "pass" else seat
        if line["trumps"]:
            aces = as_set(["AC", "AD", "AH", "AS"])
            assert next(seen) == of_auction(line, high_bidder, aces, bids, high_bidder)
        hand = troika.Hand(rules, line["cards"], line["dealer"], line["bids"], line["trumps"])
        for each in line["plays"]:
            assert next(seen) == view_of_play(hand, line) | of_match(hand.seat, bids) | {
                "contract": troika.level(hand.contract),
                "declarer": (hand.declarer - hand.seat) % 4,
                "declaring": hand.declarer % 2 == hand.seat % 2,
                "points": clockwise(hand.points, hand.seat),
            }
            hand.play(each)
        match.score(hand)
    assert next(seen, None) is None
    assert match.target == 62


def as_bids(names):
    return sum(1 << auction.NAMES.index(name) for name in names)
