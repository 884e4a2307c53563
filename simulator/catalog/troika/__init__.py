"""Troika's registration."""

from simulator.catalog.troika.profile import PROFILE
from simulator.catalog.troika.training import RECIPE
from simulator.engine.decision import GIVE, PLAY
from simulator.games.game import Game
from simulator.games.registry import register
from simulator.games.troika.bidding import BID, TRUMPS
from simulator.games.troika.hand import HAND
from simulator.games.troika.log import log_fields, rules_for_log
from simulator.games.troika.options import PRESETS, TroikaOptions
from simulator.games.troika.play import hand_steps
from simulator.games.troika.state import TroikaState
from simulator.games.troika.trick import TRICK
from simulator.players.loading import BUILT_IN

TROIKA = register(
    Game(
        name="troika",
        summary="Partners bid for points: 1 a trick, +5 for taking 5H and -3 for taking 3S.",
        units=("match", "hand"),
        decisions=(BID.name, TRUMPS.name, PLAY.name, GIVE.name),
        team_size=2,
        options=TroikaOptions,
        presets=PRESETS,
        layout=TroikaState,
        hand_steps=hand_steps,
        score_fields=("scores", "rise"),
        log_fields=log_fields,
        rules_for_log=rules_for_log,
        trick=TRICK,
        hand=HAND,
        strategies=BUILT_IN / "troika",
        training=RECIPE,
        profile=PROFILE,
        aliases=("kaiser",),
    )
)
