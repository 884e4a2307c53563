"""Puts the sections about one line-up together."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from simulator.reports import Content
from simulator.running.job import Job
from simulator.studies import commands
from simulator.studies.matchup import among_experts
from simulator.studies.matchup.section import Design, Extra, Played, assemble, hands_in
from simulator.studies.setting import Setting, experts_record
from simulator.studies.vetting import vetted
from simulator.studies.wording import counted, listed


def record(setting: Setting, study: str, job: Job) -> dict[str, Any]:
    studied, *others = _names(job)
    players = zip(job.lineup.names, job.lineup.players, strict=True)
    told_apart = [replace(each, name=name) for name, each in players]
    return setting.record(study, told_apart, strategy=studied, against=others)


def conclude(design: Design, setting: Setting, played: Played, extra: Extra) -> Content:
    job, hands = played.job, int(played.hands.sum())
    shortfall, experts = setting.shortfall(played.deals) or extra.shortfall, None
    if "seats" in design.names and played.names != ["expert"]:
        contests = played.deals * len(job.lineup.seatings)
        try:
            experts = among_experts.play(replace(setting, deals=played.deals), contests, hands)
        except KeyboardInterrupt:
            shortfall = shortfall or "Interrupted before the experts had played."
    size = f"{counted(played.deals, setting.contest)} in "
    size += f"{counted(len(job.lineup.seatings), 'seating')}, {counted(hands, 'hand')} in all"
    size += f"; and {extra.hands:,} {extra.purpose}" if extra.hands else ""
    size += f"; and {hands_in([experts]):,} among experts" if experts else ""
    sections = design.sections(replace(played, control=extra.control, experts=experts))
    settings = record(setting, design.study, job)
    settings |= experts_record([*job.sides, *(experts.job.sides if experts else ())])
    return assemble(
        _title(design, job),
        vetted([*sections, *extra.sections], [job], job.sides, about_players=["strategies"]),
        shortfall,
        setup={"Played": size, **setting.in_words(job.lineup.names[0])},
        settings=settings,
        hands=hands + extra.hands,
        remarks=extra.remarks,
        glossary=design.glossary | extra.glossary,
        examples=[_example(setting, played, *telling) for telling in design.telling(played)],
        command=command(setting, job, design.study, {"n": job.deals}),
    )


def command(setting: Setting, job: Job, study: str, more: Mapping[str, object]) -> str:
    studied, *others = _names(job)
    players = {"strategy": studied, "against": others if len(set(others)) > 1 else others[:1]}
    return commands.command(study, {**setting.as_options(), **players, **more}, job.lineup.players)


def _example(setting: Setting, played: Played, row: int, story: str) -> dict[str, Any]:
    index, hand = (int(played.sample[key][row]) for key in ("index", "hand_number"))
    where = {"index": index, "hand": None if played.job.unit == "hand" else hand}
    return {**where, "story": story, "command": command(setting, played.job, "replay", where)}


def _names(job: Job) -> list[str]:
    return [each.name for each in job.sides]


def _title(design: Design, job: Job) -> str:
    studied, *others = job.lineup.names
    seats = job.lineup.seatings[0][: job.options.sides].count(0)
    field = f"against {listed(others)}" if others else "in every seat"
    several = f" ({seats} seats)" if others and seats > 1 else ""
    study = "" if design.study == "run" else f" {design.study}"
    return f"{job.game.name.capitalize()}{study}: {studied}{several} {field}"
