"""The sets of rules that a search may choose from, and which of their options a player can read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.errors import BadInput
from simulator.games.game import Game
from simulator.players.player import Player, player
from simulator.studies.balance.groups import PlayerGroup
from simulator.studies.balance.variants import Plan, Variant
from simulator.studies.core.blindness import unread
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.vetting import never_read
from simulator.studies.core.wording import listed


class Space(NamedTuple):
    variants: list[Variant]  # The first is the baseline.
    keys: list[str]  # These options are varied.
    # It has a row for each variant, which numbers its value of each option. The baseline's are 0.
    choices: NDArray[np.int64]
    unread: list[str]  # The cheap player is blind to these options.
    is_usual: bool = False  # These are the game's own values, and not the designer's.

    @property
    def is_unread(self) -> NDArray[np.bool]:
        return np.array([key in self.unread for key in self.keys])

    @property
    def readable(self) -> list[int]:
        """These variants change nothing that the cheap player is blind to."""
        return [int(n) for n in np.flatnonzero(~self.choices[:, self.is_unread].any(axis=1))]


def cheap_player(game: Game, main: PlayerGroup) -> Player:
    return main.fixed or player("steady", game)


def space_for(plan: Plan, unit: str, main: PlayerGroup) -> Space:
    """Leave out pointless changes. If a fixed player judges, leave out those it cannot read."""
    baseline, pointless = plan.variants[0].options, balance_profile(plan.game).pointless
    variants = [
        each
        for each in plan.variants
        if all(
            getattr(each.options, key) == getattr(baseline, key)
            for key in (*pointless(each.options), *each.options.unused_in(unit))
        )
    ]
    cheap, keys, columns, blind = cheap_player(plan.game, main), list(plan.axes), [], []
    for key in keys:
        values = [getattr(each.options, key) for each in variants]
        distinct = list(dict.fromkeys(values))
        columns.append([distinct.index(value) for value in values])
        examples = (variants[values.index(value)].options for value in distinct)
        blind += [key] * any(key in unread(cheap, plan.game, each) for each in examples)
    space = Space(variants, keys, np.array(columns).T, blind, plan.is_usual_space)
    if len(variants) < 2:
        raise BadInput(f"There is nothing to search: {listed(keys)} would make no difference.")
    if not main.fixed:
        return space
    if len(kept := space.readable) < 2:
        raise BadInput(
            f"There is nothing to search, since {never_read([cheap.name], blind)}. "
            "Leave --strategy out, to use experts."
        )
    return space._replace(variants=[variants[n] for n in kept], choices=space.choices[kept])
