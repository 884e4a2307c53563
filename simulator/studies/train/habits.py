"""What the expert has learned, in a card player's terms, beside what `steady` does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from statistics import fmean
from typing import Any, NamedTuple

from simulator.engine.queue import strategy_at
from simulator.engine.state import State
from simulator.learning.weights import Expert
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.tally import Case, Locate, Tally
from simulator.stats.intervals import Estimate, rate
from simulator.studies.core.layout import unshown
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.wording import as_row, listed
from simulator.studies.train.curve import Evaluator

FEWEST = 200  # A case with fewer chances is left to the table.
MOST_SHOWN = 3  # The page has the habits in which it differs most from steady.

Shares = dict[Any, list[Estimate]]  # They are by case, and then by answer.
Watched = tuple[bool, int, int]  # It gives whether this was such a choice, the case and the answer.
Watch = Callable[[Any, int], Watched]  # It is given a view, and the choice that was made.


def split(options: int, these: int) -> bool:
    """Say whether some of the options are among these, and some are not."""
    return options & these != 0 and options & ~these != 0


@dataclass(frozen=True)
class Habit:
    """How a player answers one kind of choice, case by case."""

    name: str
    question: str
    watch: Watch
    when: str
    does: str  # It goes after "it". With two answers, it describes the second.
    answers: tuple[str, ...]
    across: str
    cases: range  # Those beyond either end go with it.
    wording: str  # It describes a case, with a place for its number.
    open_ends: tuple[bool, bool] = False, True
    decision: str = "play"

    def phrase(self, first: int, last: int | None = None) -> str:
        """Put a case, or a run of cases, into words."""
        last = first if last is None else last
        if first == self.cases[0] and self.open_ends[0]:
            return self.wording.format(f"up to {last}")
        if last == self.cases[-1] and self.open_ends[1]:
            return self.wording.format(f"{first} or more")
        return self.wording.format(first if first == last else f"{first} to {last}")

    def tally(self, strategies: int) -> Tally:
        axes = {"strategy": range(strategies), "case": self.cases, "answer": self.answers}
        ends = [(self.cases[0], self.cases[-1])]
        return Tally(self.name, axes, _locator(self.watch), ends, decision=self.decision)


@cache
def _locator(watch: Watch) -> Locate:
    def habit(state: State, view: Any, first: int, last: int) -> Case:
        counts, case, answer = watch(view, state.choice)
        return counts, strategy_at(state, state.seat), min(max(case, first), last) - first, answer

    return habit


def sections(evaluator: Evaluator, expert: Expert) -> list[Section]:
    """Each player is watched among its own kind, unless the expert was trained against another."""
    setting, rival = evaluator.setting, evaluator.spec.against
    habits, topic = setting.profile.habits, setting.profile.training

    def tallies(strategies: int) -> tuple[Tally, ...]:
        watched = tuple(habit.tally(strategies) for habit in habits)
        return watched + topic.tallies(setting.options, strategies, setting.unit)

    players = evaluator.as_player(expert), *setting.players("steady")
    own, steady = evaluator.play([(each, rival or each) for each in players], tallies)
    described = [each for habit in habits if (each := _describe(habit, own, steady))]
    described.sort(key=lambda each: -each.difference)
    shown, rest = (
        described[:MOST_SHOWN],
        [*(x.section for x in described[MOST_SHOWN:]), *topic.sections(own)],
    )
    return [*(each.section for each in shown), *map(unshown, rest)]


class Described(NamedTuple):
    section: Section
    difference: float  # This is how far the expert's choices are from steady's, in the mean case.


def _shares(habit: Habit, played: Played, rows: list[Row]) -> Shares:
    """Add a row for each case and answer, and give the shares of the cases that are not rare."""
    found = {}
    for case, chances in played[habit.name].where(strategy=0).seen("case").items():
        shares = {answer: rate(each) for answer, each in chances.shares("answer").items()}
        row = {"strategy": played.names[0], "case": case, "chances": chances.count}
        rows += [row | {"answer": x} | as_row("rate", share) for x, share in shares.items()]
        if chances.count >= FEWEST:
            found[case] = list(shares.values())
    return found


def _describe(habit: Habit, own: Played, steady: Played) -> Described | None:
    rows: list[Row] = []
    ours, theirs = _shares(habit, own, rows), _shares(habit, steady, rows)
    if not ours:
        return None

    def line(label: str, colour: int, shares: Shares, answer: int) -> Series:
        return Series(label, colour, [Point(case, *each[answer]) for case, each in shares.items()])

    if len(habit.answers) == 2:
        deed = f"{habit.does} {_range(habit, ours, 1)}"
        series = [line("expert", 0, ours, 1), line("steady", 1, theirs, 1)]
    else:
        deed = f"{habit.does} {_usual(habit, ours)}"
        series = [line(answer, n, ours, n) for n, answer in enumerate(habit.answers)]
    chart = Chart(
        habit.name,
        f"The expert {deed}",
        f"{habit.when}. This is a habit, and not a rule: the cases differ in other ways too.",
        "Share of its chances",
        series,
        habit.across,
    )
    columns = [
        Column("strategy", "Strategy"),
        Column("case", habit.across),
        Column("chances", "Chances", "count"),
        Column("answer", "Choice"),
        Column("rate", "Share", "percent"),
    ]
    table = Table(habit.name, habit.when, columns, rows)
    gaps = [
        sum(abs(x.value - y.value) for x, y in zip(ours[case], theirs[case], strict=True))
        for case in ours
        if case in theirs
    ]
    section = Section(table, [chart], [f"{habit.when}, it {deed}."], habit.question)
    return Described(section, fmean(gaps) if gaps else 0)


def _range(habit: Habit, shares: Shares, answer: int) -> str:
    by_share = sorted(shares, key=lambda case: shares[case][answer].value)
    first, last = sorted([by_share[0], by_share[-1]])
    opening = f"{shares[first][answer].value:.0%} of the time {habit.phrase(first)}"
    ending = f", and {shares[last][answer].value:.0%} {habit.phrase(last)}"
    return opening if first == last else opening + ending


def _usual(habit: Habit, shares: Shares) -> str:
    """Name the commonest answer, and each case from which that changes."""
    favourites = {
        case: max(zip(own, habit.answers, strict=True))[1] for case, own in shares.items()
    }
    runs = [(answer, list(own)) for answer, own in groupby(favourites, favourites.get)]
    if len(runs) == 1:
        return str(runs[0][0])
    return listed(f"{answer} {habit.phrase(cases[0], cases[-1])}" for answer, cases in runs)
