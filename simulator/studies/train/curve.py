"""The learning curve: the expert as it stands, against fixed opponents, on deals it never sees."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from simulator.learning.experts import Origin, origins, playing
from simulator.learning.training import Training, TrainingSpec
from simulator.learning.weights import Expert
from simulator.players.player import Player
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.executor import silence
from simulator.running.tally import Tally
from simulator.stats.intervals import Estimate, rate
from simulator.studies.matchup.section import Played, Section, hands_in, play_all, whole
from simulator.studies.setting import Setting
from simulator.studies.wording import against_par, as_row, counted, listed, plural, points

NAMES = ("strength", "learning")
OPPONENTS = {"treason": ("steady", "whist", "random"), "troika": ("steady", "random")}
DEALS = {"hand": 40_000, "match": 10_000}  # At the end. Along the way, a fifth as many.
POINTS, SPACING = 6, 3  # Each point has had this many times the training of the one before.


class Examiner:
    def __init__(self, setting: Setting, course: TrainingSpec) -> None:
        deals = min(DEALS[setting.unit], course.hands // 100)
        self.setting = replace(
            setting, deals=deals, executor=setting.executor._replace(report=silence)
        )
        self.course, self.hands = course, 0
        self.rows: list[Row] = []
        self._due = [course.hands // SPACING**n for n in range(POINTS)]
        usual = setting.players(OPPONENTS[setting.game.name])
        self._opponents = [course.against] if course.against else usual

    def as_player(self, expert: Expert) -> Player:
        return playing(expert, self.setting.game, self.setting.options)

    def record(self, expert: Expert) -> dict[str, Any]:
        """Which experts played, for the settings."""
        own = Origin.of(expert, "trained", None, self.setting.test(expert))
        return {"experts": [each._asdict() for each in (own, *origins(self._opponents))]}

    def play(
        self,
        pairs: Sequence[tuple[Player, Player]],
        tallies: Callable[[int], tuple[Tally, ...]] = lambda _: (),
        share: int = 1,
    ) -> list[Played]:
        setting = replace(self.setting, deals=max(self.setting.deals // share, 10))
        jobs = [setting.job(one, [rest], tallies) for one, rest in pairs]
        played = whole(play_all(jobs, setting.executor))
        self.hands += hands_in(played)
        return played

    def consider(self, training: Training) -> None:
        if training.hands < self._due[-1]:
            return
        self._due = [hands for hands in self._due if hands > training.hands]
        learner = self.as_player(training.expert)
        pairs = [(learner, each) for each in self._opponents]
        results = self.play(pairs, share=5 if self._due else 1)
        for opponent, played in zip(self._opponents, results, strict=True):
            share = as_row("win_share", rate(played.outcomes("contests")[0,].share))
            self.rows.append({"hands": training.hands, "against": opponent.name} | share)

    def sections(self) -> list[Section]:
        par, last = self.setting.par, self.rows[-len(self._opponents) :]
        shares = listed(f"{row['win_share']:.1%} against {row['against']}" for row in last)
        trained = f"After {counted(last[0]['hands'], 'hand')} it has a win share of"
        findings = [f"{trained} {shares}, where par is {par:.1%}."]
        if rival := self.course.against:
            gap = _estimate(last[0]).minus(par)
            lesson = (
                f"{rival.name} can be exploited by at least {points(gap.low)}."
                if gap.low > 0
                else f"This training found no way to exploit {rival.name}, though a better one may."
            )
            findings = [f"{trained} {shares}, {against_par(gap)}. {lesson}"]
        lines = [
            Series(
                f"against {opponent.name}",
                number,
                [Point(x["hands"], *_estimate(x)) for x in self.rows[number :: len(last)]],
            )
            for number, opponent in enumerate(self._opponents)
        ]
        chart = Chart(
            "learning",
            f"{trained} {last[0]['win_share']:.0%} against {last[0]['against']}",
            "The expert's win share as it learned, on deals that it never trained on, with 95% "
            "intervals. It settles as its budget runs out, so a flat end does not show that more "
            "would not help.",
            f"Win share (% of {plural(self.setting.unit)})",
            lines,
            "Hands of training",
            par,
            logarithmic=True,
        )
        columns = [
            Column("hands", "Hands of training", "count"),
            Column("against", "Against"),
            Column("win_share", "Win share", "percent"),
        ]
        title = f"Win share on fresh deals (par {par:.1%}; 95% intervals)"
        return [
            Section(Table("strength", title, columns, last, headline=True), [], findings),
            Section(Table("learning", "Win share as it learned", columns, self.rows), [chart]),
        ]


def _estimate(row: Row) -> Estimate:
    return Estimate(row["win_share"], row["win_share_low"], row["win_share_high"])
