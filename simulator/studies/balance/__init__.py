"""Which rules are better? Several sets side by side, under players trained for each."""

from collections.abc import Iterable
from typing import Any

from simulator.errors import BadInput
from simulator.files import Place
from simulator.games.house_rules import HouseRules
from simulator.learning.recipes import recipe_of
from simulator.learning.training import FEWEST_HANDS, MOST_HANDS
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.studies import commands, inputs
from simulator.studies.balance import aims as aiming
from simulator.studies.balance import casts as casting
from simulator.studies.balance import details, variants, verdicts
from simulator.studies.balance.balancing import Balancing
from simulator.studies.balance.casts import Cast
from simulator.studies.balance.figures import figures_for
from simulator.studies.balance.variants import Vary
from simulator.studies.setting import Count, RuleChanges, Setting, Strategy, folder_name, several
from simulator.studies.study import Progress, Study, conduct
from simulator.studies.wording import plural

USUAL_DEALS = {"treason": 80_000, "troika": 50_000}
FEWEST_DEALS = 100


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
    n = USUAL_DEALS[game.name] if given["n"] is None else given["n"]
    deals = inputs.whole_number("n", n, FEWEST_DEALS, inputs.MOST_DEALS)
    setting = Setting(
        game, baseline, _unit(grid, given["unit"]), inputs.seed(given["seed"]), deals, executor
    )
    figures = figures_for(game.name, setting.unit, 0)
    aims = [aiming.read(each, figures) for each in (*grid.aims, *several(given["aim"]))]
    casts = _casts(setting, grid, given)
    fixed = [cast.fixed for cast in casts[0] if cast.fixed]
    courses = casts[0][0].courses
    record = setting.record(
        "balance",
        [*fixed, *(x.options.own_rule for x in grid.variants if x.options.own_rule)],
        variants={x.label: x.options.model_dump(warnings=False) for x in grid.variants},
        players=[cast.name for cast in casts[0]],
        replicates=len(courses) or None,
        budget=courses[0].hands if courses else None,
        aims=[each.text for each in aims],
    )
    command = commands.command("balance", _as_options(setting, given), fixed)
    names = (*verdicts.NAMES, *details.NAMES, "aims", *(each.key for each in figures))
    balancing = Balancing(setting, grid, casts, aims)
    return Study(
        folder_name(record, "-".join(grid.axes)), names, lambda: balancing.perform(record, command)
    )


def _unit(grid: variants.Plan, given: str | None) -> str:
    varies_rubbers = len({getattr(x.options, "rubbers", 0) for x in grid.variants}) > 1
    usual = "rubber" if grid.game.name == "treason" and not varies_rubbers else "match"
    if (unit := grid.game.unit(given or usual)) == "hand":
        raise BadInput(f"A balance study plays whole {plural(usual)}, and reports on hands too.")
    return unit


def _casts(setting: Setting, grid: variants.Plan, given: dict[str, Any]) -> list[list[Cast]]:
    if given["strategy"] is not None:
        for key in (key for key in ("thorough", "replicates", "budget") if given[key]):
            raise BadInput(
                f"--{key} is about training, and --strategy trains nobody. Leave one out."
            )
        return [[casting.alone(given["strategy"], grid.game)]] * len(grid.variants)
    fewest = casting.THOROUGH_REPLICATES if given["thorough"] else casting.FEWEST_REPLICATES
    replicates, budget = (
        usual if given[key] is None else inputs.whole_number(key, given[key], least, most)
        for key, usual, least, most in (
            ("replicates", fewest, fewest, casting.MOST_REPLICATES),
            ("budget", recipe_of(grid.game).hands, FEWEST_HANDS, MOST_HANDS // 2),
        )
    )
    return casting.trained(
        grid.game, grid.variants, setting.seed, budget, replicates, given["thorough"]
    )


def _as_options(setting: Setting, given: dict[str, Any]) -> dict[str, Any]:
    lists = {key: list(value) for key, value in given.items() if isinstance(value, tuple)}
    return given | lists | {"seed": setting.seed, "n": setting.deals}
