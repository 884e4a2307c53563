"""Treason's registration."""

from simulator.catalog.treason.profile import PROFILE
from simulator.catalog.treason.training import RECIPE
from simulator.engine.decision import GIVE, PLAY
from simulator.games.game import Game
from simulator.games.registry import register
from simulator.games.treason.hand import HAND
from simulator.games.treason.log import log_fields, rules_for_log
from simulator.games.treason.options import TreasonOptions
from simulator.games.treason.play import hand_steps
from simulator.games.treason.state import TreasonState
from simulator.games.treason.trick import TRICK
from simulator.players.loading import BUILT_IN

TREASON = register(
    Game(
        name="treason",
        summary="Take the most tricks; but take a queen, and you lose all that you have.",
        units=("hand", "rubber", "match"),
        decisions=(PLAY.name, GIVE.name),
        team_size=1,
        options=TreasonOptions,
        presets={},
        layout=TreasonState,
        hand_steps=hand_steps,
        score_fields=(
            "rubber",
            "rubber_hands",
            "rubber_state",
            "hands_won",
            "rubber_tricks",
            "rubbers_won",
        ),
        log_fields=log_fields,
        rules_for_log=rules_for_log,
        trick=TRICK,
        hand=HAND,
        strategies=BUILT_IN / "treason",
        training=RECIPE,
        profile=PROFILE,
    )
)
