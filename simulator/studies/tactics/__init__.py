"""Does a tactic work? The same deals, with it forced, forbidden and left to the base player."""

from typing import Unpack

from simulator.files import Place
from simulator.games.registry import game_named
from simulator.players.parameters import DEFAULT
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies.core import outcomes
from simulator.studies.core.profile import needed
from simulator.studies.core.runner import Runner
from simulator.studies.core.setting import Count, Keywords, Strategies, read
from simulator.studies.core.study import Progress, Study, conduct, size_in_words
from simulator.studies.core.wording import listed
from simulator.studies.effects import by_bucket
from simulator.studies.tactics import advice, by_axis, maps, overall
from simulator.studies.tactics.design import design_for

GLOSSARY = {
    "Base": "The player who is given the tactic, and makes every choice that it leaves open.",
    "Always, never, free": "The tactic is forced on the base, forbidden to it, or left to its "
    "judgement. A good player may lose by either rule, so 'always v never' says which is "
    "the better rule of thumb.",
    "Field": "The opponents. 'Its like' play as the base does.",
}


def tactics(
    game: str = "treason",
    strategy: Strategies = (),
    against: Strategies = (),
    n: Count = 50_000,
    *,
    base: Strategies = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Keywords],
) -> Result:
    """Measure what tactics are worth, as `simulate tactics` does. For most keywords, see `run`.

    `strategy` is one tactic or several: by default the Kirby and the Retter. Each is tried on every
    `base`, and against every field in `against`.
    """
    given = {"game": game, "strategy": strategy, "against": against, "n": n, "base": base}
    return conduct(plan, jobs, scheduler, out, progress, **given, **settings)


def plan(
    executor: Executor,
    game: str,
    strategy: Strategies,
    against: Strategies,
    n: Count,
    base: Strategies,
    **more: Unpack[Keywords],
) -> Study:
    needed(game_named(game), lambda profile: profile.buckets)
    setting = read(executor, game, n, **more)
    design = design_for(setting, strategy, base, against)
    own, trials, sweeps = setting.profile.tactics, design.trials(), design.sweeps()
    extras = [report for arrange in own.extras if (report := arrange(design))]
    buckets = trials[0].left.buckets
    names = {key: [each.name for each in some] for key, some in design.named.items()}
    players = [each for some in design.named.values() for each in some]
    if design.tactics[0].base_name != DEFAULT:  # Its own SPEC names the base.
        names["base"] = []

    def perform(runner: Runner) -> None:
        design.arms.take(played := runner.play_main(design.arms.jobs))
        runner.setup["Played"] = size_in_words(played, "line-up")
        runner.terms["ordinary opponents"] = "they play as the player being advised usually does."
        runner.sections = [
            advice.section(design, trials),
            maps.section(design, trials),
            overall.in_all(design, trials),
            *(section for report in extras for section in report(runner)),
            *(overall.by_parameter(design, each) for each in sweeps if each.cases),
            overall.by_players(trials),
            *(by_axis.section(design, trials, axis) for axis in buckets.live_axes),
        ]

    return Study(
        setting,
        f"{setting.game.name.capitalize()} tactics: {listed(names['strategy'])}",
        "-".join(names["strategy"]),
        setting.record("tactics", players, **names),
        setting.command("tactics", players, **names, n=setting.deals),
        (
            *advice.NAMES,
            *overall.NAMES,
            *maps.NAMES,
            *own.names,
            *(f"by_{x.key}" for x in buckets.live_axes),
        ),
        perform,
        {**GLOSSARY, **by_bucket.GLOSSARY, **own.glossary, **buckets.glossary, **outcomes.GLOSSARY},
        vetted=[*design.bases, *design.against],
    )
