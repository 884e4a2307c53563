"""Puts a study's sections together."""

import shlex
from typing import Any

from reports.content import Content
from simulator import __version__
from simulator.running.dispatch import Totals
from simulator.running.job import Job
from simulator.studies.matchup.section import Design, Played
from simulator.studies.wording import counted, listed

GLOSSARY = {
    "Interval": "The range in brackets, or the bar on a chart. The true figure lies within it 95 "
    "times in 100. More deals make it narrower.",
    "Seating": "One arrangement of the strategies round the table. Every deal is played in each, "
    "so no strategy gets better cards or a better seat.",
}


def settings(design: Design, job: Job) -> dict[str, Any]:
    studied, *others = (job.lineup.names[number] for number in _sides(job))
    return {
        "version": __version__,
        "study": design.study,
        "game": job.game_name,
        "strategy": studied,
        "against": others,
        "unit": job.unit,
        "n": job.deals,
        "seed": job.seed,
        "rules": job.options.model_dump(warnings=False),
        "digests": {player.name: player.digest for player in job.lineup.players},
    }


def conclude(design: Design, job: Job, totals: Totals) -> Content:
    played = Played(job, *totals)
    sections = design.sections(played)
    hands = int(played.hands.sum())
    findings = [finding for section in sections for finding in section.findings]
    if partial := played.deals < job.deals:
        findings.insert(
            0, f"Interrupted: this covers {played.deals:,} of {counted(job.deals, _contest(job))}."
        )
    return Content(
        title=_title(design, job) + (" (partial)" if partial else ""),
        setup=_setup(played, hands),
        settings=settings(design, job),
        hands=hands,
        tables=[section.table for section in sections],
        findings=findings,
        charts=[chart for section in sections for chart in section.charts],
        glossary=design.glossary | GLOSSARY,
        command=_command(design, job),
        partial=partial,
    )


def _sides(job: Job) -> tuple[int, ...]:
    """The strategy of each player or team, with the one under study first."""
    return job.lineup.seatings[0][: job.options.sides]


def _title(design: Design, job: Job) -> str:
    studied, *others = job.lineup.names
    seats = _sides(job).count(0)
    field = f"against {listed(others)}" if others else "in every seat"
    several = f" ({seats} seats)" if others and seats > 1 else ""
    study = "" if design.study == "run" else f" {design.study}"
    return f"{job.game_name.capitalize()}{study}: {studied}{several} {field}"


def _contest(job: Job) -> str:
    return "deal" if job.unit == "hand" else job.unit


def _setup(played: Played, hands: int) -> dict[str, str]:
    job = played.job
    contests = counted(played.deals, _contest(job))
    seatings = counted(len(job.lineup.seatings), "seating")
    return {
        "Played": f"{contests} in {seatings}, {counted(hands, 'hand')} in all",
        "Rules": ", ".join(job.options.as_texts()),
        "Seed": str(job.seed),
    }


def _command(design: Design, job: Job) -> str:
    given = settings(design, job)
    words = ["simulate", design.study, "--game", job.game_name, "--strategy", given["strategy"]]
    for other in given["against"] if len(set(given["against"])) > 1 else given["against"][:1]:
        words += ["--against", other]
    for text in job.options.as_texts(changed_only=True):
        words += ["--rule", text]
    return shlex.join([*words, "--unit", job.unit, "-n", str(job.deals), "--seed", str(job.seed)])
