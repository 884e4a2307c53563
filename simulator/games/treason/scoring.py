"""Who wins a hand, a rubber and a match of Treason."""

from simulator.engine import trace
from simulator.engine.seats import at_seat, everybody, for_seat, leaders, most
from simulator.engine.state import MOST_TRICKS
from simulator.games.treason.options import Rules
from simulator.games.treason.state import OPEN, STOPPED, WON, TreasonState


def after_treason(tricks: int, rules: Rules) -> int:
    """What a player holds after taking a trick with a treason card in it."""
    kept = (tricks >> 1 if rules.penalty_halves else tricks) - rules.penalty_tricks
    return max(kept, 0) + rules.treason_trick_counts


def gain_from_trick(state: TreasonState, rules: Rules) -> int:
    held = at_seat(state.tricks, state.taker)
    return after_treason(held, rules) - held if state.table & rules.treason_cards else 1


def score_trick(state: TreasonState, rules: Rules) -> int:
    state.tricks += for_seat(gain_from_trick(state, rules), state.taker)
    return 0


def score_hand(state: TreasonState, rules: Rules) -> int:
    best = leaders(state.tricks, rules.players)
    tied = best & (best - 1) != 0
    _award_hand(state, 0 if tied and not rules.ties_shared else best, rules)
    return 0


def break_tie(state: TreasonState, rules: Rules) -> int:
    """Of those with the most tricks, whoever last took one, kept or not."""
    best, latest = leaders(state.tricks, rules.players), 0
    for trick in range(MOST_TRICKS):
        taker = for_seat(1, trace.taker_of(state, trick)) if trick < rules.hand_size else 0
        latest = taker & best or latest
    _award_hand(state, latest, rules)
    return 0


def sharers(state: TreasonState, players: int) -> int:
    """By seat: 1 for each with a share of the hand. That is everybody if nobody won."""
    return state.winners or everybody(players)


def _award_hand(state: TreasonState, winners: int, rules: Rules) -> None:
    state.winners = winners
    state.contest_winners = sharers(state, rules.players)  # Unless `score_rubber` follows.


def score_rubber(state: TreasonState, rules: Rules) -> int:
    """A rubber goes to those with the most hands, and a match to those with the most rubbers."""
    state.hands_won += state.winners
    state.rubber_hands += 1
    won, stopped = (
        most(state.hands_won) >= rules.hands_to_win,
        state.rubber_hands >= rules.max_hands,
    )
    state.rubber_state = WON if won else STOPPED if stopped else OPEN
    state.rubbers_won += leaders(state.hands_won, rules.players) if won or stopped else 0
    match_over = (won or stopped) and state.rubber + 1 >= rules.rubbers
    state.contest_winners = leaders(state.rubbers_won, rules.players) if match_over else 0
    return 0


def carry_over(state: TreasonState) -> int:
    """Before a hand, clear the score of a rubber or match that has ended."""
    new_match = state.hand_number == 0
    new_rubber = new_match or state.rubber_state != OPEN
    state.rubber = 0 if new_match else state.rubber + new_rubber
    state.rubbers_won = 0 if new_match else state.rubbers_won
    state.hands_won = 0 if new_rubber else state.hands_won
    state.rubber_hands = 0 if new_rubber else state.rubber_hands
    return 0
