"""Reads house rules from a preset or a file, and forgives loose TOML in any settings file."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simulator.errors import BadInput, unknown
from simulator.files import path_of
from simulator.games.game import Game
from simulator.games.options import DOUBTFUL_NUMBER, Layer
from simulator.games.registry import all_games
from simulator.spelling import plain, plain_signs

LARGEST_FILE = 100_000  # Bytes.

_QUOTED_OR_COMMENT = re.compile(
    r"""(?P<straight>"(?:[^"\\]|\\.)*"|'[^']*')"""
    r"|[\u201c\u201d\u201e](?P<double>[^\u201c\u201d\"]*)[\u201c\u201d\"]"
    r"|[\u2018\u2019](?P<single>[^\u2018\u2019']*)[\u2018\u2019']"
    r"|#.*"
)
_BARE_SETTING = re.compile(r"""(?P<key>\w[\w -]*?) ?= ?(?P<value>[^"'\[{=][^"=]*)""")

HouseRules = str | os.PathLike[str] | Mapping[str, object]


def house_rules(given: HouseRules, game: Game) -> Layer:
    if isinstance(given, Mapping):
        return Layer(given)
    if not isinstance(given, str | os.PathLike):
        raise BadInput(f"rules must be a preset's name, a file or a dict, not {given!r}.")
    if preset := game.presets.get(plain(given)):
        return Layer(preset)
    path = path_of(given)
    if plain(given) == "default" and not path.is_file():
        return Layer({})
    if re.fullmatch(r"\w*", str(given)) and not path.is_file():
        for other in all_games():
            if str(given).lower() in other.presets:
                raise BadInput(f"{given} is a preset of {other.name}. Add --game {other.name}.")
        raise unknown(f"{game.name} preset", str(given), game.presets)
    return Layer(read_settings(path, "rules"), path)


def read_settings(path: Path, kind: str) -> dict[str, Any]:
    """Read TOML as people write it."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise BadInput(f"{path} is too large for a {kind} file: the limit is 100 kB.")
        lines = data.decode(json.detect_encoding(data), "replace").splitlines()
        lines = [_as_toml(line) for line in lines]
        for number in (n for n, line in enumerate(lines, start=1) if "\ufffd" in line):
            raise BadInput(
                f"Line {number} of {path} is not UTF-8; it may be Windows-1252, which Notepad "
                "calls ANSI. Save the file again, with UTF-8 as its encoding."
            )
        settings = tomllib.loads("\n".join(lines), parse_float=_float_unless_doubtful)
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


def _as_toml(line: str) -> str:
    """Drop the comment, straighten curly quotes, and put quotes round a bare value."""

    def straighten(found: re.Match[str]) -> str:
        curly = found["double"] or found["single"]
        return json.dumps(curly, ensure_ascii=False) if curly else found["straight"] or ""

    line = _QUOTED_OR_COMMENT.sub(straighten, " ".join(line.split())).strip()
    if not (bare := _BARE_SETTING.fullmatch(line)):
        return line
    key, value = bare["key"].replace(" ", "_"), plain_signs(bare["value"]).strip()
    is_number = re.fullmatch(r"[-+]?(0|[1-9]\d*)(\.\d+)?", value)
    return f"{key} = {value if is_number else json.dumps(bare['value'], ensure_ascii=False)}"


def _float_unless_doubtful(text: str) -> float | str:
    return text if DOUBTFUL_NUMBER.fullmatch(text) else float(text)
