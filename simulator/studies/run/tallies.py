"""What a run of Treason counts."""

from simulator.cards import ACES, KINGS, card, count, names
from simulator.engine import trace
from simulator.engine.queue import strategy_at
from simulator.engine.seats import MOST_SEATS, at_seat
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.scoring import sharers
from simulator.games.treason.state import OPEN, STOPPED, TreasonState
from simulator.games.treason.trick import most_tricks
from simulator.running.tally import SKIP, Tally
from simulator.studies.matchup.outcomes import outcome

HONOURS = ACES | KINGS


def treason_tallies(options: TreasonOptions, strategies: int, unit: str) -> tuple[Tally, ...]:
    rules = options.in_force(unit)
    players, size = rules.players, rules.hand_size
    seats, outcomes = range(players), (players, 2)

    def by_holding(name: str, cards: int, trumps: bool, most: int) -> Tally:
        values = min(most, size) + 1
        arguments = [(seat, players, values, cards, trumps) for seat in seats]
        return Tally(name, (strategies, values, *outcomes), hand_by_holding, arguments)

    most = most_tricks(rules)
    treason_cards = [(card(name), size) for name in names(rules.treason_cards)]
    return (
        by_holding("trumps", 0, True, 13 if rules.has_trumps else 0),
        by_holding("aces_and_kings", HONOURS, False, count(HONOURS)),
        by_holding("queens", rules.treason_cards, False, count(rules.treason_cards)),
        Tally("tricks", (strategies, most + 1), final_tricks, [(s, most + 1) for s in seats]),
        Tally("falls", (strategies, size), fall, treason_cards),
        Tally("stops", (2,), rubber, [()], wanted=unit != "hand"),
    )


def hand_by_holding(
    state: TreasonState, seat: int, players: int, values: int, cards: int, trumps: bool
) -> int:
    held = count(state.dealt[seat] & (state.trumps if trumps else cards))
    row = strategy_at(state, seat) * values + held
    return row * 2 * players + outcome(sharers(state, players), seat)


def final_tricks(state: TreasonState, seat: int, values: int) -> int:
    return strategy_at(state, seat) * values + at_seat(state.tricks, seat)


def fall(state: TreasonState, treason_card: int, tricks: int) -> int:
    """Who played a treason card, and in which trick."""
    holder = 0
    for seat in range(MOST_SEATS):
        holder |= seat if state.dealt[seat] & treason_card else 0
    cell = strategy_at(state, holder) * tricks + trace.trick_of(state, treason_card)
    return SKIP if treason_card & state.face_up else cell


def rubber(state: TreasonState) -> int:
    """Whether a rubber that has just ended was stopped by the limit on hands."""
    return SKIP if state.rubber_state == OPEN else int(state.rubber_state == STOPPED)
