"""Keeps a study from giving a verdict on the game when its players are unfit to give one."""

from collections.abc import Iterable
from dataclasses import replace

from simulator.players.player import Player
from simulator.reports import AnyChart, Panels
from simulator.studies.core.blindness import OWN_SCORING, unread
from simulator.studies.core.runner import Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.vocabulary import rule_in_words
from simulator.studies.core.wording import listed, some_of

NO_VERDICT = "no verdict"


def never_read(names: list[str], keys: Iterable[str]) -> str:
    return f"{some_of(names)} never read{'s' * (len(names) == 1)} {listed(keys, 'or')}"


def too_little_trained(rival: str, hands: int) -> str:
    return (
        f"an expert trained on {hands:,} hands has not shown that it is a match for {rival}. "
        "Train it for longer"
    )


def vet(runner: Runner, setting: Setting, players: Iterable[Player]) -> None:
    """Withhold any verdict that these players, or the experts that played, are unfit to give."""
    blind = {x.name: keys for x in players if (keys := unread(x, setting.game, setting.options))}
    unheeded = [key for key in OWN_SCORING if any(key in keys for keys in blind.values())]
    if weak := [each for each in runner.experts if each["fails_against"]]:
        withhold(runner, too_little_trained(weak[0]["fails_against"], weak[0]["hands"]))
    elif unheeded:
        names = [name for name, keys in blind.items() if unheeded[0] in keys]
        remedy = f"Use expert, or a strategy that reads view.rules.has_{unheeded[0]}"
        withhold(runner, f"{never_read(names, unheeded[:1])}. {remedy}")
    elif blind:
        changed = dict.fromkeys(key for own in blind.values() for key in own)
        rules = {key: rule_in_words(setting.game, setting.options, key) for key in changed}
        notes = "; ".join(
            f"{some_of([name for name in blind if key in blind[name]])} cannot tell that {rule}"
            for key, rule in rules.items()
        )
        runner.cautions.append(
            f"This shows how these players fare, not what the rules do: {notes}."
        )


def withhold(runner: Runner, reason: str) -> None:
    runner.sections = [x if x.is_about_players else _withheld(x) for x in runner.sections]
    runner.cautions.append(f"There is no verdict on the game or how to play it: {reason}.")


def _withheld(section: Section) -> Section:
    """Keep a section's figures, but no finding, title or word that draws a conclusion from them."""
    title = f"{section.table.title}: {NO_VERDICT}"

    def plain(chart: AnyChart) -> AnyChart:
        if isinstance(chart, Panels):
            panels = [replace(x, title=x.title.partition(": ")[0]) for x in chart.panels]
            return replace(chart, title=title, panels=panels)
        return replace(chart, title=title)

    rows = [
        row | {key: NO_VERDICT for key in row if key.startswith("verdict")}
        for row in section.table.rows
    ]
    charts, unshown = ([*map(plain, each)] for each in (section.charts, section.unshown_charts))
    table = replace(section.table, title=title, rows=rows)
    return Section(table, charts, (), section.question, unshown)
