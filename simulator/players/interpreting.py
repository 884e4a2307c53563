"""Makes a decision in plain Python: for an uncompiled strategy, or to explain a compiled fault."""

import traceback
from array import array
from bdb import BdbQuit
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np

from simulator import cards
from simulator.compiler.bits import wrap
from simulator.compiler.kernels import disagreement
from simulator.compiler.lanes import Block
from simulator.engine.decision import GIVE, PLAY, Decision, is_option
from simulator.engine.queue import is_turn_of, strategy_at
from simulator.engine.state import State
from simulator.errors import StrategyFault
from simulator.players.lineup import Lineup
from simulator.players.player import Link
from simulator.players.python_view import Fields, PythonCall, view_class


@dataclass(frozen=True)
class Interpreter:
    lineup: Lineup
    link: Link
    users: int  # This has a bit for each of the line-up's players that uses the link.
    decision: Decision
    stream: int

    def answer(self, block: Block[State]) -> None:
        """Call the function on each lane that is `asked`, and leave what it says in `answer`."""
        function, arguments = self.link.function, self.link.arguments
        lanes = block.scratch(PythonCall)["asked"].nonzero()[0]
        fields = Fields(block, lanes, self.decision, len(self.lineup.seatings[0]))
        view, answers = view_class(self.decision.view), []
        try:
            for number in range(len(lanes)):
                answers.append(function(view(fields, number), *arguments))
        except BdbQuit:  # Quitting the debugger is no fault of the strategy's.
            raise KeyboardInterrupt from None
        except (Exception, SystemExit) as error:
            self._fail_on(list(block)[lanes[len(answers)]], error)
        if set(map(type, answers)) != {int} or max(map(abs, answers)) >> 62:
            states = list(block)
            answers = [self._as_word(states[n], x) for n, x in zip(lanes, answers, strict=True)]
        block.scratch(PythonCall)["answer"][lanes] = np.frombuffer(array("q", answers), np.int64)

    def explain_answer(self, block: Block[State]) -> NoReturn:
        faulty = self._suspects(block)[0]
        self._fail(faulty, self._describe(faulty.choice))

    def explain_fault(self, block: Block[State]) -> NoReturn:
        """Repeat a failed call in Python, since compiled code only says that it went wrong."""
        suspects = self._suspects(block)
        for state in suspects:
            try:
                answer = self.link.function(
                    self.decision.seen(state, self.stream), *self.link.arguments
                )
            except (Exception, SystemExit) as error:
                self._fail_on(state, error)
            choice = self.decision.kind.read(self._as_word(state, answer))
            if not (self.link.is_tactic or is_option(state, choice)):
                self._fail(state, self._describe(choice))
        calls = [
            (self.decision.seen(state, self.stream), *self.link.arguments) for state in suspects
        ]
        number, reason = disagreement(self.link.function, calls)
        self._fail(suspects[number], "cannot get Python's answer when compiled,", reason)

    def _suspects(self, block: Block[State]) -> list[State]:
        own = [state for state in block if is_turn_of(state, self.users)]
        return own if self.link.is_tactic else [x for x in own if not is_option(x, x.choice)]

    def _as_word(self, state: State, answer: Any) -> int:
        if (answer is None or answer is False) and self.link.is_tactic:
            return 0
        if answer is None:
            self._fail(state, "returned None", "Does every path through it end in a return?")
        is_int = isinstance(answer, int | np.integer) and not isinstance(answer, bool)
        if not (is_int and (self.link.is_tactic or wrap(int(answer)) == answer)):
            self._fail(state, f"returned {answer!r:.60}, which is not a {self.decision.kind.noun},")
        return wrap(int(answer))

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

    def _fail_on(self, state: State, error: BaseException) -> NoReturn:
        # The traceback goes in a note, which survives pickling. Its first frame is ours.
        frames = "".join(traceback.format_tb(error.__traceback__)[1:]).rstrip()
        if "'int' object is not iterable" in str(error):
            frames += "\nA set of cards is an int. Use highest(cards), count(cards) or each(cards)."
        self._fail(state, f"raised {type(error).__name__}: {error}", frames)

    def _fail(self, state: State, what: str, note: str = "") -> NoReturn:
        name, kind = self.lineup.names[strategy_at(state, state.seat)], self.decision.kind
        moments = {PLAY: f"view.trick {self.decision.trick}", GIVE: "giving up a card"}
        moment = moments.get(kind, "in the auction")
        held = " ".join(cards.names(state.hand))
        if self.decision.on_table:
            held += f", with {' '.join(cards.names(state.table))} on the table"
        fault = StrategyFault(
            f"Strategy {name} {what} in deal {state.index} (seating {state.seating}, "
            f"hand {state.hand_number}, seat {state.seat}, {moment}). "
            f"It held {held}. "
            f"The legal {kind.noun}s were {' '.join(kind.names(state.options))}."
            + (
                f" Write one as {kind.example}."
                if "which is not" in what or kind is not PLAY
                else ""
            )
        )
        if note:
            fault.add_note(note)
        raise fault
