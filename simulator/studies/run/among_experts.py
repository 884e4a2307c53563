"""The same rules with the shipped expert in every seat, to set beside what other players show."""

import math
from dataclasses import replace

from simulator.running.executor import silence
from simulator.studies.core.runner import Played, Runner, play_all, whole
from simulator.studies.core.setting import Setting

FEWEST_DEALS = 10_000  # A smaller study is a quick look, and should stay quick.
HANDS = 100_000  # The experts play no more, so that they add only a moment.


def beside(runner: Runner, setting: Setting, played: Played) -> Played | None:
    """Have the experts play as many contests as this line-up did, up to about HANDS hands."""
    contests = played.deals * len(played.job.lineup.seatings)
    deals = min(contests, math.ceil(contests * HANDS / played.hands))
    return play(runner, replace(setting, deals=played.deals), deals)


def play(runner: Runner, setting: Setting, deals: int) -> Played | None:
    """Have the experts play so many deals, if the study is large and one is shipped for its rules.

    One in the cache does not count, or the result would depend on what had been run before.
    """
    if setting.deals < FEWEST_DEALS or setting.holding or not setting.experts.shipped:
        return None
    (expert,) = replace(setting, interpret=False).players("expert")
    job = replace(setting, deals=deals).job(expert, [expert])
    (played,) = whole(play_all([job], setting.executor._replace(report=silence)))
    runner.note_experts([expert])
    runner.players.append(expert)
    return played
