"""Trains the players, plays each variant, and puts the report together."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from simulator.learning import experts, store
from simulator.learning.weights import Expert
from simulator.players.player import Player
from simulator.reports import Content
from simulator.studies.balance import aims as aiming
from simulator.studies.balance import casts as casting
from simulator.studies.balance import details, playing, variants, verdicts
from simulator.studies.balance.casts import Cast
from simulator.studies.balance.figures import figures_for, usual_longest
from simulator.studies.balance.outcome import Outcome, measure
from simulator.studies.matchup import winning
from simulator.studies.matchup.section import assemble, hands_in
from simulator.studies.setting import Setting
from simulator.studies.wording import counted, listed

logger = logging.getLogger(__name__)


@dataclass
class Balancing:
    setting: Setting
    grid: variants.Plan
    casts: list[list[Cast]]  # By variant.
    aims: list[aiming.Aim]
    hands: int = 0

    def perform(self, record: dict[str, Any], command: str) -> Content:
        trained, outcome, shortfall = self._train(), Outcome(), ""
        try:
            for variant, casts in zip(self.grid.variants, self.casts, strict=True):
                self._play(variant, casts, trained, outcome)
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
            settings=record,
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
            return iter(store.obtain(courses, self.setting.crew))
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
        number, crew = len(outcome.variants) + 1, self.setting.crew
        task = f"Variant {number} of {len(self.casts)}"
        watched = crew._replace(report=lambda _, done, total: crew.report(task, done, total))
        setting = replace(self.setting, options=variant.options, crew=watched)

        def players(cast: Cast) -> list[Player]:
            if cast.fixed:
                return [cast.fixed]
            return [
                experts.playing(next(trained), setting.game, variant.options) for _ in cast.courses
            ]

        by_cast = [players(cast) for cast in casts]
        runs = iter(playing.play(setting, [each for own in by_cast for each in own]))
        grouped = [[next(runs) for _ in own] for own in by_cast]
        longest = usual_longest(grouped[0][0])
        outcome.figures = outcome.figures or figures_for(setting.game.name, setting.unit, longest)
        measured = {
            x.name: measure(x, own, outcome.figures) for x, own in zip(casts, grouped, strict=True)
        }
        self.hands += hands_in([x for own in grouped for each in own for x in each.values()])
        outcome.measured.append(measured)
        outcome.variants.append(variant)

    def _size(self) -> str:
        each = counted(self.setting.deals, self.setting.unit)
        return f"{each} for each variant and player, {counted(self.hands, 'hand')} in all"
