"""A view holds what a player at the table knows, and nothing else."""

import pytest
from reference import troika
from reference.treason import Hand, Rules, play_rubber
from reference.tricks import DECK, suit

from simulator import auction, strategy
from simulator.cards import any_card, card, names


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
        "cards_held": len(hand.held[seat]),
        "legal": as_set(hand.legal),
        "gave": as_set(hand.gave[seat]),
        "got": as_set(hand.got[seat]),
        "table": as_set(hand.table),
        "beaters": as_set(filter(hand.would_win, hand.legal)),
        "trumps": in_suits([hand.trumps]),
        "led": in_suits([suit(each) for each in hand.table[:1]]),
        "winning": card(hand.winning_card(hand.table)) if hand.table else 0,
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


def view_of_giving(hand, line, seat, legal, to_give, passing):
    return {
        "hand": as_set(hand.held[seat]),
        "cards_held": len(hand.held[seat]),
        "legal": as_set(legal),
        "passing": passing,
        "to_give": to_give,
        "gave": as_set(hand.gave[seat]),
        "got": as_set(hand.got[seat]),
        "seat": seat,
        "dealer": line["dealer"],
        "players": len(hand.held),
        "history": [],
    }


def witnessing(views, choose=lambda view: any_card(view.legal, view.noise)):
    """A function that notes each view, with the choice that it makes there."""

    def witness(view):
        fields = view._asdict()
        assert 0 <= fields.pop("noise") < 2**32
        assert 0 <= fields.pop("random") < 1
        del fields["rules"]
        views.append((fields, choose(view)))
        return views[-1][1]

    return witness


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 4, "penalty": "half", "trumps": "none", "ties": "shared", "pass_cards": 3},
        {"players": 5, "hand_size": 7, "treason_cards": "K+2C", "treason_trick_counts": True},
        {"players": 2, "dealer_swaps": True, "pass_cards": 2, "tricks_to_win": 15},
        {"hand_size": 9, "leftover": "face_down", "must_trump": True, "dealer_swaps": True},
    ],
)
def test_every_field_is_what_the_reference_says(options, logged):
    views = []
    witness = strategy("treason", compiled=False, give=witnessing(views))(witnessing(views))
    _, log = logged(strategy=witness, against=witness, rule=options, unit="match", n=1, jobs=1)
    rules, lines, seen = Rules(**options), iter(log), iter(views)
    rubbers_won = [0] * rules.players

    def next_hand(hands_won, rubber_tricks):
        line = next(lines)

        def of_table(hand, seat):
            return {
                "treason": as_set(filter(rules.is_treason, DECK)),
                "turned": card(line["turned"]),
                "face_up": as_set(hand.face_up),
                "hands_won": clockwise(hands_won, seat),
                "rubbers_won": clockwise(rubbers_won, seat),
                "rubber_tricks": clockwise(rubber_tricks, seat),
                "rubber": line["rubber"],
                "rubber_hands": sum(x["rubber"] == line["rubber"] for x in log[: line["hand"]]),
            }

        def give(hand, seat, *asked):
            view, choice = next(seen)
            assert view == view_of_giving(hand, line, seat, *asked) | of_table(hand, seat) | {
                "trumps": in_suits([hand.trumps]),
                "unseen": as_set({*DECK} - {*hand.held[seat], *hand.face_up}),
            }
            return names(choice)[0]

        hand = Hand(rules, line["cards"], line["turned"], line["dealer"], give)
        for each in line["plays"]:
            tricks = clockwise(hand.tricks, hand.seat)
            latest = {taker: number for number, taker in enumerate(hand.takers, 1)}
            assert next(seen)[0] == view_of_play(hand, line) | of_table(hand, hand.seat) | {
                "tricks": tricks,
                "taker_tricks": hand.tricks[hand.taker],
                "best_rival": max(tricks[1:]),
                "at_risk": hand.at_risk,
                "last_taken": clockwise([latest.get(x, 0) for x in range(len(tricks))], hand.seat),
            }
            hand.play(each)
        return hand

    for _ in range(rules.rubbers):
        for seat in play_rubber(rules, next_hand)[0]:
            rubbers_won[seat] += 1
    assert next(seen, None) is None


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {
            "kitty": True,
            "pass_cards": 2,
            "must_trump": True,
            "low_no_trump": "below",
            "low_counters": "weakest",
        },
    ],
)
def test_every_field_of_troika_s_views_is_what_the_reference_says(changes, logged):
    def modestly(view):
        return any_card(view.legal & (auction.PASS | auction.up_to(6)) or view.legal, view.noise)

    views = []
    others = {"bid": witnessing(views, modestly), "trumps": witnessing(views)}
    witness = strategy("troika", compiled=False, give=witnessing(views), **others)(
        witnessing(views)
    )
    options = {"defender_cap": 45, "target_after_no_trump": 62, "max_hands": 30} | changes
    _, log = logged(game="troika", strategy=witness, against=witness, rule=options, n=1, jobs=1)
    rules, seen = troika.Rules(**options), iter(views)
    match, low = troika.Match(rules), as_set({*DECK} - {"5H", "3S"}) if changes else 0

    def of_match(seat, bids):
        return {
            "bids": clockwise(bids, seat),
            "scores": clockwise(match.scores, seat),
            "target": match.target,
            "defender_cap": match.cap,
            "hands_left": 30 - match.hands,
        }

    def of_auction(line, seat, bids, high_bidder):
        return of_match(seat, bids) | {
            "position": (seat - line["dealer"] - 1) % 4,
            "high_bid": 0 if high_bidder is None else bids[high_bidder],
            "seat": seat,
            "dealer": line["dealer"],
            "history": [],
        }

    def of_bidder(hand, line, seat, bids, high_bidder):
        return of_auction(line, seat, bids, high_bidder) | {
            "hand": as_set(hand.held[seat]),
            "gave": as_set(hand.gave[seat]),
            "got": as_set(hand.got[seat]),
            "low": low,
            "high_bidder": -1 if high_bidder is None else (high_bidder - seat) % 4,
        }

    class Watched(troika.Hand):
        def call(self, seat, legal):
            expected = of_bidder(self, line, seat, bids, self.declarer)
            view, bids[seat] = next(seen)
            assert view == expected | {"legal": sum(auction.read_bids(legal))}

    def give(hand, seat, *asked):
        view, choice = next(seen)
        discarded = [] if asked[-1] else hand.gave[seat][rules.pass_cards :]
        expected = view_of_giving(hand, line, seat, *asked) | {
            "unseen": as_set({*rules.pack} - {*hand.held[seat], *discarded}),
            "low": low * hand.is_low,
        }
        assert view == expected | of_auction(line, seat, bids, hand.declarer)
        return names(choice)[0]

    for line in log:
        bids = [0] * 4
        hand = Watched(rules, line["cards"], line["dealer"], line["bids"], line["trumps"], give)
        if line["trumps"]:
            expected = of_bidder(hand, line, hand.declarer, bids, hand.declarer)
            assert next(seen)[0] == expected | {"legal": as_set(["AC", "AD", "AH", "AS"])}
        for each in line["plays"]:
            played_by = [as_set([x for by, x in hand.history if by == seat]) for seat in range(4)]
            tricks = [line["plays"][4 * n : 4 * n + 4] for n in range(len(hand.takers))]
            assert next(seen)[0] == view_of_play(hand, line) | of_match(hand.seat, bids) | {
                "low": low * hand.is_low,
                "contract": troika.level(hand.contract),
                "declarer": (hand.declarer - hand.seat) % 4,
                "declaring": hand.declarer % 2 == hand.seat % 2,
                "points": clockwise(hand.points, hand.seat),
                "played_by": clockwise(played_by, hand.seat),
                "taken_by": clockwise([as_set(hand.taken(x)) for x in range(4)], hand.seat),
                "leads": as_set([trick[0] for trick in tricks]),
                "off_suit": as_set([x for trick in tricks for x in trick if x[1] != trick[0][1]]),
            }
            hand.play(each)
        match.score(hand)
    assert next(seen, None) is None
    assert match.target == 62
    assert any("6LN" in line["bids"][2:] for line in log) == bool(changes)
