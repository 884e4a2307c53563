"""Which rules are better? Several sets side by side, under players trained for each."""

from collections.abc import Iterable
from typing import Any

from simulator.errors import BadInput, unknown
from simulator.files import Place
from simulator.games.house_rules import HouseRules
from simulator.learning.recipes import recipe_of
from simulator.learning.training import FEWEST_HANDS, MOST_HANDS
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.spelling import plain
from simulator.studies.balance import aims as aiming
from simulator.studies.balance import answer, details, ladder, ranking, variants
from simulator.studies.balance import groups as grouping
from simulator.studies.balance.figures import TERMS, figures_for
from simulator.studies.balance.groups import PlayerGroup
from simulator.studies.balance.measuring import measure_all
from simulator.studies.balance.results import Results
from simulator.studies.balance.variants import Vary
from simulator.studies.core import commands, inputs, outcomes
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.runner import Runner, Section
from simulator.studies.core.setting import Count, RuleChanges, Setting, Strategy, several
from simulator.studies.core.study import Progress, Study, conduct
from simulator.studies.core.wording import counted, listed, plural, some_of

FEWEST_DEALS = 100
STARTS = ("parents", "nothing")
NAMES = (*answer.NAMES, "ranking", "aims", "variants", "summary", "seats")


def balance(
    game: str | None = None,
    vary: Vary = (),
    *,
    study: Place | None = None,
    rules: HouseRules | Iterable[HouseRules] | None = None,
    rule: RuleChanges = None,
    aim: str | Iterable[str] = (),
    strategy: Strategy | None = None,
    n: Count | None = None,
    unit: str | None = None,
    thorough: bool = False,
    replicates: int | str | None = None,
    budget: Count | None = None,
    start: str | None = None,
    master: Count | None = None,
    seed: int | str = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Place | None = None,
    progress: Progress | None = None,
) -> Result:
    """Compare sets of rules with the first, as `simulate balance` does.

    `vary` gives each option's values, as in `{"penalty": ["all", "half"]}`. The other keywords are
    the command's options. See also `run`.
    """
    return conduct(plan, **locals())


def plan(executor: Executor, **given: Any) -> Study:
    grid = variants.plan(*(given[key] for key in ("game", "vary", "study", "rules", "rule")))
    game, baseline = grid.game, grid.variants[0].options
    n = balance_profile(game).deals if given["n"] is None else given["n"]
    deals = inputs.whole_number("n", n, FEWEST_DEALS, inputs.MOST_DEALS)
    setting = Setting(
        game, baseline, _unit(grid, given["unit"]), inputs.seed(given["seed"]), deals, executor
    )
    figures = figures_for(game, setting.unit, 0)
    written = *grid.aims, *several(given["aim"])
    aims = list(dict.fromkeys(aiming.read(each, figures) for each in written))
    groups = _groups(setting, grid, given)
    fixed = [group.fixed for group in groups[0] if group.fixed]
    specs = groups[0][0].specs
    record = setting.record(
        "balance",
        [*fixed, *(rule for x in grid.variants for rule in x.options.own_rules.values())],
        variants={x.label: x.options.model_dump(warnings=False) for x in grid.variants},
        players=[group.name for group in groups[0]],
        replicates=len(specs) or None,
        budget=specs[0].hands if specs else None,
        start=("parents" if specs[0].start else "nothing") if specs else None,
        master=groups[0][-1].deals or None,
        aims=[each.text for each in aims],
    )
    own = balance_profile(game).breakdowns

    def perform(runner: Runner) -> None:
        results = measure_all(runner, setting, grid.variants, groups)
        _report(runner, results, aims, grid.axes)
        runner.setup["Players"] = grouping.in_words(groups[0], setting.unit)
        size = f"{counted(deals, setting.unit)} for each variant and player"
        runner.setup["Played"] = f"{size}, {counted(runner.hands, 'hand')} in all"

    subject = listed(grid.axes) if grid.axes else counted(len(groups), "variant")
    return Study(
        setting,
        f"{game.name.capitalize()} balance: {subject}",
        "-".join(grid.axes),
        record,
        commands.command("balance", _as_options(setting, given), fixed),
        (*NAMES, *ladder.names(figures), *(x.key for x in figures), *(x.name for x in own)),
        perform,
        outcomes.GLOSSARY | grouping.GLOSSARY,
        varies_rules=True,
    )


def _report(runner: Runner, results: Results, aims: list[aiming.Aim], axes: details.Axes) -> None:
    places = ranking.rank(results, aims)
    runner.sections = [
        *answer.sections(results, aims, places),
        Section(ranking.ranking_table(results, places)),
        *([Section(ranking.aims_table(results, places))] if aims else []),
        *details.sections(results, places, axes),
        *(each.section(results) for each in balance_profile(results.game).breakdowns),
    ]
    runner.cautions += answer.unjudged(results)[not answer.can_compare(results) :][:2]
    runner.glossary |= {figure.heading: figure.meaning for figure in results.figures}
    runner.terms |= TERMS
    if any(each.limit is not None for each in aims):
        meaning = "the best, or nearly, of the variants that come nearest to your limits."
        runner.terms |= {each.quoted.strip('"'): meaning for each in aims if each.limit is None}
    packs = [each.options.pack._replace(turns_trumps=False) for each in results.variants]
    if unpaired := [
        f'"{x.label}"' for x, pack in zip(results.variants, packs, strict=True) if pack != packs[0]
    ]:
        runner.setup["Deals"] = (
            f"The deal itself differs in {some_of(unpaired)}, so less of the luck cancels there."
        )


def _unit(grid: variants.Plan, given: str | None) -> str:
    usual = balance_profile(grid.game).unit([each.options for each in grid.variants])
    if (unit := grid.game.unit(given or usual)) == "hand":
        raise BadInput(f"A balance study plays whole {plural(usual)}, and reports on hands too.")
    return unit


def _groups(
    setting: Setting, grid: variants.Plan, given: dict[str, Any]
) -> list[list[PlayerGroup]]:
    if given["strategy"] is not None:
        for key in (key for key in ("thorough", "replicates", "budget", "start") if given[key]):
            raise BadInput(
                f"--{key} is about training, and --strategy trains nobody. Leave one out."
            )
        if given["master"] is not None:
            raise BadInput("--master needs experts, and --strategy trains nobody. Leave one out.")
        return [[grouping.alone(given["strategy"], grid.game)]] * len(grid.variants)
    start = "parents" if given["start"] is None else plain(given["start"])
    if start not in STARTS:
        raise unknown("--start", given["start"], STARTS)
    is_warm = start == "parents"
    fewest = grouping.THOROUGH_REPLICATES if given["thorough"] else grouping.FEWEST_REPLICATES
    replicates, budget = (
        usual if given[key] is None else inputs.whole_number(key, given[key], least, most)
        for key, usual, least, most in (
            ("replicates", fewest, fewest, grouping.MOST_REPLICATES),
            ("budget", recipe_of(grid.game).budget(is_warm), FEWEST_HANDS, MOST_HANDS // 2),
        )
    )
    master = _master_deals(setting, given["master"])
    starts = grouping.parents_of(setting, replicates) if is_warm else [None] * replicates
    return grouping.trained(setting, grid.variants, budget, starts, given["thorough"], master)


def _master_deals(setting: Setting, given: object) -> int:
    """A study that is too small to give master enough deals is a quick look, and goes without."""
    fewest = grouping.FEWEST_MASTER_DEALS
    if given is None:
        usual = setting.deals // balance_profile(setting.game).deals_a_master_deal
        return usual if usual >= fewest else 0
    if 0 < (deals := inputs.whole_number("master", given, 0, setting.deals)) < fewest:
        raise BadInput(f"master cannot be {deals}. It can be 0, or from {fewest} up to n.")
    return deals


def _as_options(setting: Setting, given: dict[str, Any]) -> dict[str, Any]:
    lists = {key: list(value) for key, value in given.items() if isinstance(value, tuple)}
    return given | lists | {"seed": setting.seed, "n": setting.deals}
