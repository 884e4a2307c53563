"""House rules: a preset's name, or a TOML file of options."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simulator.errors import BadInput, unknown
from simulator.files import path_of
from simulator.games import GAMES
from simulator.games.game import Game
from simulator.games.options import Layer

LARGEST_FILE = 100_000  # Bytes.

# People write `dealer = must_beat` and `misdeal = True`, though TOML wants quotes round both.
_BARE_VALUE = re.compile(
    r"^([\w-]+ ?= ?)([\w+]*[a-z][\w+]*)(?= ?#|$)", re.IGNORECASE | re.MULTILINE
)

HouseRules = str | os.PathLike[str] | Mapping[str, object]


def house_rules(given: HouseRules, game: Game) -> Layer:
    if isinstance(given, Mapping):
        return Layer(given)
    if not isinstance(given, str | os.PathLike):
        raise BadInput(f"rules must be a preset's name, a file or a dict, not {given!r}.")
    if preset := game.presets.get(str(given).strip().lower()):
        return Layer(preset)
    path = path_of(given)
    if str(given).strip().lower() == "default" and not path.is_file():
        return Layer({})
    if re.fullmatch(r"\w*", str(given)) and not path.is_file():
        for other in GAMES.values():
            if str(given).lower() in other.presets:
                raise BadInput(f"{given} is a preset of {other.name}. Add --game {other.name}.")
        raise unknown(f"{game.name} preset", str(given), game.presets)
    return Layer(read_settings(path, "rules"), path)


def read_settings(path: Path, kind: str) -> dict[str, Any]:
    """TOML, as people write it."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise BadInput(f"{path} is too large for a {kind} file: the limit is 100 kB.")
        lines = data.decode(json.detect_encoding(data), "replace").splitlines()
        text = "\n".join(" ".join(line.split()) for line in lines)
        settings = tomllib.loads(_BARE_VALUE.sub(r'\1"\2"', text))
    except OSError as error:
        raise BadInput(f"Cannot read the {kind} in {path}: {error.strerror}.") from None
    except tomllib.TOMLDecodeError as error:
        message = f"Cannot read the {kind} in {path}: {error}. Write one key = value a line."
        raise BadInput(
            message + (" A name with a space needs quotes." if kind == "study" else "")
        ) from None
    if not settings:
        raise BadInput(f"{path} sets no rules. Write one key = value a line.")
    return settings
