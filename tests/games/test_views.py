"""A view holds what a player at the table knows, and nothing else."""

import itertools
import random

import pytest
from by_hand import play_by_hand
from reference import troika
from reference.treason import Hand, Rules, play_rubber
from reference.tricks import DECK, suit, winning_card

from simulator import auction, strategy
from simulator.cards import any_card, card
from simulator.catalog import TREASON, TROIKA
from simulator.compiler.program import pause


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


def views_of_deal(game, line, cards, script):
    """Every view of one hand, played to the script for as long as it lasts."""
    views = []

    def actor(view):
        views.append(view._asdict())
        turn = len(views) - 1
        return script[turn] if turn < len(script) else any_card(view.legal, view.noise)

    def deal(block):
        block["dealt"][:, : len(cards)] = [as_set(each) for each in cards]
        block["turned"][:] = card(line.get("turned", "2C"))

    others = dict.fromkeys(game.decisions[:-1], actor)
    strategy(game.name, compiled=False, **others)(actor)
    play_by_hand(game, actor, {}, "hand", dealing=[pause(deal)])
    return views


def leaks(game, logged, deals):
    """How many deals look different after two other players exchange unseen cards."""
    _, log = logged(game=game.name, strategy="random", against="random", unit="hand", n=deals)
    chance, found = random.Random(0), 0
    for line in log:
        moves = [as_bids([bid]) for bid in line.get("bids", [])]
        moves += [card("A" + line["trumps"])] if moves and line["trumps"] else []
        moves += map(card, line["plays"])
        turn = chance.randrange(len(moves) // 3)
        before = views_of_deal(game, line, line["cards"], moves[:turn])
        observer, gone = before[turn]["seat"], [each for _, each in before[turn]["history"]]
        cards = [list(each) for each in line["cards"]]
        first, second = chance.sample([x for seat, x in enumerate(cards) if seat != observer], 2)
        # Within a suit, so that the cards played so far stay legal; any card before the first.
        for a, b in itertools.product(range(len(first)), repeat=2):
            unplayed = card(first[a]) not in gone and card(second[b]) not in gone
            if unplayed and (suit(first[a]) == suit(second[b]) or not gone):
                first[a], second[b] = second[b], first[a]
        assert sorted(first) != sorted(line["cards"][cards.index(first)])
        after = views_of_deal(game, line, cards, moves[:turn])
        pairs = zip(before[: turn + 1], after, strict=False)
        found += any(a != b for a, b in pairs if a["seat"] == observer)
    return found


@pytest.mark.parametrize("game", [TREASON, TROIKA], ids=lambda game: game.name)
def test_exchanging_unseen_cards_changes_no_view(game, logged):
    assert leaks(game, logged, 15) == 0


def test_that_check_would_catch_a_leak(logged, monkeypatch):
    def other_hands(hand, _):
        return hand.dealt[0], hand.dealt[1], hand.dealt[2], 0, 0

    monkeypatch.setattr("simulator.engine.visible.shown_voids", other_hands)
    assert leaks(TREASON, logged, 3) == 3
