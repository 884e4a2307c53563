"""An expert's weights, what they were trained for, and the file that holds them."""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from simulator.cards import DECK
from simulator.compiler.vectors import Table
from simulator.errors import BadInput
from simulator.files import write_whole
from simulator.games.options import Options
from simulator.games.probing import digests
from simulator.games.registry import game_named
from simulator.learning import layout
from simulator.learning.migration import arrays_of_format_1
from simulator.learning.network import LARGEST_WEIGHT
from simulator.learning.recipes import recipe_of
from simulator.players.declare import Weights

FORMAT = 2
LARGEST_FILE = 20_000_000  # Bytes, unpacked.


@dataclass(frozen=True, eq=False)
class Expert:
    game: str
    rules: dict[str, Any]
    hands: int
    seed: int
    against: str | None
    arrays: dict[str, Table] = field(repr=False)  # See `layout`.
    rule_cards: int
    is_extended: bool
    start: str | None = None  # The digest of the weights that its training started from.

    @cached_property
    def digest(self) -> str:
        """It tells these weights from any others, whatever file holds them."""
        data = b"".join(self.arrays[name].tobytes() for name in sorted(self.arrays))
        return hashlib.sha256(data).hexdigest()[:16]

    def weights(self, options: Options) -> Weights:
        recipe = recipe_of(game_named(self.game))
        tables = layout.tables(recipe, self.is_extended, self.arrays)
        return layout.weights(recipe, tables, options, self.rule_cards, self.is_extended)

    def save(self, path: Path) -> None:
        names = "game", "rules", "hands", "seed", "against", "start", "rule_cards", "is_extended"
        about = {"format": FORMAT} | {name: getattr(self, name) for name in names}
        arrays: dict[str, Any] = {"about": json.dumps(about), **self.arrays}
        data = io.BytesIO()
        np.savez_compressed(data, **arrays)
        write_whole(path, data.getvalue())


def rules_of(game: str, options: Options) -> dict[str, Any]:
    """Give the options that bear on how an expert should play, with a digest for each function."""
    rules = options.model_dump(
        warnings=False, exclude=set(options.unused_in(recipe_of(game_named(game)).unit(options)))
    )
    return rules | digests(game_named(game), options)


def load(path: Path) -> Expert:
    try:
        with path.open("rb") as file:
            return _read(file, path)
    except BadInput:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise BadInput(f"Cannot read the weights in {path}: {error.strerror}.") from None
    except Exception as error:  # Zip, zlib, NumPy and JSON each have errors of their own.
        raise BadInput(
            f"Cannot read the weights in {path}: it is damaged, or was not made by simulate train."
        ) from error


def _read(file: io.BufferedReader, path: Path) -> Expert:
    if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > LARGEST_FILE:
        raise ValueError("too large")
    file.seek(0)
    arrays = np.load(file, allow_pickle=False)
    about = json.loads(str(arrays["about"]))
    if about["format"] > FORMAT:
        raise BadInput(
            f"The weights in {path} are from a later version of simulate. "
            'To read them, update your clone and run "pip install ." in it.'
        )
    game, stored = about["game"], {name: arrays[name] for name in arrays if name != "about"}
    if about["format"] == 1:
        rule_cards = about.get("marked", 0)
        about |= {"rule_cards": rule_cards, "is_extended": bool(rule_cards), "start": None}
        stored = arrays_of_format_1(game, bool(rule_cards), stored)
    is_extended = bool(about["is_extended"])
    networks = layout.networks(recipe_of(game_named(game)), is_extended)
    for name, array in stored.items():
        network, feature = name.split("/")
        (rows, width), place = array.shape, networks[network].places[feature]
        if array.dtype != np.int16 or np.abs(array, dtype=int).max() > LARGEST_WEIGHT:
            raise ValueError(f"{name} does not hold weights")
        if rows != place.stop - place.start or width > networks[network].width:
            raise ValueError(f"{name} has another shape")
    if not stored:
        raise ValueError("there are no weights")
    return Expert(
        game,
        dict(about["rules"]),
        int(about["hands"]),
        int(about["seed"]),
        about["against"],
        stored,
        int(about["rule_cards"]) & DECK,
        is_extended,
        about["start"],
    )
