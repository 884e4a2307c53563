"""Which rules are better? Several sets side by side, under players trained for each."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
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
from simulator.studies.balance.rule_search import trade_off
from simulator.studies.balance.rule_search.screening import screen
from simulator.studies.balance.rule_search.selection import Goal
from simulator.studies.balance.rule_search.space import Space, space_for
from simulator.studies.balance.rule_search.stored_play import play_stored
from simulator.studies.balance.variants import Variant, Vary
from simulator.studies.core import commands, inputs, outcomes
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.runner import Runner, Section
from simulator.studies.core.setting import Count, RuleChanges, Setting, Strategy, several
from simulator.studies.core.study import Progress, Study, conduct
from simulator.studies.core.vetting import never_read
from simulator.studies.core.wording import counted, listed, plural, some_of

FEWEST_DEALS, MOST_CAUTIONS = 100, 2
STARTS = ("parents", "nothing")
NAMES = (*answer.NAMES, "ranking", "aims", "variants", "summary", "seats")

GroupsFor = Callable[[list[Variant]], list[list[PlayerGroup]]]  # It says who plays each variant.


def balance(
    game: str | None = None,
    vary: Vary = (),
    *,
    study: Place | None = None,
    rules: HouseRules | Iterable[HouseRules] | None = None,
    rule: RuleChanges = None,
    aim: str | Iterable[str] = (),
    search: bool = False,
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
    grid = variants.plan(*(given[x] for x in ("game", "vary", "study", "rules", "rule", "search")))
    game, baseline = grid.game, grid.variants[0].options
    n = balance_profile(game).deals if given["n"] is None else given["n"]
    deals = inputs.whole_number("n", n, FEWEST_DEALS, inputs.MOST_DEALS)
    setting = Setting(
        game, baseline, _unit(grid, given["unit"]), inputs.seed(given["seed"]), deals, executor
    )
    figures = figures_for(game, setting.unit, 0)
    written = *grid.aims, *several(given["aim"])
    aims = list(dict.fromkeys(aiming.read(each, figures) for each in written))
    if given["search"] and not aims:
        raise BadInput('--search needs to know what you want, as in --aim "ties under 5%".')
    groups_for = _groups(setting, given)
    (groups,) = groups_for(grid.variants[:1])
    fixed, specs = [group.fixed for group in groups if group.fixed], groups[0].specs
    record = setting.record(
        "balance",
        [*fixed, *(rule for x in grid.variants for rule in x.options.own_rules.values())],
        **({"space": grid.axes} if given["search"] else {"variants": _recorded(grid.variants)}),
        players=[group.name for group in groups],
        replicates=len(specs) or None,
        budget=specs[0].hands if specs else None,
        start=("parents" if specs[0].start else "nothing") if specs else None,
        master=groups[-1].deals or None,
        aims=[each.text for each in aims],
    )

    def compare(runner: Runner) -> None:
        results = measure_all(runner, setting, grid.variants, groups_for(grid.variants))
        _report(runner, setting, groups, results, ranking.rank(results, aims), grid.axes)

    subject, perform = listed(grid.axes or [counted(len(grid.variants), "variant")]), compare
    if given["search"]:
        space = space_for(grid, setting.unit, groups[0])
        goals = [Goal(aim, next(x for x in figures if x.key == aim.key)) for aim in aims]
        subject = f"a search of {len(space.variants):,} sets of rules"
        perform = partial(_search, setting, space, goals, groups_for)
    own = [each.name for each in balance_profile(game).breakdowns]
    return Study(
        setting,
        f"{game.name.capitalize()} balance: {subject}",
        "search" if given["search"] else "-".join(grid.axes),
        record,
        commands.command("balance", _as_options(setting, given), fixed),
        (*NAMES, *trade_off.NAMES, *ladder.names(figures), *(x.key for x in figures), *own),
        perform,
        outcomes.GLOSSARY | grouping.GLOSSARY,
        varies_rules=True,
    )


def _recorded(played: list[Variant]) -> dict[str, Any]:
    return {label: options.model_dump(warnings=False) for label, options in played}


def _search(
    setting: Setting, space: Space, goals: list[Goal], groups_for: GroupsFor, runner: Runner
) -> None:
    """Pick finalists, and then compare them with the baseline as if the user had named them."""
    (groups,) = groups_for(space.variants[:1])
    found = screen(runner, setting, space, goals, groups)
    finalists = [space.variants[number] for number in (0, *found.finalists)]
    runner.settings["variants"] = _recorded(finalists)
    results = measure_all(runner, setting, finalists, groups_for(finalists), play_stored)
    places = ranking.rank(results, [each.aim for each in goals])
    if groups[0].fixed and space.unread:
        blind = never_read([groups[0].name], space.unread)
        runner.cautions.append(f"The search left some rules alone: {blind}.")
    more = [trade_off.section(results, places, space, goals, found)]
    _report(
        runner, setting, groups, results, places, {}, more if answer.can_compare(results) else []
    )


def _report(
    runner: Runner,
    setting: Setting,
    groups: list[PlayerGroup],
    results: Results,
    places: list[ranking.Place],
    axes: details.Axes,
    more: Sequence[Section] = (),
) -> None:
    aims = [each.aim for each in places[0].judgements]
    if answer.can_compare(results):  # Otherwise the answer says why not.
        runner.cautions += answer.unjudged(results)[:MOST_CAUTIONS]
    shown = [*answer.sections(results, aims, places), *more]
    runner.sections = [
        *answer.shortened(shown, [runner.shortfall, *runner.cautions]),
        Section(ranking.ranking_table(results, places)),
        *([Section(ranking.aims_table(results, places))] if aims else []),
        *details.sections(results, places, axes),
        *(each.section(results) for each in balance_profile(results.game).breakdowns),
    ]
    runner.glossary |= {figure.heading: figure.meaning for figure in results.figures}
    runner.terms |= TERMS
    if any(each.limit is not None for each in aims):
        meaning = "the best, or nearly, of the variants that come nearest to your limits."
        runner.terms |= {each.quoted.strip('"'): meaning for each in aims if each.limit is None}
    runner.setup["Players"] = grouping.in_words(groups, setting.unit)
    size = f"{counted(setting.deals, setting.unit)} for each variant and player"
    runner.setup["Played"] = f"{size}, {counted(runner.hands, 'hand')} in all"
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


def _groups(setting: Setting, given: dict[str, Any]) -> GroupsFor:
    """Check the options that say who plays."""
    if given["strategy"] is not None:
        for key in (key for key in ("thorough", "replicates", "budget", "start") if given[key]):
            raise BadInput(
                f"--{key} is about training, and --strategy trains nobody. Leave one out."
            )
        if given["master"] is not None:
            raise BadInput("--master needs experts, and --strategy trains nobody. Leave one out.")
        alone = grouping.alone(given["strategy"], setting.game)
        return lambda played: [[alone]] * len(played)
    start = "parents" if given["start"] is None else plain(given["start"])
    if start not in STARTS:
        raise unknown("--start", given["start"], STARTS)
    is_warm = start == "parents"
    fewest = grouping.THOROUGH_REPLICATES if given["thorough"] else grouping.FEWEST_REPLICATES
    replicates, budget = (
        usual if given[key] is None else inputs.whole_number(key, given[key], least, most)
        for key, usual, least, most in (
            ("replicates", fewest, fewest, grouping.MOST_REPLICATES),
            ("budget", recipe_of(setting.game).budget(is_warm), FEWEST_HANDS, MOST_HANDS // 2),
        )
    )
    master = _master_deals(setting, given["master"])
    starts = grouping.parents_of(setting, replicates) if is_warm else [None] * replicates
    return lambda played: grouping.trained(
        setting, played, budget, starts, given["thorough"], master
    )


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
