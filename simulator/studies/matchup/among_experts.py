"""The same rules with the shipped expert in every seat, to set beside what other players show."""

import math
from dataclasses import replace

from simulator.running.executor import silence
from simulator.studies.matchup.section import Played, play_all, whole
from simulator.studies.setting import Setting

FEWEST_DEALS = 10_000  # A smaller study is a quick look, and should stay quick.
HANDS = 100_000  # The most that the experts play, so that they add only a moment.


def play(setting: Setting, contests: int, hands: int) -> Played | None:
    """For a study that played so many contests and hands, if an expert is shipped for its rules.

    One in the cache does not count, or the result would depend on what had been run before.
    """
    if setting.deals < FEWEST_DEALS or setting.holding or not setting.experts.shipped:
        return None
    deals = min(contests, math.ceil(contests * HANDS / hands))
    (expert,) = replace(setting, interpret=False).players("expert")
    job = replace(setting, deals=deals).job(expert, [expert])
    return whole(play_all([job], setting.executor._replace(report=silence)))[0]
