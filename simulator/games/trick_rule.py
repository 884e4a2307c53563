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
from simulator.compiler.lanes import Block
from simulator.compiler.program import Step
from simulator.compiler.reach import fingerprint
from simulator.engine.state import Hand
from simulator.errors import BadInput, StrategyFault, matching, unknown
from simulator.files import path_of
from simulator.scripts import functions_in


class TrickForm(NamedTuple):
    """How a game shows a finished trick to a rule, and takes its answer."""

    show: Callable[..., Any]  # From the hand, the rules and the trick's number.
    keep: Callable[..., None]  # From the hand, the rules, a place from the taker and a score.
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
        return Step(_scorer(self.function, form), (rules, number), then=explain)

    def answer(self, trick: Any, form: TrickForm) -> tuple[int, ...]:
        """In Python. What is wrong is raised as a ValueError that finishes "The rule ..."."""
        try:
            scores = self.function(trick)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{frame.filename}, line {frame.lineno}"
            raise ValueError(f"raised {type(error).__name__}: {error} ({place})") from None
        is_tuple = type(scores) is tuple and 1 <= len(scores) <= len(trick.usual)
        if not (is_tuple and all(type(each) is int for each in scores)):
            raise ValueError(
                f"returned {scores!r:.60}, but must return a tuple of whole numbers, the taker's "
                f"first, as in {form.example}"
            )
        return tuple(scores)

    def _explain(self, form: TrickForm, rules: object, number: int, block: Block[Hand]) -> NoReturn:
        hand = next(each for each in block if each.asked)
        trick = form.show(hand, rules, number)
        try:
            problem = f"returned {self.answer(trick, form)}, but a score can only be from "
            problem += f"{form.least} to {form.most}"
        except ValueError as error:
            problem = str(error)
        raise StrategyFault(
            f"The trick rule {self.name} {problem}. That was in deal {hand.index}, hand "
            f"{hand.hand_number}, trick {number}, on {' '.join(cards.names(trick.cards))}."
        )


@lru_cache(maxsize=64)
def _scorer(function: Callable[[Any], Any], form: TrickForm) -> Callable[..., int]:
    show, keep, least, most = form[:4]

    def is_kept(hand: Hand, rules: Any, number: int) -> bool:
        scores, possible = function(show(hand, rules, number)), True
        for place in range(len(scores)):
            possible &= least <= scores[place] <= most
        for place in range(len(scores)):
            if possible:
                keep(hand, rules, place, scores[place])
        return possible

    def score_trick(hand: Hand, rules: Any, number: int) -> int:
        failed = False
        if hand.acting:
            try:
                failed = not is_kept(hand, rules, number)
            except Exception:
                failed = True
        hand.asked = failed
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
