"""Applies a designer's `trick_rule` or `hand_rule`: a function that returns each side's score."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple, NoReturn

from simulator import cards
from simulator.compiler.lanes import Block
from simulator.compiler.program import Step
from simulator.engine.state import Flagged, State
from simulator.errors import StrategyFault
from simulator.games.own_rules import OwnRule


class ScoreForm(NamedTuple):
    """This says how a game shows a finished trick or hand to a rule, and takes its answer."""

    unit: str  # "trick" or "hand". A trick rule may leave out the last scores.
    show: Callable[[Any], Callable[..., Any]]  # For some rules: `show(state, rules, number)`.
    keep: Callable[..., None]  # It is given the state, the rules, a place in the answer, a score.
    least: int
    most: int
    first: str  # Whose score comes first.
    example: str
    # From the rules, this gives the cards that the expert always looks out for.
    noticed: Callable[[Any], int] = lambda _: 0
    # From the rules, this gives the cards among which the lower wins, in a hand that is played low.
    low_cards: Callable[[Any], int] = lambda _: 0

    def wrong_shape(self, shown: Any, scores: Any) -> str:
        """Say what is wrong with the form of an answer, if anything."""
        sides = len(shown.usual)
        if type(scores) is tuple and len(scores) > sides:
            return f"returned {len(scores)} scores, but only {sides} are kept"
        if not (type(scores) is tuple and scores and all(type(each) is int for each in scores)):
            return (
                f"returned {scores!r:.60}, but must return a tuple of whole numbers, {self.first} "
                f"first, as in {self.example}"
            )
        if self.unit == "hand" and len(scores) < sides:
            return f"returned {scores}, but must return {sides} scores, {self.first} first"
        return ""

    def wrong_answer(self, shown: Any, scores: Any) -> str:
        if problem := self.wrong_shape(shown, scores):
            return problem
        if all(self.least <= each <= self.most for each in scores):
            return ""
        return f"returned {scores}, but a score can only be from {self.least} to {self.most}"


def scoring_step(rule: OwnRule, form: ScoreForm, rules: object, number: int) -> Step:
    """Score trick `number` by the rule, or a hand that had that many tricks."""
    scorer = _scorer(rule.function, form.show(rules), form)
    return Step(scorer, (rules, number, Flagged), then=partial(_explain, rule, form, rules, number))


def _explain(
    rule: OwnRule, form: ScoreForm, rules: object, number: int, block: Block[State]
) -> NoReturn:
    state = block.lane(int(block.scratch(Flagged)["is_set"].argmax()))
    shown = form.show(rules)(state, rules, number)
    problem, advice = rule.fault(shown, partial(form.wrong_answer, shown))
    place = f"deal {state.index}, hand {state.hand_number}"
    if form.unit == "trick":
        place += f", trick {number}, on {' '.join(cards.names(state.table))}"
    raise StrategyFault(f"The {form.unit} rule {rule} {problem}. That was in {place}.{advice}")


@lru_cache(maxsize=64)
def _scorer(
    function: Callable[[Any], Any], show: Callable[..., Any], form: ScoreForm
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

    def score_by_rule(state: State, rules: Any, number: int, flag: Flagged) -> int:
        failed = False
        if state.acting:
            try:
                failed = not is_kept(state, rules, number)
            except Exception:
                failed = True
        flag.is_set = failed
        return failed

    return score_by_rule
