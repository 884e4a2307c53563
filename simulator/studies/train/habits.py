"""What the expert has learned, in a card player's terms, beside what `steady` does."""

from itertools import groupby
from typing import Any

from simulator.games.troika.options import TroikaOptions
from simulator.learning.weights import Expert
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.tally import Tally
from simulator.stats.intervals import Estimate, Ratio, rate
from simulator.studies import counting
from simulator.studies.bids import contracts
from simulator.studies.bids.tallies import bid_tallies
from simulator.studies.matchup.section import Played, Section
from simulator.studies.train import treason, troika
from simulator.studies.train.curve import Examiner
from simulator.studies.train.habit import Habit
from simulator.studies.vetting import too_little_trained, without_verdicts
from simulator.studies.wording import as_row, listed

HABITS = {"treason": treason.HABITS, "troika": troika.HABITS}
NAMES = tuple(habit.name for each in HABITS.values() for habit in each)
GLOSSARY = {"treason": {}, "troika": counting.GLOSSARY | contracts.GLOSSARY}
FEWEST = 200  # Chances. A rarer case is left to the table.

Shares = dict[Any, list[Estimate]]  # By case, and then by answer.


def sections(examiner: Examiner, expert: Expert) -> list[Section]:
    """Each is watched among its own kind, unless the expert was trained against another."""
    setting, rival = examiner.setting, examiner.course.against
    habits, options = HABITS[setting.game.name], setting.options

    def tallies(strategies: int) -> tuple[Tally, ...]:
        watched = tuple(habit.tally(strategies) for habit in habits)
        if isinstance(options, TroikaOptions):
            return watched + bid_tallies(options, strategies, setting.unit)
        return watched

    players = examiner.as_player(expert), *setting.players("steady")
    own, steady = examiner.play([(each, rival or each) for each in players], tallies)
    described = [each for habit in habits if (each := _section(habit, own, steady))]
    described += contracts.sections(own) if "manner" in own.counts else []
    if failure := setting.test(expert):
        return without_verdicts(described, too_little_trained(failure, expert.hands))
    return described


def _shares(habit: Habit, played: Played, rows: list[Row]) -> Shares:
    found = {}
    for case, counts in zip(
        habit.cases, played.counts[habit.name][:, 0].swapaxes(0, 1), strict=True
    ):
        ratios = [Ratio(column, counts.sum(axis=1), played.deals) for column in counts.T]
        shares, chances = [rate(each) for each in ratios], ratios[0].count
        for answer, share in zip(habit.answers, shares, strict=True) if chances else ():
            row = {"strategy": played.names[0], "case": case, "chances": chances, "answer": answer}
            rows.append(row | as_row("rate", share))
        if chances >= FEWEST:
            found[case] = shares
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
    """The commonest answer, and each case from which that changes."""
    favourites = {
        case: max(zip(own, habit.answers, strict=True))[1] for case, own in shares.items()
    }
    runs = [(answer, list(own)) for answer, own in groupby(favourites, favourites.get)]
    if len(runs) == 1:
        return str(runs[0][0])
    return listed(f"{answer} {habit.phrase(cases[0], cases[-1])}" for answer, cases in runs)
