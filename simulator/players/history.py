"""The record of a hand's moves, which is kept only while a player needs it."""

from simulator.compiler.lanes import Lane, Row
from simulator.engine.state import State
from simulator.games.board import Board

MOST_MOVES = 72
SEAT_SHIFT = 56
CHOICE = (1 << SEAT_SHIFT) - 1


class History(Lane):
    """Scratch space with a word for each decision: the choice and the seat, or 0 for no move."""

    moves = Row(MOST_MOVES)


def record_move(state: State, number: int, history: History) -> int:
    history.moves[number] = state.choice | state.seat << SEAT_SHIFT if state.acting else 0
    return 0


def history_of(board: Board) -> list[int]:
    """Give the words that `record_move` would have written."""
    made = {move.number: move.choice | move.seat << SEAT_SHIFT for move in board.moves}
    return [made.get(number, 0) for number in range(board.number)]
