"""What the expert has learned, in a card player's terms, beside what `steady` does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

from simulator.engine.queue import strategy_at
from simulator.engine.state import State
from simulator.learning.weights import Expert
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.tally import Case, Locate, Tally
from simulator.stats.intervals import Estimate, rate
from simulator.studies.core.runner import Played, Section
from simulator.studies.core.vetting import too_little_trained, without_verdicts
from simulator.studies.core.wording import as_row, listed
from simulator.studies.train.curve import Evaluator

FEWEST = 200  # A case with fewer chances is left to the table.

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
    described = [each for habit in habits if (each := _section(habit, own, steady))]
    described += topic.sections(own)
    if failure := setting.test(expert):
        return without_verdicts(described, too_little_trained(failure, expert.hands))
    return described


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


def _section(habit: Habit, own: Played, steady: Played) -> Section | None:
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
        f"It {deed}",
        f"{habit.when}: what it chooses, with 95% intervals. This describes its habits; other "
        "things differ between the cases too.",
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
    return Section(
        Table(habit.name, habit.when, columns, rows), [chart], [f"{habit.when}, it {deed}."]
    )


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
