"""Puts a run's sections together."""

import shlex
from collections import Counter
from typing import Any, cast

from reports import folder
from reports.content import Content
from simulator import __version__
from simulator.cards import QUEENS, count
from simulator.games.treason.options import TreasonOptions
from simulator.running.dispatch import Totals
from simulator.running.job import Job
from simulator.studies.run import course, winning
from simulator.studies.run.holdings import Kind, by_holding
from simulator.studies.run.section import Played, Section
from simulator.studies.wording import counted, listed

_CHARTED = ["seats", "by_trumps", "by_aces_and_kings", "by_queens", "final_tricks", "queen_falls"]
FILES = [
    folder.PAGE,
    folder.JSON,
    *map(folder.table_file, ["strategies", "length", *_CHARTED]),
    *map(folder.chart_file, ["win_share", *_CHARTED]),
]

GLOSSARY = {
    "Wins alone": "How often the player is the only winner.",
    "Ties": "How often nobody wins alone.",
    "Win share": "A win counts 1. It is split among joint winners, and among everybody when "
    "nobody wins.",
    "Par": "The win share that each player would have if all were equal.",
    "Point": "One percentage point: 34% is 1 point above 33%. A gap under 1 point is not material.",
    "Interval": "The range in brackets, or the bar on a chart. The true figure lies within it 95 "
    "times in 100. More deals make it narrower.",
    "Seating": "One arrangement of the strategies round the table. Every deal is played in each, "
    "so no strategy gets better cards or a better seat.",
}


def settings(job: Job) -> dict[str, Any]:
    studied, *others = (job.lineup.names[number] for number in job.lineup.seatings[0])
    return {
        "version": __version__,
        "study": "run",
        "game": job.game_name,
        "strategy": studied,
        "against": others,
        "unit": job.unit,
        "n": job.deals,
        "seed": job.seed,
        "rules": job.options.model_dump(warnings=False),
        "digests": {player.name: player.digest for player in job.lineup.players},
    }


def conclude(job: Job, totals: Totals) -> Content:
    played = Played(job, *totals)
    sections = _sections(played)
    hands = int(played.counts["tricks"].sum()) // job.options.players
    findings = [finding for section in sections for finding in section.findings]
    if partial := played.deals < job.deals:
        findings.insert(0, f"Interrupted: this covers {played.deals:,} of {job.deals:,} deals.")
    return Content(
        title=_title(job) + (" (partial)" if partial else ""),
        setup=_setup(played, hands),
        settings=settings(job),
        hands=hands,
        tables=[section.table for section in sections],
        findings=findings,
        charts=[section.chart for section in sections if section.chart],
        glossary=GLOSSARY,
        command=_command(job),
        partial=partial,
    )


def _sections(played: Played) -> list[Section]:
    rules = cast(TreasonOptions, played.job.options).in_force(played.job.unit)
    queens = "queens" if rules.treason_cards & ~QUEENS == 0 else "treason cards"
    if queens == "queens" and rules.treason_cards != QUEENS:
        queens = "treason queens"
    kinds = [
        Kind("trumps", "trumps", 12 * rules.hand_size // 51),
        Kind("aces_and_kings", "aces and kings", 8 * rules.hand_size // 52),
        Kind("queens", queens, count(rules.treason_cards) * rules.hand_size // 52),
    ]
    return [
        winning.by_strategy(played),
        winning.by_seat(played),
        *([course.length(played)] if played.job.unit != "hand" else []),
        *by_holding(played, kinds if rules.has_trumps else kinds[1:]),
        course.final_tricks(played),
        course.falls(played, queens),
    ]


def _title(job: Job) -> str:
    studied, *others = job.lineup.names
    seats = Counter(job.lineup.seatings[0])
    field = f"against {listed(others)}" if others else "in every seat"
    several = f" ({seats[0]} seats)" if others and seats[0] > 1 else ""
    return f"{job.game_name.capitalize()}: {studied}{several} {field}"


def _setup(played: Played, hands: int) -> dict[str, str]:
    job = played.job
    contests = counted(played.deals, "deal" if job.unit == "hand" else job.unit)
    seatings = counted(len(job.lineup.seatings), "seating")
    return {
        "Played": f"{contests} in {seatings}, {counted(hands, 'hand')} in all",
        "Rules": ", ".join(job.options.as_texts()),
        "Seed": str(job.seed),
    }


def _command(job: Job) -> str:
    given = settings(job)
    words = ["simulate", "--game", job.game_name, "--strategy", given["strategy"]]
    for other in given["against"] if len(set(given["against"])) > 1 else given["against"][:1]:
        words += ["--against", other]
    for text in job.options.as_texts(changed_only=True):
        words += ["--rule", text]
    return shlex.join([*words, "--unit", job.unit, "-n", str(job.deals), "--seed", str(job.seed)])
