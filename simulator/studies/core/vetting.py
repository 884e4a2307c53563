"""Keeps a study from giving a verdict on the game when its players are unfit to give one."""

from collections.abc import Iterable
from dataclasses import replace

from simulator.players.player import Player
from simulator.reports import AnyChart, Panels, Row
from simulator.studies.core.blindness import OWN_SCORING, unread
from simulator.studies.core.runner import Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import listed, some_of

NO_VERDICT = "no verdict"


def never_read(names: list[str], keys: Iterable[str]) -> str:
    return f"{some_of(names)} never read{'s' * (len(names) == 1)} {listed(keys, 'or')}"


def too_little_trained(rival: str, hands: int) -> str:
    return (
        f"an expert trained on {hands:,} hands has not shown that it is a match for {rival}. "
        "Train it for longer"
    )


def vet(
    sections: list[Section], setting: Setting, players: Iterable[Player], experts: list[Row]
) -> list[Section]:
    """Withhold any verdict that these players, or the experts that played, are unfit to give."""
    for origin in (each for each in experts if each["fails_against"]):
        reason = too_little_trained(origin["fails_against"], origin["hands"])
        return without_verdicts(sections, reason)
    blind = {x.name: keys for x in players if (keys := unread(x, setting.game, setting.options))}
    for key in OWN_SCORING:
        if names := [name for name, keys in blind.items() if key in keys]:
            remedy = f"Use expert, or a strategy that reads view.rules.has_{key}"
            return without_verdicts(sections, f"{never_read(names, [key])}. {remedy}")
    notes = [never_read([name], own) for name, own in blind.items()]
    note = f"This shows how these players fare, and not what the rules do: {'; '.join(notes)}."
    return _with_findings(sections, [note]) if notes else sections


def without_verdicts(sections: list[Section], reason: str) -> list[Section]:
    kept = [each if each.is_about_players else _withheld(each) for each in sections]
    return _with_findings(kept, [f"There is no verdict on the game or how to play it: {reason}."])


def _with_findings(sections: list[Section], notes: list[str]) -> list[Section]:
    """Put the notes after the first finding, which is the study's answer."""
    first = [replace(x, findings=[*x.findings[:1], *notes, *x.findings[1:]]) for x in sections[:1]]
    return first + sections[1:]


def _withheld(section: Section) -> Section:
    """Keep a section's figures, but no finding, title or word that draws a conclusion from them."""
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
