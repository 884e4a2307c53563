"""Finds the moves of a finished hand that cost most, judged only by what each player could see.

Every move is first judged roughly. Those that seem worst are judged again in fresh worlds, since
the worst of many rough figures is partly luck.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from simulator.engine.decision import GIVE, PLAY
from simulator.games.board import Board
from simulator.reports import Column, Part, Row, Table
from simulator.stats.intervals import Estimate
from simulator.studies.advise import words
from simulator.studies.advise.valuation import WORLDS, Advice, Adviser
from simulator.studies.core.wording import as_row, capitalised, counted, points

ROUGH_WORLDS = 500
MOST_JUDGED_AGAIN = 6  # In each hand.
GRADES = {"blunder": 0.15, "mistake": 0.05, "inaccuracy": 0.01}  # The least loss for each.
METHOD = (
    f"Each move was judged from what its player could see, on {ROUGH_WORLDS} deals of the unseen "
    f"cards played out by experts. The {MOST_JUDGED_AGAIN} that seemed worst in each hand were "
    f"judged again on {WORLDS:,} others. Small losses may be missed."
)


class Mistake(NamedTuple):
    hand_number: int
    seat: int
    choice: int
    advice: Advice

    @property
    def loss(self) -> Estimate:
        return next(each.loss for each in self.advice.options if each.option == self.choice)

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


def mistakes(adviser: Adviser, finished: Board, seats: Collection[int]) -> list[Mistake]:
    """List those of the players in these seats, the costliest first."""
    choices = [move.choice for move in finished.moves]

    def before(turn: int) -> Board:
        return Board(replace(finished.position, moves=choices[:turn]))

    def judged(turn: int, worlds: int, attempt: int) -> Mistake:
        advice = adviser.advise(before(turn), worlds, attempt)
        return Mistake(
            finished.position.hand_number, finished.moves[turn].seat, choices[turn], advice
        )

    turns = [n for n, x in enumerate(finished.moves) if x.seat in seats and before(n).options[1:]]
    rough = {turn: judged(turn, ROUGH_WORLDS, attempt=1).loss.value for turn in turns}
    worst = sorted(turns, key=lambda turn: -rough[turn])[:MOST_JUDGED_AGAIN]
    again = [judged(turn, WORLDS, attempt=0) for turn in worst if rough[turn]]
    return sorted((each for each in again if each.grade), key=lambda each: -each.loss.value)


def review_of(adviser: Adviser, hands: list[Board], names: list[str]) -> tuple[Part, Table]:
    """Give the part of a report that reviews every seat, and the table that is to be saved."""
    found = [each for board in hands for each in mistakes(adviser, board, range(len(names)))]
    found.sort(key=lambda each: -each.loss.value)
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
