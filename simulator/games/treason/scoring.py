"""Who wins a hand, a rubber and a match of Treason."""

from simulator.engine import trace
from simulator.engine.seats import (
    LARGEST,
    MOST_SEATS,
    at_seat,
    everybody,
    for_seat,
    leaders,
    most,
    most_in_row,
)
from simulator.engine.state import MOST_TRICKS
from simulator.games.treason.options import Rules
from simulator.games.treason.state import OPEN, STOPPED, WON, TreasonState


def after_treason(tricks: int, rules: Rules) -> int:
    """Work out what a player holds after taking a trick with a treason card in it."""
    kept = (tricks >> 1 if rules.penalty_halves else tricks) - rules.penalty_tricks
    return max(kept, 0) + rules.treason_trick_counts


def gain_from_trick(state: TreasonState, rules: Rules) -> int:
    held = at_seat(state.tricks, state.taker)
    return after_treason(held, rules) - held if state.table & rules.treason_cards else 1


def score_trick(state: TreasonState, rules: Rules) -> int:
    state.tricks += for_seat(gain_from_trick(state, rules), state.taker)
    return 0


def score_hand(state: TreasonState, rules: Rules) -> int:
    _settle_hand(state, leaders(state.tricks, rules.players), rules)
    return 0


def note_scores(state: TreasonState) -> int:
    """A player's score for a hand is the tricks that they hold, unless a hand rule changes it."""
    for seat in range(MOST_SEATS):
        state.hand_scores[seat] = at_seat(state.tricks, seat)
    return 0


def award_by_scores(state: TreasonState, rules: Rules) -> int:
    _settle_hand(state, most_in_row(state.hand_scores, rules.players)[1], rules)
    return 0


def _settle_hand(state: TreasonState, best: int, rules: Rules) -> None:
    state.best, tied = best, best & (best - 1) != 0
    _award_hand(state, 0 if tied and not rules.ties_shared else best, rules)


def break_tie(state: TreasonState, rules: Rules) -> int:
    """Of those with the top score, whoever last took a trick wins, kept or not."""
    best, latest = state.best, 0
    for trick in range(MOST_TRICKS):
        taker = for_seat(1, trace.taker_of(state, trick)) if trick < rules.hand_size else 0
        latest = taker & best or latest
    # Under a designer's rule, a sole leader may have taken no trick.
    _award_hand(state, latest if best & (best - 1) else best, rules)
    return 0


def sharers(state: TreasonState, players: int) -> int:
    """Mark by seat those who share the hand, which is everybody if nobody won."""
    return state.winners or everybody(players)


def _award_hand(state: TreasonState, winners: int, rules: Rules) -> None:
    state.winners = winners
    state.contest_winners = sharers(state, rules.players)  # Unless `score_rubber` follows.


def score_rubber(state: TreasonState, rules: Rules) -> int:
    """A rubber goes to those with the most hands."""
    state.hands_won += state.winners
    won = most(state.hands_won) >= rules.hands_to_win
    _settle_rubber(state, won, leaders(state.hands_won, rules.players), rules)
    return 0


def score_rubber_by_tricks(state: TreasonState, rules: Rules) -> int:
    """A rubber goes to the sole leader in tricks, once anyone has enough."""
    state.hands_won += state.winners if most(state.hands_won) < LARGEST else 0
    for seat in range(MOST_SEATS):
        state.rubber_tricks[seat] += state.hand_scores[seat]
    top, ahead = most_in_row(state.rubber_tricks, rules.players)
    _settle_rubber(state, top >= rules.tricks_to_win and ahead & (ahead - 1) == 0, ahead, rules)
    return 0


def _settle_rubber(state: TreasonState, won: bool, ahead: int, rules: Rules) -> None:
    """A match goes to those with the most rubbers."""
    state.rubber_hands += 1
    stopped = state.rubber_hands >= rules.max_hands
    state.rubber_state = WON if won else STOPPED if stopped else OPEN
    state.rubbers_won += ahead if won or stopped else 0
    match_over = (won or stopped) and state.rubber + 1 >= rules.rubbers
    state.contest_winners = leaders(state.rubbers_won, rules.players) if match_over else 0


def carry_over(state: TreasonState) -> int:
    """Before a hand, clear the score of a rubber or match that has ended."""
    new_match = state.hand_number == 0
    new_rubber = new_match or state.rubber_state != OPEN
    state.rubber = 0 if new_match else state.rubber + new_rubber
    state.rubbers_won = 0 if new_match else state.rubbers_won
    state.hands_won = 0 if new_rubber else state.hands_won
    state.rubber_hands = 0 if new_rubber else state.rubber_hands
    return 0


def carry_tricks_over(state: TreasonState) -> int:
    """Under `tricks_to_win`, clear the tricks of a rubber that `carry_over` has just ended."""
    for seat in range(MOST_SEATS):
        state.rubber_tricks[seat] = state.rubber_tricks[seat] if state.rubber_hands else 0
    return 0
