"""Applies a designer's `legal_rule`: a function of a view, which says what may be played.

It can only take cards away from those that are legal, and never all of them. So a player who does
not follow suit still has none of it, and the voids in a view stay true.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, NoReturn

from simulator import cards
from simulator.compiler.lanes import Block
from simulator.compiler.program import Step
from simulator.engine import randomness
from simulator.engine.decision import Ask, Decision
from simulator.engine.state import Flagged, State
from simulator.errors import StrategyFault
from simulator.games.own_rules import OwnRule


def restricted(ask: Ask, rule: OwnRule | None) -> Ask:
    """Wrap a way to ask for a card, so that the rule first narrows the options."""
    if rule is None:
        return ask

    def ask_within_rule(decision: Decision) -> Iterator[Step]:
        stream = randomness.stream_of("legal_rule", decision.number, 0)
        yield Step(
            _restrictor(rule.function, decision.view),
            (stream, decision.arguments, Flagged),
            then=partial(_explain, rule, decision, stream),
        )
        yield from ask(decision)

    return ask_within_rule


def wrong_answer(answer: object) -> str:
    if type(answer) is int:
        return ""
    return (
        f"returned {answer!r:.60}, but must return a set of cards, as in view.legal & ~QUEENS, or "
        "view.legal to change nothing"
    )


@lru_cache(maxsize=64)
def _restrictor(function: Callable[[Any], Any], view_of: Callable[..., Any]) -> Callable[..., int]:
    def allowed_by_rule(view: Any) -> int:
        answer = function(view)
        if isinstance(answer & answer, bool):  # `&` raises on None, as it should.
            raise TypeError
        return int(answer & view.legal)

    def restrict(state: State, stream: int, moment: tuple[object, ...], flag: Flagged) -> int:
        allowed, failed = 0, False
        if state.acting:
            view = view_of(state, stream, *moment)
            try:
                allowed = allowed_by_rule(view)
            except Exception:
                failed = True
        state.options = allowed or state.options
        flag.is_set = failed
        return failed

    return restrict


def _explain(rule: OwnRule, decision: Decision, stream: int, block: Block[State]) -> NoReturn:
    state = block.lane(int(block.scratch(Flagged)["is_set"].argmax()))
    problem, advice = rule.fault(decision.seen(state, stream), wrong_answer)
    raise StrategyFault(
        f"The legal rule {rule} {problem}. That was in deal {state.index}, hand "
        f"{state.hand_number}, trick {decision.trick}, for seat {state.seat}, who held "
        f"{' '.join(cards.names(state.hand))}.{advice}"
    )
