"""Plays a search's survey and trials, on deals and with experts that its finalists never meet."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import batched

from simulator.learning import experts, store
from simulator.learning.compatibility import nearest_shipped
from simulator.learning.training import FEWEST_HANDS, TrainingSpec
from simulator.players.player import Player
from simulator.running.executor import silence
from simulator.studies.balance import groups, playing
from simulator.studies.balance.aims import Aim
from simulator.studies.balance.figures import figures_for, usual_longest
from simulator.studies.balance.groups import PlayerGroup, nth_seed
from simulator.studies.balance.playing import Runs, reporting_as
from simulator.studies.balance.rule_search import selection
from simulator.studies.balance.rule_search.selection import Goal, Readings, Selection
from simulator.studies.balance.rule_search.space import Space, cheap_player
from simulator.studies.balance.rule_search.stored_play import play_stored
from simulator.studies.core.figure import Figure
from simulator.studies.core.runner import Runner
from simulator.studies.core.setting import Setting
from simulator.studies.core.wording import counted, listed

# A trial has this part of a finalist's deals, and this part of one expert's budget.
TRIAL_DEALS, TRIAL_BUDGET = 1 / 2, 1 / 10
# The survey has as many deals in all as so many finalists, but only this part for any one variant.
SURVEY_WORTH, MOST_SURVEY_DEALS = 10, 1 / 16
FEWEST_DEALS, BATCHES, PLAYED_TOGETHER = 100, 32, 32
# Each variant has deals of its own at each stage, so that their luck averages out in the models.
# The seeds are numbered from these, far from those of the finalists and their experts.
SURVEY_SEEDS, TRIAL_SEEDS = 1_000_000, 2_000_000

# Rules can be fair merely because nothing happens, as when nearly every hand is passed out.
PLAYABLE = Aim("long_tail", True, 0.75, "long_tail under 75%")

logger = logging.getLogger(__name__)


@dataclass
class Stage:
    """The survey or the trials: it measures the aims' figures, with one player for each variant."""

    name: str
    runner: Runner
    setting: Setting  # It has the stage's number of deals.
    space: Space
    aims: list[Aim]
    first_seed: int
    planned: int
    players: Callable[[list[int]], list[Player]]
    done: int = 0
    figures: list[Figure[Runs]] = field(default_factory=list)

    def __call__(self, numbers: list[int]) -> list[Readings]:
        return [
            each
            for some in batched(numbers, PLAYED_TOGETHER, strict=False)
            for each in self._measure([*some])
        ]

    def _measure(self, numbers: list[int]) -> list[Readings]:
        setting = self.setting
        wanted = {job for each in self._figures(0) for job in each.jobs}
        jobs = []
        for number, own in zip(numbers, self.players(numbers), strict=True):
            seed = nth_seed(setting.seed, self.first_seed + number)
            under = replace(setting, options=self.space.variants[number].options, seed=seed)
            made = playing.jobs_of(under, own, wanted)
            jobs.append({name: replace(job, batches=BATCHES) for name, job in made.items()})
        every = playing.play(jobs, setting.executor._replace(report=silence), play_stored)
        self.runner.count([played for runs in every for played in runs.values()])
        self.figures = self.figures or self._figures(usual_longest(every[0]))
        self.done += len(numbers)
        setting.executor.report(self.name, self.done, self.planned)
        return [{each.key: each.read(runs) for each in self.figures} for runs in every]

    def _figures(self, longest: int) -> list[Figure[Runs]]:
        every = figures_for(self.setting.game, self.setting.unit, longest)
        return [each for each in every if each.key in {aim.key for aim in self.aims}]


def screen(
    runner: Runner, setting: Setting, space: Space, goals: list[Goal], own: list[PlayerGroup]
) -> Selection:
    """Pick the finalists, who will be played by groups like the baseline's `own`."""
    game, cheap = setting.game, cheap_player(setting.game, own[0])
    guards = _guards(setting, goals) if space.is_usual else []
    aims = [each.aim for each in (*goals, *guards)]
    budget = max(round(own[0].specs[0].hands * TRIAL_BUDGET), FEWEST_HANDS) if own[0].specs else 0
    start, trained = nearest_shipped(game.name, setting.options), set[object]()

    def trial_players(numbers: list[int]) -> list[Player]:
        if not budget:
            return [cheap] * len(numbers)
        seed, rules = nth_seed(setting.seed, TRIAL_SEEDS), [space.variants[n][1] for n in numbers]
        specs = [TrainingSpec(game.name, each, budget, seed, None, start) for each in rules]
        trained.update(map(store.place_of, specs))
        found = store.obtain(specs, reporting_as("Training for trials", setting.executor))
        return [experts.playing(x, game, each) for x, each in zip(found, rules, strict=True)]

    def sized(part: float) -> Setting:
        return replace(setting, deals=max(round(setting.deals * part), FEWEST_DEALS))

    surveyed = selection.survey_size(space)
    tried = min(1 + selection.ROUNDS * selection.round_size(space), len(space.variants))
    few, more = sized(min(SURVEY_WORTH / surveyed, MOST_SURVEY_DEALS)), sized(TRIAL_DEALS)
    survey = Stage(
        "Survey", runner, few, space, aims, SURVEY_SEEDS, surveyed, lambda x: [cheap] * len(x)
    )
    trials = Stage("Trials", runner, more, space, aims, TRIAL_SEEDS, tried, trial_players)
    _announce(setting, space, own, tried)
    try:
        found = selection.select(space, [*goals, *guards], survey, trials, setting.seed)
    except KeyboardInterrupt:
        logger.warning("What the search has finished is kept. The same command goes on from there.")
        raise

    players = f"an expert trained for it on {budget:,} hands" if budget else cheap.name
    runner.setup["Search"] = (
        f"{counted(len(space.variants), 'combination')} of {listed(space.keys)}. {cheap.name} "
        f"played {surveyed:,} of them, for {counted(few.deals, setting.unit)} each. Then {tried} "
        f"had a trial of {counted(more.deals, setting.unit)}, each with {players}. The finalists "
        "were played afresh, as below, and only that play gives their figures."
    )
    if guards:
        runner.setup["Search"] += " It passed over rules that make most games far longer."
    runner.settings["search"] = {
        "options": space.keys,
        "combinations": len(space.variants),
        "surveyed": surveyed,
        "trials": tried,
        "training_hands": budget * len(trained),
    }
    return found._replace(levels=found.levels[: len(goals)])


def _guards(setting: Setting, goals: list[Goal]) -> list[Goal]:
    """Keep the game to a playable length, unless the designer has an aim of their own for that."""
    if any(each.aim.key in ("length", PLAYABLE.key) for each in goals):
        return []
    figures = figures_for(setting.game, setting.unit, 0)
    return [Goal(PLAYABLE, each) for each in figures if each.key == PLAYABLE.key]


def _announce(setting: Setting, space: Space, own: list[PlayerGroup], trials: int) -> None:
    specs = [spec for group in own for spec in group.specs]
    one_variant = groups.training_seconds(specs, setting) + groups.playing_seconds(
        space.variants[:1], [own], setting
    )
    seconds = one_variant * (1 + len(selection.PREFERENCES) + trials * TRIAL_BUDGET) + 15
    wait = groups.wait_in_words(seconds)
    logger.warning("Searching %s sets of rules: %s in all.", f"{len(space.variants):,}", wait)
