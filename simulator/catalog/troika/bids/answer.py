"""Opens the report of `simulate bids` with what to bid, when there is no bidding card to do so."""

from simulator.catalog.troika import counting
from simulator.catalog.troika.bids import advice, whole_hand
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.job import Job
from simulator.studies.core.runner import Played, Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import some_of
from simulator.studies.run.lineup import Experiment

NAMES = "opening_bids", *whole_hand.NAMES
MOST_CALLS = 8
TERMS = {
    "count": "a score for your hand. " + counting.GLOSSARY["Count"],
    "5H": "the 5 of hearts.",
    "3S": "the 3 of spades.",
    "net point": "what your team scores, less what the other team scores.",
}


def experiment(setting: Setting, job: Job) -> Experiment:
    bidding = advice.experiment(setting, job)

    def perform(runner: Runner, played: Played) -> None:
        bidding.perform(runner, played)
        made = {each.table.name: each for each in runner.sections}
        if any(each.card for each in runner.sections):
            return
        runner.terms |= TERMS
        if whole_hand.hand_in(setting) and not runner.shortfall:
            with runner.unless_interrupted("Interrupted before the hand had been judged."):
                whole_hand.open_report(runner, setting)
        elif "forced_bids" in made:
            runner.sections[:0] = _opening(made["forced_bids"].table.rows, job)

    return bidding._replace(perform=perform, place=0)


def _opening(forced: list[Row], job: Job) -> list[Section]:
    """Without a crib, compare the calls for the first to speak, at the commonest count."""
    first = [row for row in forced if row["seat"] == counting.PLACES[0]]
    if not first:
        return []
    count = max(first, key=lambda row: row["hands"])["count"]
    rows = sorted((x for x in first if x["count"] == count), key=lambda row: -row["net_points"])
    best, *others = rows = rows[:MOST_CALLS]
    call = "passing" if best["bid"] == "pass" else f"bidding {best['bid']}"
    hand = f"{'this holding and ' * bool(job.holding)}a count of {count}"
    title = f"Speaking first with {hand}, {call} did best"
    findings = [
        f"{title}: it nets {best['net_points']:+z.1f} points a hand against {job.sides[1].name}."
    ]
    if close := [row["bid"] for row in others if not _is_clearly_worse(row, best)]:
        findings.append(f"A call of {some_of(close, 'or')} may be as good.")
    bars = [Series("", 0 if row is best else None, [Point(row["bid"], *_net(row))]) for row in rows]
    caption = f"What each call earns on the same deals, against {job.sides[1].name}."
    chart = Chart(NAMES[0], title, caption, "Net points a hand", bars, scale="number")
    columns = [Column("bid", "Call"), Column("net_points", "Net points a hand", "number")]
    return [
        Section(Table(NAMES[0], "What each call earns", columns, rows, True), [chart], findings)
    ]


def _net(row: Row) -> list[float]:
    ends = (row[f"net_points{end}"] for end in ("", "_low", "_high"))
    return [float("nan") if each is None else each for each in ends]


def _is_clearly_worse(row: Row, best: Row) -> bool:
    return _net(row)[2] < _net(best)[1]
