"""Who wins a hand, a rubber and a match of Treason."""

from simulator.engine import trace
from simulator.engine.seats import at_seat, everybody, for_seat, leaders, most
from simulator.engine.state import MOST_TRICKS
from simulator.games.treason.options import Rules
from simulator.games.treason.state import OPEN, STOPPED, WON, TreasonHand


def after_treason(tricks: int, rules: Rules) -> int:
    """What a player holds after taking a trick with a treason card in it."""
    kept = (tricks >> 1 if rules.penalty_halves else tricks) - rules.penalty_tricks
    return max(kept, 0) + rules.treason_trick_counts


def gain_from_trick(hand: TreasonHand, rules: Rules) -> int:
    held = at_seat(hand.tricks, hand.taker)
    return after_treason(held, rules) - held if hand.table & rules.treason_cards else 1


def score_trick(hand: TreasonHand, rules: Rules) -> int:
    hand.tricks += for_seat(gain_from_trick(hand, rules), hand.taker)
    return 0


def score_hand(hand: TreasonHand, rules: Rules) -> int:
    best = leaders(hand.tricks, rules.players)
    tied = best & (best - 1) != 0
    _award_hand(hand, 0 if tied and not rules.ties_shared else best, rules)
    return 0


def break_tie(hand: TreasonHand, rules: Rules) -> int:
    """Of those with the most tricks, whoever last took one, kept or not."""
    best, latest = leaders(hand.tricks, rules.players), 0
    for trick in range(MOST_TRICKS):
        taker = for_seat(1, trace.taker_of(hand, trick)) if trick < rules.hand_size else 0
        latest = taker & best or latest
    _award_hand(hand, latest, rules)
    return 0


def sharers(hand: TreasonHand, players: int) -> int:
    """By seat: 1 for each with a share of the hand. That is everybody if nobody won."""
    return hand.winners or everybody(players)


def _award_hand(hand: TreasonHand, winners: int, rules: Rules) -> None:
    hand.winners = winners
    hand.champions = sharers(hand, rules.players)  # Unless `score_rubber` follows.


def score_rubber(hand: TreasonHand, rules: Rules) -> int:
    """A rubber goes to those with the most hands, and a match to those with the most rubbers."""
    hand.hands_won += hand.winners
    hand.rubber_hands += 1
    won, stopped = most(hand.hands_won) >= rules.hands_to_win, hand.rubber_hands >= rules.max_hands
    hand.rubber_state = WON if won else STOPPED if stopped else OPEN
    hand.rubbers_won += leaders(hand.hands_won, rules.players) if won or stopped else 0
    match_over = (won or stopped) and hand.rubber + 1 >= rules.rubbers
    hand.champions = leaders(hand.rubbers_won, rules.players) if match_over else 0
    return 0


def carry_over(hand: TreasonHand) -> int:
    """Before a hand, clear the score of a rubber or match that has ended."""
    new_match = hand.hand_number == 0
    new_rubber = new_match or hand.rubber_state != OPEN
    hand.rubber = 0 if new_match else hand.rubber + new_rubber
    hand.rubbers_won = 0 if new_match else hand.rubbers_won
    hand.hands_won = 0 if new_rubber else hand.hands_won
    hand.rubber_hands = 0 if new_rubber else hand.rubber_hands
    return 0
