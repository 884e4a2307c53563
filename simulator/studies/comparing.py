"""A study that plays many line-ups side by side, and compares them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from simulator.players.player import Player
from simulator.reports import Content
from simulator.running.job import Job
from simulator.studies import commands
from simulator.studies.matchup import winning
from simulator.studies.matchup.section import Played, Section, assemble, hands_in, play_all
from simulator.studies.setting import Setting, experts_record, folder_name
from simulator.studies.study import Study
from simulator.studies.vetting import vetted
from simulator.studies.wording import counted

ABOUT_PLAYERS = ("strategies", "ranking", "head_to_head", "circles", "line_ups")


@dataclass(frozen=True)
class Comparing:
    study: str
    title: str
    setting: Setting
    players: Sequence[Player]
    named: dict[str, Any]  # The options that name those players.
    jobs: Sequence[Job]
    each_job: str  # A noun.
    sections: Callable[[list[Played]], list[Section]]
    glossary: dict[str, str]
    at_table: Sequence[Player] = ()  # Those who play whole hands, if not all the `players` do.

    def as_study(self, subject: str, contents: Sequence[str]) -> Study:
        return Study(folder_name(self._record, subject), contents, self._perform)

    @property
    def _record(self) -> dict[str, Any]:
        return self.setting.record(self.study, self.players, **self.named)

    def _perform(self) -> Content:
        setting = self.setting
        played = play_all(self.jobs, setting.executor)
        deals, hands = played[0].deals, hands_in(played)
        size = (
            f"{counted(deals, setting.contest)} for each of {counted(len(played), self.each_job)}"
        )
        options = setting.as_options() | self.named | {"n": setting.deals}
        return assemble(
            self.title,
            vetted(self.sections(played), self.jobs, self.at_table or self.players, ABOUT_PLAYERS),
            setting.shortfall(deals),
            self.glossary | winning.GLOSSARY,
            setup={"Played": f"{size}, {counted(hands, 'hand')} in all", **setting.in_words()},
            settings=self._record | experts_record(x for job in self.jobs for x in job.sides),
            hands=hands,
            command=commands.command(self.study, options, self.players),
        )
