"""A designer's own rule: a function that says what taking a trick does to the scores."""

import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

from simulator import cards
from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.kernels import disagreement
from simulator.compiler.lanes import Block
from simulator.compiler.program import Step
from simulator.engine.state import Flagged, State
from simulator.errors import BadInput, StrategyFault, matching, unknown
from simulator.files import path_of
from simulator.scripts import functions_in


class TrickForm(NamedTuple):
    """How a game shows a finished trick to a rule, and takes its answer."""

    show: Callable[[Any], Callable[..., Any]]  # For some rules: `show(state, rules, number)`.
    keep: Callable[..., None]  # From the state, the rules, a place from the taker and a score.
    least: int
    most: int
    example: str
    noticed: Callable[[Any], int]  # From the rules: the cards that the expert always looks out for.


@dataclass(frozen=True)
class TrickRule:
    name: str
    digest: str
    function: Callable[[Any], Any] = field(compare=False)

    def __str__(self) -> str:
        return self.name

    def step(self, form: TrickForm, rules: object, number: int) -> Step:
        explain = partial(self._explain, form, rules, number)
        return Step(
            _scorer(self.function, form.show(rules), form), (rules, number, Flagged), then=explain
        )

    def answer(self, trick: Any, form: TrickForm) -> tuple[int, ...]:
        """In Python. What is wrong is raised as a ValueError that finishes "The rule ..."."""
        try:
            scores = self.function(trick)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{frame.filename}, line {frame.lineno}"
            raise ValueError(f"raised {type(error).__name__}: {error} ({place})") from None
        if type(scores) is tuple and len(scores) > len(trick.usual):
            raise ValueError(f"returned {len(scores)} scores, but only {len(trick.usual)} are kept")
        if not (type(scores) is tuple and scores and all(type(each) is int for each in scores)):
            raise ValueError(
                f"returned {scores!r:.60}, but must return a tuple of whole numbers, the taker's "
                f"first, as in {form.example}"
            )
        return tuple(scores)

    def _explain(
        self, form: TrickForm, rules: object, number: int, block: Block[State]
    ) -> NoReturn:
        state = block.lane(int(block.scratch(Flagged)["is_set"].argmax()))
        trick, advice = form.show(rules)(state, rules, number), ""
        try:
            scores = self.answer(trick, form)
        except ValueError as error:
            problem = str(error)
        else:
            problem = f"returned {scores}, but a score can only be from {form.least} to {form.most}"
            if all(form.least <= each <= form.most for each in scores):
                problem = "cannot get Python's answer when compiled"
                advice = f"\n{disagreement(self.function, [(trick,)])[1]}"
        raise StrategyFault(
            f"The trick rule {self.name} {problem}. That was in deal {state.index}, hand "
            f"{state.hand_number}, trick {number}, on {' '.join(cards.names(trick.cards))}.{advice}"
        )


@lru_cache(maxsize=64)
def _scorer(
    function: Callable[[Any], Any], show: Callable[..., Any], form: TrickForm
) -> Callable[..., int]:
    keep, least, most = form.keep, form.least, form.most

    def is_kept(state: State, rules: Any, number: int) -> bool:
        scores, possible = function(show(state, rules, number)), True
        for place in range(len(scores)):
            possible &= least <= scores[place] <= most
        for place in range(len(scores)):
            if possible:
                keep(state, rules, place, scores[place])
        return possible

    def score_trick(state: State, rules: Any, number: int, flag: Flagged) -> int:
        failed = False
        if state.acting:
            try:
                failed = not is_kept(state, rules, number)
            except Exception:
                failed = True
        flag.is_set = failed
        return failed

    return score_trick


def load(given: object, rules_file: Path | None) -> TrickRule:
    """A path in a rules file is from that file's folder."""
    if isinstance(given, TrickRule):
        return given
    if isinstance(given, FunctionType):
        return TrickRule(given.__name__, fingerprint(given)[:16], given)
    if not (match := re.fullmatch(r"(.+\.py):(\w+)", str(given).strip(), re.IGNORECASE)):
        raise BadInput(f"Rule trick_rule cannot be {given!r}. Write FILE.py:FUNCTION, or none.")
    path = (rules_file.parent if rules_file else Path()) / path_of(match[1])
    functions = functions_in(path)
    if not (name := matching(match[2], functions)):
        raise unknown(f"function in {path}:", match[2], functions)
    return TrickRule(f"{path}:{name}", fingerprint(functions[name])[:16], functions[name])
