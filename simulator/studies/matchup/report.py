"""Puts a study's sections together."""

import shlex
from collections.abc import Mapping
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
    "so no strategy gets a better seat, or better cards unless it is given a holding.",
}


def settings(job: Job) -> dict[str, Any]:
    studied, *others = (job.lineup.players[number].name for number in _sides(job))
    players = zip(job.lineup.names, job.lineup.players, strict=True)
    return {
        "game": job.game_name,
        "strategy": studied,
        "against": others,
        "unit": job.unit,
        "holding": job.holding and job.holding.text,
        "seed": job.seed,
        "rules": job.options.model_dump(warnings=False),
        "digests": {name: player.digest for name, player in players},
    }


def study_settings(design: Design, job: Job) -> dict[str, Any]:
    return {"version": __version__, "study": design.study, "n": job.deals, **settings(job)}


def conclude(design: Design, job: Job, totals: Totals) -> Content:
    played = Played(job, *totals)
    sections = design.sections(played)
    hands = int(played.hands.sum())
    findings = [finding for section in sections for finding in section.findings]
    contest = "deal" if job.unit == "hand" else job.unit
    if partial := played.deals < job.deals:
        findings.insert(0, f"Interrupted after {played.deals:,} of {counted(job.deals, contest)}.")
    size = f"{counted(played.deals, contest)} in {counted(len(job.lineup.seatings), 'seating')}"
    return Content(
        title=_title(design, job) + (" (partial)" if partial else ""),
        setup={"Played": f"{size}, {counted(hands, 'hand')} in all", **conditions(job)},
        settings=study_settings(design, job),
        hands=hands,
        tables=[section.table for section in sections],
        findings=findings,
        charts=[chart for section in sections for chart in section.charts],
        glossary=design.glossary | GLOSSARY,
        examples=[_example(played, *telling) for telling in design.telling(played)],
        command=command(job, design.study, {"n": job.deals}),
        partial=partial,
    )


def conditions(job: Job) -> dict[str, str]:
    def idle(text: str) -> bool:
        return text.partition("=")[0] in job.options.unused_in(job.unit)

    rules = [text for text in job.options.as_texts() if not idle(text)]
    unused = ", ".join(filter(idle, job.options.as_texts(changed_only=True)))
    lines = {
        "Holding": job.holding and f"{job.holding.text}, dealt to {job.lineup.names[0]}",
        "Rules": ", ".join(rules),
        "Unused": unused and f"{unused} (of no effect with --unit {job.unit})",
        "Seed": str(job.seed),
    }
    return {label: text for label, text in lines.items() if text}


def command(job: Job, study: str, more: Mapping[str, object]) -> str:
    """For the shell; or for Python, if a strategy was a function and so has no SPEC."""
    given = settings(job)
    against = given["against"] if len(set(given["against"])) > 1 else given["against"][:1]
    options = {key: given[key] for key in ("game", "strategy", "unit", "holding", "seed")}
    options |= {"against": against, "rule": job.options.as_texts(changed_only=True), **more}
    options = {key: value for key, value in options.items() if value not in (None, [])}
    functions = {player.name for player in job.lineup.players if player.is_function}
    if functions:
        return f"simulator.{study}({_as_python(options, functions)})"
    words = ["simulate", study]
    for key, value in options.items():
        for each in value if isinstance(value, list) else [value]:
            words += ["-n" if key == "n" else f"--{key}", str(each)]
    return shlex.join(words)


def _as_python(options: dict[str, Any], functions: set[str]) -> str:
    def code(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(code, value))}]"
        return str(value) if value in functions else repr(value)

    return ", ".join(f"{key}={code(value)}" for key, value in options.items())


def _example(played: Played, row: int, story: str) -> dict[str, Any]:
    index, hand = (int(played.sample[key][row]) for key in ("index", "hand_number"))
    where = {"index": index, "hand": None if played.job.unit == "hand" else hand}
    return {**where, "story": story, "command": command(played.job, "replay", where)}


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
