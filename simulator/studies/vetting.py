"""Keeps a study from giving a verdict on the game when its players are unfit to give one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from simulator.learning.experts import origins
from simulator.players.player import Player
from simulator.reports import AnyChart, Panels
from simulator.running.job import Job
from simulator.studies.blindness import unread
from simulator.studies.matchup.section import Section
from simulator.studies.wording import listed, some_of

NO_VERDICT = "no verdict"


def never_read(names: list[str], keys: Iterable[str]) -> str:
    return f"{some_of(names)} never read{'s' * (len(names) == 1)} {listed(keys, 'or')}"


def too_little_trained(rival: str, hands: int) -> str:
    return (
        f"an expert trained on {hands:,} hands has not shown that it is a match for {rival}. "
        "Train it for longer"
    )


def vetted(
    sections: list[Section],
    jobs: Sequence[Job],
    players: Iterable[Player],
    about_players: Collection[str],
) -> list[Section]:
    """The sections, less any verdict that the players are unfit to give.

    Those with a table in `about_players` only say who beats whom, which holds for any players.
    """
    game, options, players = jobs[0].game, jobs[0].options, list(players)
    blind = {x.name: keys for x in players if (keys := unread(x, game, options))}
    seated = (each for job in jobs for each in job.lineup.players)
    for origin in origins(seated):
        if origin.fails_against:
            reason = too_little_trained(origin.fails_against, origin.hands)
            return without_verdicts(sections, reason, about_players)
    if names := [name for name, keys in blind.items() if "trick_rule" in keys]:
        remedy = "Use expert, or a strategy that reads view.rules.has_trick_rule"
        reason = f"{never_read(names, ['trick_rule'])}. {remedy}"
        return without_verdicts(sections, reason, about_players)
    notes = [never_read([name], own) for name, own in blind.items()]
    note = f"This shows how these players fare, and not what the rules do: {'; '.join(notes)}."
    return _with_findings(sections, [note]) if notes else sections


def without_verdicts(
    sections: list[Section], reason: str, about_players: Collection[str] = ()
) -> list[Section]:
    kept = [x if x.table.name in about_players else _withheld(x) for x in sections]
    return _with_findings(kept, [f"There is no verdict on the game or how to play it: {reason}."])


def _with_findings(sections: list[Section], notes: list[str]) -> list[Section]:
    """They follow the first finding, which is the study's answer."""
    first = [replace(x, findings=[*x.findings[:1], *notes, *x.findings[1:]]) for x in sections[:1]]
    return first + sections[1:]


def _withheld(section: Section) -> Section:
    """Its figures, without the findings, titles and words that draw a conclusion from them."""
    title = f"{section.table.title}: {NO_VERDICT}"

    def plain(chart: AnyChart) -> AnyChart:
        if isinstance(chart, Panels):
            panels = [replace(x, title=x.title.partition(": ")[0]) for x in chart.panels]
            return replace(chart, title=title, panels=panels)
        return replace(chart, title=title)

    rows = [
        row | {"verdict": NO_VERDICT} if "verdict" in row else row for row in section.table.rows
    ]
    return Section(replace(section.table, title=title, rows=rows), [*map(plain, section.charts)])
