"""The steps by which a line-up makes a decision.

Each link of a chain is one pass over the block that touches only its own players' turns.
Players with a link in common, such as `kirby` and its base `steady`, share the pass.
"""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any, NoReturn

from simulator.cards import DECK, count, names
from simulator.compiler.arguments import Fixed
from simulator.compiler.lanes import Block
from simulator.compiler.program import Step, pause
from simulator.engine import trace
from simulator.engine.decision import Decision
from simulator.engine.queue import is_turn_of, strategy_at
from simulator.engine.state import Hand
from simulator.errors import StrategyFault
from simulator.players.lineup import Lineup
from simulator.players.player import MOST_LINKS, Link


@dataclass
class Pass:
    link: Link
    height: int  # Above the strategy. It keys the link's random numbers, so they are its own.
    users: int = 0  # One bit for each player.


class Asker:
    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup
        passes: dict[object, Pass] = {}
        for number, player in enumerate(lineup.players):
            for height, link in enumerate(reversed(player.chain)):
                key = link.digest if link.declaration.compiled else number, height
                passes.setdefault(key, Pass(link, height)).users |= 1 << number
        self._passes = sorted(passes.values(), key=lambda each: -each.height)

    def __call__(self, decision: Decision) -> Iterator[Step]:
        for each in self._passes:
            link, turn = each.link, decision.trick * MOST_LINKS + each.height
            is_tactic = link.declaration.is_tactic
            if link.declaration.compiled:
                kernel = _consult(link.function, decision.view, narrow if is_tactic else choose)
                arguments = each.users, link.forbids, turn, decision.arguments, link.arguments
                step = Step(kernel, arguments, partial(self._explain, each, decision, turn))
            else:
                step = pause(partial(self._interpret, each, decision, turn))
            yield step.when(not is_tactic or decision.trick < link.until)

    def _interpret(self, ours: Pass, decision: Decision, turn: int, block: Block[Hand]) -> None:
        link = ours.link
        arguments = [each.value if isinstance(each, Fixed) else each for each in decision.arguments]
        position: Any = arguments[2]
        seats, cards = trace.plays(block, len(self._lineup.seatings[0]), decision.trick, position)
        for lane, hand in enumerate(block):
            if not is_turn_of(hand, ours.users):
                continue
            view: Any = decision.view(hand, turn, *arguments)
            if not link.declaration.compiled:
                history = list(zip(seats[lane].tolist(), cards[lane].tolist(), strict=True))
                view = SimpleNamespace(**view._asdict(), history=history)
            try:
                answer = link.function(view, *link.arguments)
            except Exception as error:
                self._fail(hand, decision, f"raised {type(error).__name__}: {error}", error)
            if link.declaration.is_tactic and answer is None:
                answer = 0
            if not hasattr(answer, "__index__"):
                self._fail(hand, decision, f"returned {answer!r}, which is not a card,")
            settle = narrow if link.declaration.is_tactic else choose
            if not is_option(hand, answer) and settle is choose:
                self._fail(hand, decision, _describe_illegal(int(answer)))
            settle(hand, True, int(answer), link.forbids)

    def _explain(self, ours: Pass, decision: Decision, turn: int, block: Block[Hand]) -> None:
        """Compiled code only says that something went wrong. Python can say what."""
        own = [hand for hand in block if is_turn_of(hand, ours.users)]
        faulty = next((hand for hand in own if not is_option(hand, hand.choice)), own[0])
        choice = faulty.choice
        self._interpret(ours, decision, turn, block)
        self._fail(faulty, decision, f"{_describe_illegal(choice)} when compiled")

    def _fail(
        self, hand: Hand, decision: Decision, what: str, cause: Exception | None = None
    ) -> NoReturn:
        name = self._lineup.names[strategy_at(hand, hand.seat)]
        fault = StrategyFault(
            f"Strategy {name} {what} in deal {hand.index} (seating {hand.seating}, "
            f"hand {hand.hand_number}, seat {hand.seat}, view.trick {decision.trick}). "
            f"The legal cards were {' '.join(names(hand.options))}."
        )
        if cause:  # As a note, which survives the way back from a worker. The first frame is ours.
            frames = traceback.format_tb(cause.__traceback__)[1:]
            fault.add_note("".join(frames).rstrip())
        raise fault from cause


def _describe_illegal(answer: int) -> str:
    if answer & ~DECK:
        return f"returned {answer}, which is not a card,"
    if count(answer) > 1:
        return f"returned several cards, {' '.join(names(answer))},"
    return f"played the illegal card {names(answer)[0]}" if answer else "returned no card"


def is_option(hand: Hand, choice: int) -> bool:
    return (choice & (choice - 1 | ~hand.options) == 0) & (choice != 0)


def choose(hand: Hand, ours: bool, choice: int, _forbids: bool) -> bool:
    """Make a strategy's choice. True if that is a fault."""
    hand.choice = choice if ours else hand.choice
    return ours & (not is_option(hand, choice))


def narrow(hand: Hand, ours: bool, named: int, forbids: bool) -> bool:
    """Apply a tactic, unless it would leave nothing."""
    left = hand.options & (~named if forbids else named)
    hand.options = left if ours and left else hand.options
    return False


@lru_cache(maxsize=256)
def _consult(
    function: FunctionType,
    view_of: Callable[..., object],
    settle: Callable[[Hand, bool, int, bool], bool],
) -> Callable[..., int]:
    def answer_to(view: object, parameters: tuple[object, ...]) -> int:
        answer: int | None = function(view, *parameters)
        return 0 if answer is None else answer | 0  # `| 0` stops a float from compiling.

    def consult(
        hand: Hand,
        users: int,
        forbids: bool,
        turn: int,
        situation: tuple[object, ...],
        parameters: tuple[object, ...],
    ) -> int:
        ours, answer, raised = is_turn_of(hand, users), 0, False
        if ours:
            view = view_of(hand, turn, *situation)
            try:
                answer = answer_to(view, parameters)
            except Exception:
                raised = True
        return settle(hand, ours, answer, forbids) | raised

    consult.__name__ = function.__name__
    return consult
