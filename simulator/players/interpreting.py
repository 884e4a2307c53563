"""Makes a decision in plain Python: for an uncompiled strategy, or to explain a compiled fault."""

import operator
import traceback
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NoReturn

from simulator.compiler.arguments import Fixed
from simulator.compiler.lanes import Block
from simulator.engine import trace
from simulator.engine.decision import PLAY, Decision, choose, is_option, narrow
from simulator.engine.queue import is_turn_of, strategy_at
from simulator.engine.state import Hand
from simulator.errors import StrategyFault
from simulator.players.lineup import Lineup
from simulator.players.player import Link


@dataclass(frozen=True)
class Interpreter:
    lineup: Lineup
    link: Link
    users: int
    decision: Decision
    turn: int

    def decide(self, block: Block[Hand]) -> None:
        link, (_, view_of, given, trick, on_table) = self.link, self.decision
        arguments = [each.value if isinstance(each, Fixed) else each for each in given]
        seats, cards = trace.plays(block, len(self.lineup.seatings[0]), trick, on_table)
        for lane, hand in enumerate(block):
            if is_turn_of(hand, self.users):
                view: Any = view_of(hand, self.turn, *arguments)
                if not link.compiled:
                    history = list(zip(seats[lane].tolist(), cards[lane].tolist(), strict=True))
                    view = SimpleNamespace(**view._asdict(), history=history)
                answer = self._answer(hand, view)
                if not (link.is_tactic or is_option(hand, answer)):
                    self._fail(hand, self._describe(answer))
                (narrow if link.is_tactic else choose)(hand, True, answer, link.forbids)

    def explain_fault(self, block: Block[Hand]) -> None:
        """Compiled code only says that something went wrong. Python can say what."""
        own = [hand for hand in block if is_turn_of(hand, self.users)]
        faulty = next((hand for hand in own if not is_option(hand, hand.choice)), own[0])
        what = "raised an error" if self.link.is_tactic else self._describe(faulty.choice)
        self.decide(block)
        self._fail(faulty, f"{what} when compiled, though not in Python,")

    def _answer(self, hand: Hand, view: object) -> int:
        try:
            answer: Any = self.link.function(view, *self.link.arguments)
        except Exception as error:
            self._fail(hand, f"raised {type(error).__name__}: {error}", error)
        if answer is None and self.link.is_tactic:
            return 0
        if not hasattr(answer, "__index__"):
            self._fail(hand, f"returned {answer!r}, which is not a {self.decision.kind.noun},")
        return self.decision.kind.read(operator.index(answer))

    def _describe(self, answer: int) -> str:
        kind = self.decision.kind
        if answer & ~kind.everything:
            return f"returned {answer}, which is not a {kind.noun},"
        match kind.names(answer):
            case []:
                return f"returned no {kind.noun}"
            case [name]:
                return f"{'played' if kind is PLAY else 'chose'} the illegal {kind.noun} {name}"
            case several:
                return f"returned several {kind.noun}s, {' '.join(several)},"

    def _fail(self, hand: Hand, what: str, cause: Exception | None = None) -> NoReturn:
        name, kind = self.lineup.names[strategy_at(hand, hand.seat)], self.decision.kind
        moment = f"view.trick {self.decision.trick}" if kind is PLAY else "in the auction"
        fault = StrategyFault(
            f"Strategy {name} {what} in deal {hand.index} (seating {hand.seating}, "
            f"hand {hand.hand_number}, seat {hand.seat}, {moment}). "
            f"The legal {kind.noun}s were {' '.join(kind.names(hand.options))}."
        )
        if cause:  # As a note, which survives the way back from a worker. The first frame is ours.
            fault.add_note("".join(traceback.format_tb(cause.__traceback__)[1:]).rstrip())
        raise fault from cause
