"""Plays a contest in which a person makes one seat's moves.

The computer's seats are played by a run's own steps, in one lane, so any strategy can sit there.
A board follows the moves, for the person to choose on.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any

from simulator.compiler.lanes import Block
from simulator.compiler.program import Routines, Step, pause, step
from simulator.engine.decision import Decision
from simulator.engine.queue import Queue
from simulator.games.board import Board
from simulator.games.position import Position, Score
from simulator.players.history import History, record_move
from simulator.running import log
from simulator.running.job import Job
from simulator.running.recorder import Recorder

PERSON = 0  # Their number in the line-up.


class Sitting:
    def __init__(
        self, job: Job, choose: Callable[[Board], int], watch: Callable[[Board], None]
    ) -> None:
        """`choose` is asked for the person's moves, and `watch` is called after every move."""
        self._job, self._choose, self._watch = job, choose, watch
        self._board: Board | None = None
        self._score: Score = {}
        self._numbers = count()

    def hands(self) -> Iterator[tuple[Board, bytes]]:
        """Play each hand in turn, and yield it with its line of the log."""
        job, queue = self._job, Queue(self._job.lineup.seatings)
        routines, recorder = Routines(job.game.layout), Recorder(job.game.layout, everything=True)
        play_hand = routines.of([queue.refill(), *job.hand_steps(self._after), recorder.step])
        block: Block[Any] = routines.block
        queue.load_one(0, 0, block)
        while True:
            play_hand()
            assert self._board
            yield self._board, log.lines(job, recorder.take())
            self._board = None
            if block["contest_winners"][0]:
                return

    def _after(self, _: Decision) -> Iterable[Step]:
        """A player who searches needs the person's move in the record too."""
        return pause(self._move), step(record_move, next(self._numbers), History)

    def _move(self, block: Block[Any]) -> None:
        job, state = self._job, block.lane(0)
        if not state.acting:
            return
        if self._board is None:
            deal = list(state.dealt[: job.options.pack.seats]), state.turned, state.hand_number
            self._board = Board(Position(job.game, job.options, job.unit, *deal, self._score))
        if job.lineup.seatings[0][state.seat] == PERSON:
            state.choice = self._choose(self._board)
        self._board.apply(state.choice)
        self._score = self._board.score
        self._watch(self._board)
