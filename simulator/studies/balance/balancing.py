"""Trains the players, plays each variant, and puts the report together."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from simulator.learning import experts, store
from simulator.learning.experts import Origin
from simulator.learning.weights import Expert
from simulator.players.player import Player
from simulator.reports import Content
from simulator.studies.balance import aims as aiming
from simulator.studies.balance import casts as casting
from simulator.studies.balance import details, playing, variants, verdicts
from simulator.studies.balance.casts import Cast
from simulator.studies.balance.figures import figures_for, usual_longest
from simulator.studies.balance.outcome import Outcome, measure
from simulator.studies.blindness import unread
from simulator.studies.competence import RIVALS
from simulator.studies.matchup import among_experts, winning
from simulator.studies.matchup.section import assemble, hands_in
from simulator.studies.setting import Setting, experts_record
from simulator.studies.vetting import never_read, too_little_trained
from simulator.studies.wording import counted, listed

logger = logging.getLogger(__name__)


@dataclass
class Balancing:
    setting: Setting
    grid: variants.Plan
    casts: list[list[Cast]]  # By variant.
    aims: list[aiming.Aim]
    hands: int = 0
    experts: list[dict[str, Any]] = field(default_factory=list)  # Those who have played.

    def perform(self, record: dict[str, Any], command: str) -> Content:
        trained, outcome, shortfall = self._train(), Outcome(self.setting.game), ""
        try:
            for variant, casts in zip(self.grid.variants, self.casts, strict=True):
                self._play(variant, casts, trained, outcome)
            if self.casts[0][0].fixed:
                self._add_experts(outcome)
        except KeyboardInterrupt:
            if not outcome.variants:
                raise
            shortfall = f"Interrupted after {len(outcome.variants)} of {len(self.casts)} variants."
        sections = [
            *verdicts.sections(outcome),
            *([aiming.section(self.aims, outcome)] if self.aims else []),
            *details.sections(outcome, self.grid.axes),
        ]
        subject = listed(self.grid.axes) if self.grid.axes else counted(len(self.casts), "variant")
        return assemble(
            f"{self.setting.game.name.capitalize()} balance: {subject}",
            sections,
            shortfall,
            winning.GLOSSARY | casting.GLOSSARY | {x.heading: x.meaning for x in outcome.figures},
            setup={
                "Players": casting.in_words(self.casts[0]),
                "Played": self._size(),
                **self.setting.in_words(),
            },
            settings=record | {"experts": self.experts},
            hands=self.hands,
            command=command,
            with_svg=True,
            charts_first=True,
        )

    def _train(self) -> Iterator[Expert]:
        courses = [course for own in self.casts for cast in own for course in cast.courses]
        untrained = store.untrained(courses)
        casting.announce(self.grid.variants, self.casts, untrained, self.setting)
        try:
            return iter(store.obtain(courses, self.setting.executor))
        except KeyboardInterrupt:
            kept = len(untrained) - len(store.untrained(courses))
            logger.warning("%d of %d experts were trained, and are kept.", kept, len(untrained))
            raise

    def _play(
        self,
        variant: variants.Variant,
        casts: list[Cast],
        trained: Iterator[Expert],
        outcome: Outcome,
    ) -> None:
        number, executor = len(outcome.variants) + 1, self.setting.executor
        task = f"Variant {number} of {len(self.casts)}"
        watched = executor._replace(
            report=lambda _, done, total: executor.report(task, done, total)
        )
        setting = replace(self.setting, options=variant.options, executor=watched)

        by_cast, flaws = zip(
            *(self._players(x, variant, setting, trained) for x in casts), strict=True
        )
        runs = iter(playing.play(setting, [each for own in by_cast for each in own]))
        grouped = [[next(runs) for _ in own] for own in by_cast]
        longest = usual_longest(grouped[0][0])
        outcome.figures = outcome.figures or figures_for(setting.game.name, setting.unit, longest)
        measured = {
            cast.name: measure(cast, own, outcome.figures, flaw)
            for cast, own, flaw in zip(casts, grouped, flaws, strict=True)
        }
        self.hands += hands_in([x for own in grouped for each in own for x in each.values()])
        outcome.measured.append(measured)
        outcome.variants.append(variant)

    def _players(
        self, cast: Cast, variant: variants.Variant, setting: Setting, trained: Iterator[Expert]
    ) -> tuple[list[Player], str]:
        """The cast's players, and why they can give no verdict on the variant, if they cannot."""
        if cast.fixed:
            keys = unread(cast.fixed, setting.game, setting.options)
            remedy = "Leave --strategy out, to use experts trained for each variant"
            return [cast.fixed], f"{never_read([cast.name], keys)}. {remedy}" if keys else ""
        own = [next(trained) for _ in cast.courses]
        origins = [Origin.of(each, "trained", None, setting.test(each)) for each in own]
        self.experts += [each._asdict() | {"variant": variant.label} for each in origins]
        failures = {each.fails_against for each in origins}
        flaws = (too_little_trained(x, cast.courses[0].hands) for x in RIVALS if x in failures)
        flaw = next((f"{each}, with a larger --budget" for each in flaws), "")
        return [experts.playing(each, setting.game, setting.options) for each in own], flaw

    def _add_experts(self, outcome: Outcome) -> None:
        single_hands, hands = replace(self.setting, unit="hand"), among_experts.HANDS
        if played := among_experts.play(single_hands, hands, hands):
            outcome.experts = played
            self.experts += experts_record(played.job.sides)["experts"]

    def _size(self) -> str:
        each = counted(self.setting.deals, self.setting.unit)
        return f"{each} for each variant and player, {counted(self.hands, 'hand')} in all"
