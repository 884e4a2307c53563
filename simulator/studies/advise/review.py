"""Finds the moves of a finished hand that cost most, judged only by what each player could see.

Every move is first judged roughly. Those that seem worst are judged again in fresh worlds, since
the worst of many rough figures is partly luck.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from simulator.engine.decision import GIVE, PLAY
from simulator.games.board import Board
from simulator.games.position import Position
from simulator.reports import Column, Part, Row, Table
from simulator.stats.intervals import Estimate
from simulator.studies.advise import words
from simulator.studies.advise.valuation import Advice, Adviser
from simulator.studies.core.wording import as_row, capitalised, counted, points

ROUGH_EFFORT = 0.07  # This is a part of the effort that advice usually takes.
JUDGED_AGAIN_A_HAND, MOST_JUDGED_AGAIN = 6, 12
GRADES = {"blunder": 0.15, "mistake": 0.05, "inaccuracy": 0.01}  # The least loss for each.
METHOD = (
    "Each move was judged roughly, from what its player could see and among experts. The "
    f"{JUDGED_AGAIN_A_HAND} that seemed worst ({MOST_JUDGED_AGAIN} if there are several hands) "
    "were judged again on other deals, as simulate advise would. Small losses may be missed."
)


class Mistake(NamedTuple):
    hand_number: int
    seat: int
    choice: int
    advice: Advice

    @property
    def loss(self) -> Estimate:
        return self.advice.of(self.choice).loss

    @property
    def grade(self) -> str | None:
        """It has none unless the loss is clear, and large enough to matter."""
        grades = (name for name, least in GRADES.items() if self.loss.value >= least)
        return next(grades, None) if self.loss.low > 0 else None

    @property
    def moment(self) -> str:
        decision = self.advice.decision
        if decision.kind is PLAY:
            return f"trick {decision.trick + 1}"
        return "exchange" if decision.kind is GIVE else "auction"

    @property
    def names(self) -> tuple[str, str]:
        """These are the move that was made, and the better one."""
        decision, better = self.advice.decision, self.advice.options[0].option
        return words.option_name(decision, self.choice), words.option_name(decision, better)

    def __str__(self) -> str:
        made, better = self.names
        where = (
            f"at {self.moment}" if self.advice.decision.kind is PLAY else f"in the {self.moment}"
        )
        return (
            f"{made} {where}, where {better} was better by {points(self.loss.value)} of win share "
            f"in the {self.advice.goal}"
        )


def mistakes(
    adviser: Adviser, hands: Sequence[Board], seats: Collection[int], most: int
) -> list[Mistake]:
    """List at most so many, by the players in these seats, with the costliest first."""
    suspects = [each for hand in hands for each in _suspects(adviser, hand, seats)]
    found = []
    for _, before, choice in sorted(suspects, key=lambda each: -each.suspicion)[:most]:
        board = Board(before)
        found.append(Mistake(before.hand_number, board.state.seat, choice, adviser.advise(board)))
    return sorted((each for each in found if each.grade), key=lambda each: -each.loss.value)


class _Suspect(NamedTuple):
    suspicion: float
    before: Position
    choice: int


def _suspects(adviser: Adviser, finished: Board, seats: Collection[int]) -> Iterator[_Suspect]:
    """Yield the moves that seem to lose anything. A loss counts for more if it is also clear."""
    board = Board(replace(finished.position, moves=()))
    for move in finished.moves:
        if move.seat in seats and len(board.options) > 1:
            rough = adviser.advise(board, adviser.worlds_for(board, ROUGH_EFFORT), seed=1)
            if (loss := rough.of(move.choice).loss).value:
                before = replace(board.position, moves=[each.choice for each in board.moves])
                yield _Suspect(loss.value + loss.low, before, move.choice)
        board.apply(move.choice)


def review_of(adviser: Adviser, hands: list[Board], names: list[str]) -> tuple[Part, Table]:
    """Give the part of a report that reviews every seat, and the table that is to be saved."""
    most = min(JUDGED_AGAIN_A_HAND * len(hands), MOST_JUDGED_AGAIN)
    found = mistakes(adviser, hands, range(len(names)), most)
    rows: list[Row] = [
        {"hand": x.hand_number, "seat": x.seat, "when": x.moment, "move": x.names[0]}
        | {"better": x.names[1], "grade": x.grade, "of": x.advice.goal, **as_row("loss", x.loss)}
        for x in found
    ]
    keys = "hand", "seat", "when", "move", "better", "grade", "of"
    columns = [Column(key, capitalised(key)) for key in keys]
    columns.insert(-1, Column("loss", "Win share lost", "percent"))
    table = Table("review", "The moves that cost most", columns, rows, headline=True)
    if not found:
        return Part("", ["No move was clearly a mistake, given what its player could see."]), table
    worst = found[0]
    findings = [
        f"The costliest move was by seat {worst.seat} ({names[worst.seat]})"
        f"{f' in hand {worst.hand_number}' if hands[1:] else ''}: {worst}.",
        *([f"The review marks {counted(len(found) - 1, 'other move')}."] if found[1:] else []),
    ]
    return Part("", findings, tables=[table]), table
