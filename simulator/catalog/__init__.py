"""The built-in games. Each registers its rules, and what the studies and the expert know of it."""

from simulator.catalog.treason import TREASON
from simulator.catalog.troika import TROIKA

__all__ = ["TREASON", "TROIKA"]
