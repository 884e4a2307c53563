"""Treason, by Tom Retter: take the most tricks, but a trick with a queen in it costs them all.

docs/rules.md has the rules in full, and the readings chosen where they are in doubt.
"""

from simulator.engine.decision import PLAY
from simulator.games.game import Game
from simulator.games.treason.log import log_fields
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.play import one_hand
from simulator.games.treason.state import TreasonHand
from simulator.games.treason.trick import TRICK

TREASON = Game(
    name="treason",
    summary="Take the most tricks; but take a queen, and you lose all that you have.",
    units=("hand", "rubber", "match"),
    decisions=(PLAY.name,),
    team_size=1,
    options=TreasonOptions,
    presets={},
    layout=TreasonHand,
    hand=one_hand,
    log_fields=log_fields,
    trick=TRICK,
)
