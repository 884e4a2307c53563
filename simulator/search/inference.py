"""How well a world explains the moves that the others have made.

Each of them may be any of four types of player, and Bayes' rule weighs which. So search reads
much into the play of one who plays as it expects, and little into that of one who does not.
"""

from collections.abc import Callable
from functools import cache, reduce

import numpy as np

from simulator.cards import highest, lowest, suit_of
from simulator.compiler.bits import count_bits
from simulator.compiler.lanes import LANES, Floats, Words
from simulator.compiler.vectors import Table
from simulator.engine.seats import MOST_SEATS
from simulator.engine.state import State
from simulator.learning.features import FeatureSet
from simulator.learning.network import odds_of, scorer
from simulator.learning.policy import Observation
from simulator.players.history import CHOICE
from simulator.search.knowledge import Knowledge
from simulator.search.worlds import World

# One plays just as the expert does, one just as some other strategy does, one roughly as the expert
# would, and one at random.
TYPES = EXPERT, OTHER, ROUGH, RANDOM = range(4)
TYPE_COUNT = len(TYPES)
EXACT_PRIOR, ROUGH_PRIOR, RANDOM_PRIOR = 0.4, 0.4, 0.2
EXACT_LAPSE, ROUGH_LAPSE = 0.03, 0.15  # How often each makes a move at random.
ROUGH_TEMPERATURE = 2.5


def blank_evidence() -> Floats:
    """Make room for the likelihood of a player's moves, by lane, seat and type of player."""
    return np.ones((LANES, MOST_SEATS, TYPE_COUNT))


def with_priors(evidence: Floats, chance_of_other: float) -> Floats:
    """Give the chance that a player is of a type and makes their moves, by world, seat and type."""
    exact = EXACT_PRIOR * (1 - chance_of_other), EXACT_PRIOR * chance_of_other
    return evidence * (*exact, ROUGH_PRIOR, RANDOM_PRIOR)


def likelihoods(joint: Floats) -> Floats:
    """Give each world's likelihood of all the moves, whatever the types of player."""
    found: Floats = reduce(np.multiply, _of_any_type(joint).T)
    return found


def chances_of_other(joint: Floats) -> Floats:
    """Give by world and seat the chance that the player is of the type OTHER."""
    return joint[..., OTHER] / _of_any_type(joint)


def _of_any_type(joint: Floats) -> Floats:
    """NumPy's own sum is slow along so short an axis."""
    found: Floats = reduce(np.add, joint.T).T
    return found


def _alike(card: int, legal: int, distinct: int) -> tuple[int, int]:
    """Find the distinct option that stands for this card, and how many cards it stands for."""
    suit = suit_of(card)
    first, after = highest(distinct & suit & 2 * card - 1), lowest(distinct & suit & -2 * card)
    return first, max(count_bits(legal & suit & -first & after - 1), 1)


@cache
def weighing(features: FeatureSet) -> Callable[..., int]:
    load_seen, score_options = features.load_seen, scorer(features)

    def weigh(
        state: State,
        number: int,
        is_card: bool,
        table: Table,
        scores: Words,
        evidence: Floats,
        found: Observation,
        known: Knowledge,
        world: World,
    ) -> int:
        """Weigh one move. The other strategy would have made `state.choice`."""
        legal, choice = state.options, known.moves[number] & CHOICE
        if state.acting == 0 or state.seat == known.seat or legal & legal - 1 == 0:
            return 0
        seen = load_seen(found.seen)
        option, share = _alike(choice, legal, seen.options) if is_card else (choice, 1)
        best, rough = seen.options, 1.0 if option == seen.options else 0.0
        if found.is_choice:
            best, top = score_options(table, seen, found.situation, found.suits, scores)
            total = 0
            for n in range(count_bits(seen.options)):
                total += odds_of(top - scores[n], ROUGH_TEMPERATURE)
            if option & seen.options:
                own = scores[count_bits(seen.options & option - 1)]
                rough = odds_of(top - own, ROUGH_TEMPERATURE) / max(total, 1)
        uniform = 1 / count_bits(legal)
        place = (world.lane * MOST_SEATS + state.seat) * TYPE_COUNT
        lapse = EXACT_LAPSE * uniform
        evidence[place + EXPERT] *= (1 - EXACT_LAPSE) * (choice == best) + lapse
        evidence[place + OTHER] *= (1 - EXACT_LAPSE) * (choice == state.choice) + lapse
        evidence[place + ROUGH] *= (1 - ROUGH_LAPSE) * rough / share + ROUGH_LAPSE * uniform
        evidence[place + RANDOM] *= uniform
        return 0

    return weigh
