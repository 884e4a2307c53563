"""Rules that a designer might write, each beside a naive form of it for the reference."""

from reference.tricks import suit
from simulator.cards import ACES, HEARTS, QUEENS, count


def no_early_hearts(view):
    """Hearts cannot be led until one is played, and an ace cannot be played to the first trick."""
    barred = HEARTS if view.leading and not view.played & HEARTS else 0
    return ~(barred | (ACES if view.trick == 0 else 0))


def _no_early_hearts(hand, card):
    unbroken = all(suit(each) != "H" for _, each in hand.history)
    is_barred = not hand.table and unbroken and suit(card) == "H"
    return not (is_barred or (card[0] == "A" and not hand.takers))


def leader_pays(trick):
    """The taker gains two if the leader played an ace, or if the player on their left a queen."""
    bonus = trick.plays[trick.leader] & ACES != 0 or trick.plays[1] & QUEENS != 0
    return (trick.usual[0] + 2 * bonus,)


def _leader_pays(hand, taker):
    played = dict(hand.history[-hand.players :])
    type(hand).score_trick(hand, taker)
    if hand.table[0][0] == "A" or played[(taker + 1) % hand.players][0] == "Q":
        if hasattr(hand, "points"):
            hand.points[taker % 2] += 2
        else:
            hand.tricks[taker] += 2


def first_leader_s_hearts(hand):
    """The first leader loses one for each heart taken or ace held, and gains for tricks taken."""
    own = hand.usual[0] - count(hand.cards[0] & HEARTS) - count(hand.held[0] & ACES)
    return (own + hand.took[0] + 3 * (hand.last_taker == 1),) + hand.usual[1:]  # noqa: RUF005


def _first_leader_s_hearts(hand):
    scores, first = list(hand.tricks), hand.history[0][0]
    scores[first] -= [*map(suit, hand.taken(first))].count("H")
    scores[first] -= sum(seat == first and card[0] == "A" for seat, card in hand.history)
    scores[first] += hand.takers.count(first) + 3 * (hand.takers[-1] == (first + 1) % hand.players)
    return scores


def bonuses(hand):
    """Declarers who began behind 0 and make it gain their tricks. Defenders score their aces."""
    bonus = hand.tricks[0] if hand.made and hand.scores[0] < 0 else 0
    return hand.usual[0] + bonus - (hand.contract > 8), hand.usual[1] + count(hand.cards[1] & ACES)


def _bonuses(hand, ours, theirs, score):
    tricks = sum(taker % 2 == hand.declarer % 2 for taker in hand.takers)
    defended = hand.taken((hand.declarer + 1) % 4) + hand.taken((hand.declarer + 3) % 4)
    ours += (tricks if hand.made and score < 0 else 0) - (int(hand.contract.rstrip("LNT")) > 8)
    return ours, theirs + sum(card[0] == "A" for card in defended)


_EITHER = {"legal_rule": no_early_hearts, "trick_rule": leader_pays}
TREASON = _EITHER | {"hand_rule": first_leader_s_hearts}
TROIKA = _EITHER | {"hand_rule": bonuses}


def at_random(chance, rules):
    return {key: rule for key, rule in rules.items() if chance.random() < 0.25}


def naive(options):
    return {key: globals()[f"_{x.__name__}"] if callable(x) else x for key, x in options.items()}
