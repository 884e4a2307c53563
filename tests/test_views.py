"""A view holds what a player at the table knows, and nothing else."""

import itertools
import random

import pytest
from reference.treason import Hand, Rules, play_rubber
from reference.tricks import DECK, suit, winning_card

from simulator import strategy
from simulator.cards import any_card, card
from simulator.compiler.program import Program, pause
from simulator.engine.queue import Queue
from simulator.games.treason import TREASON, play
from simulator.players.asking import Asker
from simulator.players.lineup import line_up
from simulator.players.player import player


def as_set(cards):
    return sum(map(card, cards))


def in_suits(suits):
    return as_set(each for each in DECK if suit(each) in suits)


def expected_view(hand, line, hands_won, rubbers_won):
    players, seat = hand.rules.players, hand.seat

    def clockwise(values):
        return tuple(values[(seat + n) % players] if n < players else 0 for n in range(5))

    return {
        "hand": as_set(hand.held[seat]),
        "legal": as_set(hand.legal),
        "table": as_set(hand.table),
        "beaters": as_set(filter(hand.would_win, hand.legal)),
        "trumps": in_suits([hand.trumps]),
        "treason": as_set(filter(hand.rules.is_treason, DECK)),
        "led": in_suits([suit(each) for each in hand.table[:1]]),
        "winning": card(winning_card(hand.table, hand.trumps)) if hand.table else 0,
        "taker": (hand.taker - seat) % players,
        "trick": len(hand.takers),
        "tricks_left": len(hand.held[seat]),
        "position": len(hand.table),
        "leading": not hand.table,
        "last": len(hand.table) == players - 1,
        "played": as_set(each for _, each in hand.history),
        "turned": card(line["turned"]),
        "face_up": as_set(hand.face_up),
        "unseen": as_set(hand.unseen),
        "voids": clockwise([in_suits(each) for each in hand.voids]),
        "tricks": clockwise(hand.tricks),
        "taker_tricks": hand.tricks[hand.taker],
        "best_rival": max(clockwise(hand.tricks)[1:]),
        "at_risk": hand.at_risk,
        "hands_won": clockwise(hands_won),
        "rubbers_won": clockwise(rubbers_won),
        "rubber": line["rubber"],
        "seat": seat,
        "dealer": line["dealer"],
        "players": players,
        "history": [(who, card(each)) for who, each in hand.history],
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
        views.append(vars(view))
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


def views_of_deal(cards, turned, script):
    """Every view of one hand, played to the script for as long as it lasts."""
    views = []

    @strategy("treason", compiled=False)
    def actor(view):
        views.append(vars(view))
        turn = len(view.history)
        return card(script[turn]) if turn < len(script) else any_card(view.legal, view.noise)

    def deal(block):
        block["dealt"][:, :3], block["turned"][:] = [as_set(each) for each in cards], card(turned)

    seated = player(actor, "treason")
    lineup = line_up(seated, [seated], 3)
    queue = Queue(lineup.seatings)
    hand = play.one_hand(TREASON.options.read({}), "hand", 0, Asker(lineup), [pause(deal)])
    program = Program(TREASON.layout, [queue.refill(), *hand], queue.state)
    queue.load(range(1), program.block)
    program.run()
    return views


def leaks(log):
    """How many of these deals look different after two other players exchange unseen cards."""
    chance, found = random.Random(0), 0
    for line in log:
        turn = chance.randrange(30)
        script = line["plays"][:turn]
        before = views_of_deal(line["cards"], line["turned"], script)
        observer = before[turn]["seat"]
        cards = [list(each) for each in line["cards"]]
        first, second = (each for seat, each in enumerate(cards) if seat != observer)
        # Within a suit, so that the cards played so far stay legal; any card before the first.
        for a, b in itertools.product(range(17), repeat=2):
            unplayed = first[a] not in script and second[b] not in script
            if unplayed and (suit(first[a]) == suit(second[b]) or not turn):
                first[a], second[b] = second[b], first[a]
        assert sorted(first) != sorted(line["cards"][cards.index(first)])
        after = views_of_deal(cards, line["turned"], script)
        pairs = zip(before[: turn + 1], after, strict=False)
        found += any(a != b for a, b in pairs if a["seat"] == observer)
    return found


def test_exchanging_unseen_cards_changes_no_view(logged):
    assert leaks(logged(strategy="random", against="random", n=12)[1]) == 0


def test_that_check_would_catch_a_leak(logged, monkeypatch):
    log, honest = logged(strategy="random", against="random", n=3)[1], play.view_of

    def leaky(hand, *arguments):
        return honest(hand, *arguments)._replace(unseen=hand.dealt[(hand.seat + 1) % 3])

    monkeypatch.setattr(play, "view_of", leaky)
    assert leaks(log) == 3
