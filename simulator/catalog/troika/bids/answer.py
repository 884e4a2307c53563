"""Opens the report of `simulate bids` with what to bid, from the results of its experiment."""

from dataclasses import replace
from itertools import groupby

from simulator.catalog.troika import counting
from simulator.catalog.troika.bids import advice, whole_hand
from simulator.reports import Chart, Column, HeatMap, Point, Row, Series, Table
from simulator.running.job import Job
from simulator.studies.core.layout import unshown
from simulator.studies.core.runner import Played, Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import in_full, plural, some_of
from simulator.studies.run.lineup import Experiment

NAMES = "opening_bids", *whole_hand.NAMES
MOST_CALLS = 8
TERMS = {
    "count": "a score for your hand. " + counting.GLOSSARY["Count"],
    "crib": "a card of what to bid, by your place in the bidding and the highest bid so far.",
    "5H": "the 5 of hearts.",
    "3S": "the 3 of spades.",
    "net point": "what your team scores, less what the other team scores.",
}


def experiment(setting: Setting, job: Job) -> Experiment:
    bidding = advice.experiment(setting, job)

    def perform(runner: Runner, played: Played) -> None:
        bidding.perform(runner, played)
        runner.terms |= TERMS
        made = {each.table.name: each for each in runner.sections}
        runner.sections = [unshown(each) for each in runner.sections]
        if whole_hand.hand_in(setting) and not runner.shortfall:
            with runner.unless_interrupted("Interrupted before the hand had been judged."):
                whole_hand.open_report(runner, setting)
        elif "crib" in made and made["crib"].charts:
            runner.sections[0] = _by_the_crib(made["crib"], made["crib_trial"].table.rows[0], job)
        elif "forced_bids" in made:
            runner.cautions += made["crib"].findings if "crib" in made else ()
            runner.sections[:0] = _opening(made["forced_bids"].table.rows, job)

    return bidding._replace(perform=perform, place=0)


def _by_the_crib(crib: Section, trial: Row, job: Job) -> Section:
    (chart,), (studied, rival) = crib.charts, job.sides
    assert isinstance(chart, HeatMap)
    opening = f"Speaking {crib.table.rows[0]['seat']}, {_first_line(chart)}"
    gain = "clearly better than" if trial["win_share_gain_low"] > 0 else "not clearly better than"
    gain = "worse than" if trial["win_share_gain_high"] < 0 else gain
    findings = [
        f"{opening}.",
        f"A team that bids by the whole crib wins {trial['win_share']:.1%} of {plural(job.unit)} "
        f"against {in_full(rival.name)}, which is {gain} {studied.name}'s own bidding.",
        "The crib ignores the score, and is made for these opponents.",
    ]
    caption = f"What to bid against {rival.name}, if you play the cards as {studied.name} does."
    labels = [label.replace(", none", ", no bid yet") for label in chart.rows]
    down = "Your place, and the highest bid so far"
    drawn = replace(chart, title=opening, caption=caption, rows=labels, down=down)
    return Section(crib.table, [drawn], findings)


def _first_line(crib: HeatMap) -> str:
    calls = zip((tile.text for tile in crib.tiles[0]), crib.columns, strict=True)
    runs = [(call, [count for _, count in run]) for call, run in groupby(calls, lambda x: x[0])]
    (least, _), *steps = runs
    weakest = "pass" if least == "pass" else f"bid {least}"
    bids: list[str] = []
    for call, counts in steps:
        span = " to ".join(dict.fromkeys([counts[0], counts[-1]]))
        span = f"{counts[0].rstrip('+')} or more" if counts[-1] == crib.columns[-1] else span
        bids.append(f"bid {call} {'with' if bids else 'with a count of'} {span}")
    return "; ".join([*bids, f"otherwise {weakest}"]) if bids else f"always {weakest}"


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
