"""The steps by which a line-up makes a decision.

Each link of a chain is one pass over the block that touches only its own players' turns.
Players with a link in common, such as `kirby` and its base `steady`, share the pass.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Any

from simulator.compiler.lanes import store_fields
from simulator.compiler.program import Step, step
from simulator.engine.decision import Decision, Narrowing, choose, narrow
from simulator.engine.queue import is_turn_of
from simulator.engine.state import State
from simulator.games.game import Game
from simulator.games.options import Options
from simulator.players.declare import Function
from simulator.players.history import History, record_move
from simulator.players.interpreting import Interpreter
from simulator.players.lineup import Lineup
from simulator.players.own_steps import Turn
from simulator.players.player import Link
from simulator.players.python_view import PythonCall

Settle = Callable[[State, bool, int, Narrowing], bool]


@dataclass
class Pass:
    link: Link
    height: int  # How many links it is above the strategy in its chain.
    users: int = 0  # One bit for each player.
    own_steps: Callable[[Turn], Iterable[Step]] | None = None


class Asker:
    """Gives the steps for each decision of one hand, which must be asked for in order."""

    def __init__(self, lineup: Lineup, game: Game, options: Options) -> None:
        self._lineup, self._numbers = lineup, count()
        self._passes = {kind: _passes(lineup, kind) for kind in lineup.players[0].chains}
        for each in (each for passes in self._passes.values() for each in passes):
            if each.link.steps and each.link.compiled:
                each.own_steps = each.link.steps.make(game, options, *each.link.arguments)

    def __call__(self, decision: Decision) -> Iterator[Step]:
        number = next(self._numbers)
        yield from self._deciding(decision, number)
        if self._lineup.needs_history:
            yield step(record_move, number, History)

    def _deciding(self, decision: Decision, number: int) -> Iterator[Step]:
        view, read = decision.view, decision.kind.read
        for each in self._passes[decision.kind.name]:
            link, stream = each.link, decision.stream(each.height)
            if each.own_steps:
                yield from each.own_steps(Turn(decision, number, each.users, stream))
                continue
            python = Interpreter(self._lineup, link, each.users, decision, stream)
            settle = narrow if link.is_tactic else choose
            narrowing = Narrowing(link.forbids, 1 << each.height, link.partner)
            if link.compiled:
                arguments = each.users, narrowing, stream, decision.arguments, link.arguments
                kernel = _consult(link.function, view, read, settle)
                steps = [Step(kernel, arguments, then=python.explain_fault)]
            else:
                steps = [
                    Step(
                        _show(view),
                        (each.users, stream, decision.arguments, PythonCall),
                        then=python.answer,
                    ),
                    Step(
                        _accept(read, settle), (narrowing, PythonCall), then=python.explain_answer
                    ),
                ]
            for made in steps:
                yield made.when(not link.is_tactic or decision.trick < link.until)


def _passes(lineup: Lineup, kind: str) -> list[Pass]:
    passes: dict[object, Pass] = {}
    for number, player in enumerate(lineup.players):
        for height, link in enumerate(reversed(player.chains[kind])):
            key = link.digest, height, link.compiled or str(number)
            passes.setdefault(key, Pass(link, height)).users |= 1 << number
    return sorted(passes.values(), key=lambda each: -each.height)


@lru_cache(maxsize=256)
def _consult(
    function: Function,
    view_of: Callable[..., object],
    read: Callable[[int], int],
    settle: Settle,
) -> Function:
    def answer_to(view: object, parameters: tuple[object, ...]) -> int:
        answer: int | None = function(view, *parameters)
        if answer is None:
            return 0
        if isinstance(answer & answer, bool) and answer:  # `&` stops a float from compiling.
            raise TypeError
        return read(answer | 0)

    def consult(
        state: State,
        users: int,
        narrowing: Narrowing,
        stream: int,
        moment: tuple[object, ...],
        parameters: tuple[object, ...],
    ) -> int:
        ours, answer, raised = is_turn_of(state, users), 0, False
        if ours:
            view = view_of(state, stream, *moment)
            try:
                answer = answer_to(view, parameters)
            except Exception:
                raised = True
        return settle(state, ours, answer, narrowing) | raised

    consult.__name__ = function.__name__
    return consult


@cache
def _show(view_of: Callable[..., Any]) -> Function:
    def show(
        state: State, users: int, stream: int, moment: tuple[object, ...], call: PythonCall
    ) -> int:
        store_fields(call.fields_of_view, view_of(state, stream, *moment))
        call.asked = is_turn_of(state, users)
        return call.asked

    return show


@cache
def _accept(read: Callable[[int], int], settle: Settle) -> Function:
    def accept(state: State, narrowing: Narrowing, call: PythonCall) -> int:
        return settle(state, call.asked != 0, read(call.answer), narrowing)

    return accept
