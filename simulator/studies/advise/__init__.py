"""Advice on one decision: what each option is worth, from what the player can see."""

from dataclasses import replace
from typing import Any, Unpack, cast

from simulator.files import Place
from simulator.players import spec
from simulator.reports import Result
from simulator.running.executor import Executor
from simulator.spelling import Written
from simulator.studies.advise import report, words
from simulator.studies.advise.account import AccountKeywords, read_account
from simulator.studies.advise.reconstruction import reconstruct
from simulator.studies.advise.valuation import FEWEST_WORLDS, MOST_WORLDS, Adviser
from simulator.studies.core import inputs
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.runner import Runner
from simulator.studies.core.setting import Count, RuleKeywords, Strategy, read, several
from simulator.studies.core.study import Study, conduct


class AdviceKeywords(AccountKeywords, RuleKeywords, total=False):
    pass


def advise(
    hand: Written,
    game: str = "treason",
    against: Strategy = "expert",
    n: Count | None = None,
    *,
    weights: Place | None = None,
    jobs: int | None = None,
    out: Place | None = None,
    **given: Unpack[AdviceKeywords],
) -> Result:
    """Rank the options of the player whose turn it is, as `simulate advise` does.

    `hand` is their cards, as dealt or as they now stand. `bids` and `plays` are every call and
    card so far, and `score` has their own side first. Each option is played out in `n` deals of the
    unseen cards, with the expert in their seat and `against` in the others.
    """
    named = {"hand": hand, "game": game, "against": against, "n": n, "weights": weights}
    return conduct(plan, jobs, None, out, None, **named, **given)


def plan(
    executor: Executor,
    hand: Written,
    game: str,
    against: Strategy,
    n: Count | None,
    weights: Place | None,
    **given: Any,
) -> Study:
    asked = None if n is None else inputs.whole_number("n", n, FEWEST_WORLDS, MOST_WORLDS)
    of_rules = {key: given.pop(key) for key in RuleKeywords.__annotations__ if key in given}
    if strangers := given.keys() - AccountKeywords.__annotations__.keys():
        raise TypeError(f"advise() got an unexpected keyword argument {min(strangers)!r}")
    setting = read(executor, game, 1, **of_rules)
    profile = advice_profile(setting.game)
    account = read_account(setting.game, setting.options, hand, cast(AccountKeywords, given))
    board = reconstruct(account, setting.game, setting.options)
    judge = "expert" if weights is None else spec.write("expert", {"weights": str(weights)})
    expert, others = setting.players([judge, judge if against == "expert" else against])
    adviser = Adviser(setting, expert, None if others.digest == expert.digest else others)
    worlds = asked or adviser.worlds_for(board)
    setting = replace(setting, unit=profile.goal(setting.options, board.state), deals=worlds)
    name = "expert" if against == "expert" else others.name

    def perform(runner: Runner) -> None:
        advice = adviser.advise(board, worlds, setting.seed)
        runner.sections += report.sections(advice, board)
        runner.cautions += report.cautions(advice, expert)
        runner.note_experts([expert, others])
        runner.hands, runner.terms = advice.hands, report.TERMS
        runner.setup = report.position_in_words(board) | {
            "Method": f"Each choice was played out on the same deals of the unseen cards: up to "
            f"{worlds:,}, weighted by how well they explain the moves so far. "
            "The expert took over your seat"
            + (" and all the others." if name == "expert" else f", and {name} played the others.")
        }

    assert board.decision
    typed = {key: _as_text(x) for key, x in ({"hand": hand} | given).items() if x}
    more = {"against": None if name == "expert" else name, "weights": weights, "n": asked}
    return Study(
        setting,
        title=f"{setting.game.name.capitalize()}: {words.question(board.decision)}",
        subject="",
        record=setting.record("advise", [expert, others], against=others.name, **typed),
        command=setting.command("advise", [others], unit=None, **typed, **more),
        contents=report.NAMES,
        perform=perform,
        glossary={},
        is_kept=False,
    )


def _as_text(given: object) -> object:
    return given if isinstance(given, bool) else " ".join(map(str, several(given)))
