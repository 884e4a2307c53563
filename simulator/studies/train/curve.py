"""The learning curve: the expert as it stands, against fixed opponents, on deals it never sees."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from simulator.learning.experts import Origin, origins, playing
from simulator.learning.training import Training, TrainingSpec
from simulator.learning.weights import Expert
from simulator.players.player import Player
from simulator.reports import Chart, Column, Point, Row, Series, Table
from simulator.running.executor import silence
from simulator.running.tally import Tally
from simulator.stats.intervals import Estimate, rate
from simulator.studies.core.runner import Played, Runner, Section
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import as_row, counted, plural, points

NAMES = ("strength", "learning")
HANDS, LONGER_CONTESTS = 40_000, 10_000  # The last point plays so many, and the others a fifth.
POINTS, SPACING = 6, 3  # Each point has had this many times the training of the one before.


class Evaluator:
    """This plays an expert at points along its training, and keeps the results."""

    def __init__(self, runner: Runner, setting: Setting, spec: TrainingSpec) -> None:
        deals = min(HANDS if setting.unit == "hand" else LONGER_CONTESTS, spec.hands // 100)
        self.setting = replace(
            setting, deals=deals, executor=setting.executor._replace(report=silence)
        )
        self.runner, self.spec = runner, spec
        self.rows: list[Row] = []
        self._due = [spec.hands // SPACING**n for n in range(POINTS)]
        usual = setting.players(setting.profile.opponents)
        self._opponents = [spec.against] if spec.against else usual

    def as_player(self, expert: Expert) -> Player:
        return playing(expert, self.setting.game, self.setting.options)

    def note_experts(self, expert: Expert) -> None:
        own = Origin.of(expert, "trained", None, self.setting.test(expert))
        self.runner.experts = [each._asdict() for each in (own, *origins(self._opponents))]

    def play(
        self,
        pairs: Sequence[tuple[Player, Player]],
        tallies: Callable[[int], tuple[Tally, ...]] = lambda _: (),
        share: int = 1,
    ) -> list[Played]:
        setting = replace(self.setting, deals=max(self.setting.deals // share, 10))
        jobs = [setting.job(one, [rest], tallies) for one, rest in pairs]
        return self.runner.play(jobs, setting.executor)

    def consider(self, training: Training) -> None:
        """Add a point to the curve, if the training has got as far as the next that is due."""
        if training.hands < self._due[-1]:
            return
        self._due = [hands for hands in self._due if hands > training.hands]
        learner = self.as_player(training.expert)
        pairs = [(learner, each) for each in self._opponents]
        results = self.play(pairs, share=5 if self._due else 1)
        for opponent, played in zip(self._opponents, results, strict=True):
            share = as_row("win_share", rate(played.win_share))
            self.rows.append({"hands": training.hands, "against": opponent.name} | share)

    def sections(self, name: str) -> list[Section]:
        """Report on the expert, which users can play under this name."""
        par, last = self.setting.par, self.rows[-len(self._opponents) :]
        rival, gap = last[0]["against"], _estimate(last[0]).minus(par)
        outcome = "beats" if gap.low > 0 else "loses to" if gap.high < 0 else "is about level with"
        title = (
            f"After {counted(last[0]['hands'], 'hand')} of training, the expert {outcome} {rival}"
        )
        share = f"Its win share is {last[0]['win_share']:.1%}, where an equal share is {par:.1%}"
        if self.spec.against:
            share += (
                f", so {rival} can be exploited by at least {points(gap.low)}"
                if gap.low > 0
                else f", though better training may find a way to exploit {rival}"
            )
        findings = [f"{title}.", f"{share}.", f"To play it, use --strategy {name}"]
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
            title,
            "Its win share on fresh deals. It settles as its training ends, so a flat line does "
            "not show that more would not help.",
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
        strength = Table("strength", "Its win share on fresh deals", columns[1:], last, True)
        return [
            Section(strength, [chart], findings),
            Section(Table("learning", "Win share as it learned", columns, self.rows)),
        ]


def _estimate(row: Row) -> Estimate:
    return Estimate(row["win_share"], row["win_share_low"], row["win_share_high"])
