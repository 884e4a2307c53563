"""Troika, or Kaiser: partners bid for points, of which 5H is worth +5 and 3S is worth -3.

docs/rules.md has the rules in full, and the readings chosen where they are in doubt.
"""

from simulator.engine.decision import PLAY
from simulator.games.game import Game
from simulator.games.troika.bidding import BID, TRUMPS
from simulator.games.troika.log import log_fields
from simulator.games.troika.options import PRESETS, TroikaOptions
from simulator.games.troika.play import one_hand
from simulator.games.troika.state import TroikaHand
from simulator.games.troika.trick import TRICK

TROIKA = Game(
    name="troika",
    summary="Partners bid for points: 1 a trick, +5 for taking 5H and -3 for taking 3S.",
    units=("match", "hand"),
    decisions=(BID.name, TRUMPS.name, PLAY.name),
    team_size=2,
    options=TroikaOptions,
    presets=PRESETS,
    layout=TroikaHand,
    hand=one_hand,
    log_fields=log_fields,
    trick=TRICK,
)
