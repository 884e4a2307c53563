"""Monte Carlo strategy analysis for trick-taking card games."""

from importlib import import_module
from typing import TYPE_CHECKING

from simulator.compiler.bits import wrap
from simulator.errors import BadInput, ClusterFault, StrategyFault
from simulator.players.declare import Skill, Weights, strategy, tactic

if TYPE_CHECKING:
    from simulator.cli.play import play
    from simulator.games.treason.view import TreasonGiveView, TreasonView
    from simulator.games.troika.view import AuctionView, TroikaGiveView, TroikaView
    from simulator.players.helpers import best_card, built_in
    from simulator.studies.advise import advise
    from simulator.studies.balance import balance
    from simulator.studies.bids import bids
    from simulator.studies.core.study import Interrupted
    from simulator.studies.replay import replay
    from simulator.studies.run import run
    from simulator.studies.tactics import tactics
    from simulator.studies.tournament import tournament
    from simulator.studies.train import train

__version__ = "0.2.0"
__all__ = [
    "AuctionView",
    "BadInput",
    "ClusterFault",
    "Interrupted",
    "Skill",
    "StrategyFault",
    "TreasonGiveView",
    "TreasonView",
    "TroikaGiveView",
    "TroikaView",
    "Weights",
    "advise",
    "balance",
    "best_card",
    "bids",
    "built_in",
    "play",
    "replay",
    "run",
    "strategy",
    "tactic",
    "tactics",
    "tournament",
    "train",
    "wrap",
]

# These are imported on first use, so that `--help` and `--version` answer at once.
_HOMES = {
    "TreasonView": "simulator.games.treason.view",
    "TreasonGiveView": "simulator.games.treason.view",
    "TroikaGiveView": "simulator.games.troika.view",
    "TroikaView": "simulator.games.troika.view",
    "AuctionView": "simulator.games.troika.view",
    "best_card": "simulator.players.helpers",
    "built_in": "simulator.players.helpers",
    "advise": "simulator.studies.advise",
    "play": "simulator.cli.play",
    "replay": "simulator.studies.replay",
    "bids": "simulator.studies.bids",
    "run": "simulator.studies.run",
    "train": "simulator.studies.train",
    "tactics": "simulator.studies.tactics",
    "tournament": "simulator.studies.tournament",
    "balance": "simulator.studies.balance",
    "Interrupted": "simulator.studies.core.study",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'simulator' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
