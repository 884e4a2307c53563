"""Plays one hand a move at a time, by running the game's own steps as Python."""

from collections import deque
from typing import Any, NamedTuple

from simulator.compiler.arguments import in_python
from simulator.compiler.lanes import Block, Columns, Row
from simulator.compiler.program import Step, step
from simulator.engine.decision import GIVE, PLAY, Decision, DecisionKind, is_option
from simulator.engine.giving import clear_exchanges
from simulator.engine.seats import everybody, pack
from simulator.engine.state import State
from simulator.engine.tricks import offer_lead, start_play
from simulator.errors import BadInput
from simulator.games.position import Position, Score, Sketch


class Move(NamedTuple):
    seat: int
    kind: DecisionKind
    choice: int
    number: int  # This numbers its decision in the hand, counting any that were skipped.
    seen_by: int  # This marks the others who learn the choice, as in a `Decision`.

    @property
    def name(self) -> str:
        return self.kind.names(self.choice)[0]


class Board:
    """A board is a position loaded into a lane. Its next `decision` is None at the end."""

    def __init__(self, position: Position) -> None:
        self.position, self.moves = position, list[Move]()
        self.decision: Decision | None = None
        self.number = -1  # This is the place of the next decision in the hand.
        self._block, self._sketch = Block(position.game.layout), position.sketch
        self.state: Any = self._block.lane(0)
        self.state.live, self.state.lineup = 1, everybody(position.options.pack.seats)
        self.state.hand_number = position.hand_number
        self.state.dealer = (position.dealer - 1) % position.options.pack.seats  # It passes on.
        self._set(position.score)
        # In the script, each decision stands where the players' steps would.
        steps = position.game.hand_steps(
            position.options, position.unit, 0, lambda decision: [decision], [step(self._deal)]
        )
        self._script: deque[Step | Decision] = deque(steps)
        self._advance()
        for choice in position.moves:
            self.apply(choice)

    @property
    def options(self) -> list[int]:
        """These are the legal moves."""
        options = self.state.options if self.decision else 0
        return [1 << bit for bit in range(options.bit_length()) if options >> bit & 1]

    @property
    def plays(self) -> list[tuple[int, int]]:
        """These are the cards played so far, each with its player's seat."""
        return [(move.seat, move.choice) for move in self.moves if move.kind is PLAY]

    @property
    def score(self) -> Score:
        """This is the score from which the next hand would start."""
        return {name: self._block[name][0].tolist() for name in self.position.game.score_fields}

    def view(self, link: int = 0) -> Any:
        """Show what the player to move can see. Each link has random numbers of its own."""
        assert self.decision
        return self.decision.seen(self.state, self.decision.stream(link))

    def snapshot(self) -> Columns[Any]:
        """Copy the state as it now stands."""
        return Columns(self._block.layout, self._block.memory[:, :1].copy())

    def apply(self, choice: int) -> None:
        """Make a move, and go on to the next decision."""
        if self.decision is None:
            raise BadInput(f"The hand is over after {len(self.moves)} moves, but there are more.")
        kind = self.decision.kind
        if not is_option(self.state, choice):
            raise self._illegal(" ".join(kind.names(choice)) or "nothing")
        self.moves.append(Move(self.state.seat, kind, choice, self.number, self.decision.seen_by))
        self.state.choice = choice
        self._advance()

    def apply_named(self, name: str) -> None:
        """Make the move that the log would write like this."""
        assert self.decision
        named = [each for each in self.options if self.decision.kind.names(each) == [name]]
        if not named:
            raise self._illegal(name)
        self.apply(named[0])

    def waive(self) -> None:
        """Go on without giving up a card, and with every hand as it was dealt."""
        assert self.decision
        assert self.decision.kind is GIVE
        self._undo_exchanges()
        self._advance()

    def _undo_exchanges(self) -> None:
        clear_exchanges(self.state)
        self._set({"held": self.position.dealt, "choice": 0})

    def _illegal(self, name: str) -> BadInput:
        assert self.decision
        kind = self.decision.kind
        place = 1 + sum(move.kind is kind for move in self.moves)
        which = f"{kind.noun.capitalize()} {place}{' to be given up' if kind is GIVE else ''}"
        return BadInput(
            f"{which} cannot be {name}. Seat {self.state.seat}'s legal "
            f"{kind.noun}s were {' '.join(kind.names(self.state.options))}."
        )

    def _advance(self) -> None:
        self.decision = None
        while self._script and self.decision is None:
            match self._script.popleft():
                case Step(function) if self._sketch and function is offer_lead:
                    self._skip_to(self._sketch)
                case Decision() as decision if self._sketch and decision.kind is GIVE:
                    self._undo_exchanges()
                case Decision() as decision:
                    self.decision = decision if self.state.acting else None
                    self.number += 1
                case Step(function, arguments, then, wanted=True) if function:
                    if function(self.state, *in_python(arguments, self._block, 0)) and then:
                        then(self._block)

    def _skip_to(self, sketch: Sketch) -> None:
        """Drop the steps of the earlier tricks, and start from what the sketch says of them."""
        for _ in range(sketch.trick):
            while getattr(self._script.popleft(), "function", None) is not offer_lead:
                pass
        start_play(self.state, sketch.leader, sketch.trumps)
        self.state.played, self._sketch = sketch.played, None
        self._set(sketch.score)
        offer_lead(self.state)

    def _deal(self, state: State) -> int:
        self._set({"dealt": self.position.dealt, "turned": self.position.turned})
        return 0

    def _set(self, values: Score) -> None:
        for name, value in values.items():
            if isinstance(value, int):
                self._block[name][0] = value
            elif isinstance(self._block.layout.fields[name], Row):
                self._block[name][0, : len(value)] = value
            else:
                self._block[name][0] = pack(value)
