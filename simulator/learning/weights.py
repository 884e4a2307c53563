"""An expert's weights, what they were trained for, and the file that holds them."""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simulator.cards import DECK
from simulator.compiler.lanes import aligned
from simulator.compiler.vectors import Table
from simulator.errors import BadInput
from simulator.files import write_whole
from simulator.games.options import Options
from simulator.games.probing import examine
from simulator.games.registry import game_named
from simulator.learning.network import LARGEST_WEIGHT
from simulator.learning.recipes import recipe_of, school_for
from simulator.players.declare import Weights

FORMAT = 1
LARGEST_FILE = 2_000_000  # Bytes, unpacked.


@dataclass(frozen=True)
class Expert:
    game: str
    rules: dict[str, Any]
    hands: int
    seed: int
    against: str | None
    tables: dict[str, Table]
    rule_cards: int

    @property
    def digest(self) -> str:
        """It tells these weights from any others, whatever file holds them."""
        data = b"".join(table.tobytes() for table in self.tables.values())
        return hashlib.sha256(data).hexdigest()[:16]

    def weights(self, options: Options) -> Weights:
        return Weights(tuple(self.tables.values()), getattr(options, "target", 0), self.rule_cards)

    def save(self, path: Path) -> None:
        about = {"format": FORMAT} | vars(self) | {"tables": list(self.tables)}
        about["marked"] = about.pop("rule_cards")
        arrays: dict[str, Any] = {"about": json.dumps(about), **self.tables}
        data = io.BytesIO()
        np.savez_compressed(data, **arrays)
        write_whole(path, data.getvalue())


def rules_of(game: str, options: Options) -> dict[str, Any]:
    """The options that bear on how it should play. A function is known by a digest."""
    rules = options.model_dump(
        warnings=False, exclude=set(options.unused_in(recipe_of(game_named(game)).unit))
    )
    rules |= {key: rule.digest for key, rule in options.own_rules.items()}
    return rules | {"trick_rule": examine(game_named(game), options).digest}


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
    tables, rule_cards = {}, int(about.get("marked", 0)) & DECK
    for kind, (sense, *_) in school_for(about["game"], rule_cards).subjects.items():
        table = tables[kind] = aligned(arrays[kind].astype(np.int16, casting="equiv"))
        if table.shape != sense.shape or max(-int(table.min()), table.max()) > LARGEST_WEIGHT:
            raise ValueError(f"not a table for {kind}")
    rules, hands, seed = dict(about["rules"]), int(about["hands"]), int(about["seed"])
    return Expert(about["game"], rules, hands, seed, about["against"], tables, rule_cards)
