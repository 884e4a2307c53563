"""What a run of Treason counts."""

from simulator.cards import ACES, KINGS, card, count, names
from simulator.engine import trace
from simulator.engine.queue import strategy_at
from simulator.engine.seats import MOST_SEATS, at_seat
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.scoring import sharers
from simulator.games.treason.state import OPEN, STOPPED, TreasonState
from simulator.games.treason.trick import most_tricks
from simulator.running.tally import Case, Tally
from simulator.studies.core.outcomes import outcome, outcome_axes

HONOURS = ACES | KINGS


def run_tallies(options: TreasonOptions, strategies: int, unit: str) -> tuple[Tally, ...]:
    rules, players = options.in_force(unit), {"strategy": range(strategies)}
    seats, size = range(rules.players), rules.hand_size

    def by_dealt(name: str, cards: int, trumps: bool, most: int) -> Tally:
        axes = {**players, "dealt": range(min(most, size) + 1), **outcome_axes(rules.players)}
        return Tally(name, axes, result_by_dealt, [(x, len(seats), cards, trumps) for x in seats])

    treason_cards = [(card(name),) for name in names(rules.treason_cards)]
    tricks = range(most_tricks(rules) + 1)
    return (
        by_dealt("trumps", 0, True, 13 if rules.has_trumps else 0),
        by_dealt("aces_and_kings", HONOURS, False, count(HONOURS)),
        by_dealt("queens", rules.treason_cards, False, count(rules.treason_cards)),
        Tally("tricks", {**players, "tricks": tricks}, final_tricks, [(x,) for x in seats]),
        Tally("falls", {**players, "trick": range(1, size + 1)}, fall, treason_cards),
    )


def result_by_dealt(state: TreasonState, seat: int, players: int, cards: int, trumps: bool) -> Case:
    dealt = count(state.dealt[seat] & (state.trumps if trumps else cards))
    sharing, won = outcome(sharers(state, players), seat)
    return True, strategy_at(state, seat), dealt, sharing, won


def final_tricks(state: TreasonState, seat: int) -> Case:
    return True, strategy_at(state, seat), at_seat(state.tricks, seat)


def fall(state: TreasonState, treason_card: int) -> Case:
    """Find who played a treason card, and in which trick. One that nobody held is not counted."""
    holder, in_play = 0, 0
    for seat in range(MOST_SEATS):
        holder |= seat if state.held[seat] & treason_card else 0
        in_play |= state.held[seat]
    trick = trace.trick_of(state, treason_card)
    return in_play & treason_card != 0, strategy_at(state, holder), trick


def rubber_end(state: TreasonState) -> Case:
    """Count a rubber that has just ended, by whether the limit on hands stopped it."""
    return state.rubber_state != OPEN, state.rubber_state == STOPPED
