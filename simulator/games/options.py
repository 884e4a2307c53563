"""Defines the base class of every game's options, which reads them from what people type."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, ValidationError

from simulator.engine.deal import Pack
from simulator.engine.giving import MOST_PASSED
from simulator.errors import BadInput, did_you_mean, unknown
from simulator.games import own_rules
from simulator.games.own_rules import OwnRule
from simulator.spelling import NO_JOKERS, plain

# A number such as 1.000 is one to some people, and a thousand to others.
DOUBTFUL_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_CLUB_WORDS = {"bid_out": "defender_cap", "bidout": "defender_cap"}


class Layer(NamedTuple):
    """A layer is the options that one source sets."""

    settings: Mapping[str, object]
    file: Path | None = None

    def refuse(self, problem: object) -> BadInput:
        return BadInput(f"{self.file}: {problem}" if self.file else str(problem))


def _plainly_a_number(value: object) -> object:
    if isinstance(value, bool) or DOUBTFUL_NUMBER.fullmatch(str(value)):
        raise ValueError
    return value


Whole = Annotated[int, BeforeValidator(_plainly_a_number)]


Function = Annotated[Any, PlainSerializer(str)]  # An OwnRule, or "none".


def option(default: object, meaning: str, values: str, **limits: Any) -> Any:
    """`values` finishes the sentence "It can be ...", in the manual and in errors."""
    return Field(default, description=meaning, examples=[values], **limits)


def must_trump_option() -> Any:
    return option(False, "whether one who cannot follow suit must trump", "true or false")


def pass_cards_option(to: str) -> Any:
    values = f"from 0 to {MOST_PASSED}"
    return option(0, f"cards that each passes {to}", values, ge=0, le=MOST_PASSED)


def own_rule_option(meaning: str) -> Any:
    return option("none", f"your own {meaning}", "none, or a function, as in my.py:mine")


class Options(BaseModel):
    """A check across options raises ValueError, naming each that it is about."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    game_name: ClassVar[str]
    # People ask for some things that the engine cannot do. Each key's pattern has its answer.
    cannot_model: ClassVar[dict[str, str]] = {
        r".*jokers?.*": NO_JOKERS,
        r"(number_of_|double_|two_)?(decks|packs)|double_(deck|pack)": (
            "A second pack cannot be modelled: every card is in the pack once."
        ),
    }

    @property
    def sides(self) -> int:
        """This many players or teams compete."""
        raise NotImplementedError

    @property
    def pack(self) -> Pack:
        raise NotImplementedError

    @property
    def own_rules(self) -> dict[str, OwnRule]:
        """These are the options that have been given a function, by their keys."""
        return {key: value for key, value in self if isinstance(value, OwnRule)}

    def unused_in(self, unit: str) -> tuple[str, ...]:
        """Name the options that have no effect on such a contest."""
        raise NotImplementedError

    def in_force(self, unit: str) -> Any:
        """Give the options as compiled code and strategies read them."""
        raise NotImplementedError

    @classmethod
    def read(cls, *layers: Layer) -> Self:
        """Read and check the options. Where two layers set one, the later layer's value wins."""
        settings: dict[str, object] = {}
        sources: dict[str, Layer] = {}
        for layer in layers:
            for written, value in layer.settings.items():
                key = plain_key(written)
                if key not in cls.model_fields:
                    raise layer.refuse(cls._unknown_rule(written))
                if sources.get(key) is layer:
                    raise layer.refuse(f"Rule {key} is set twice.")
                is_text = isinstance(value, str | None)  # Python's None is the word `none`.
                settings[key] = _plain_word(value) if is_text else value
                if key in own_rules.KEYS and settings[key] != "none":
                    settings[key] = own_rules.load(key, value, layer.file)
                sources[key] = layer
        try:
            return cls(**settings)
        except ValidationError as error:
            problem = error.errors()[0]
        if problem["loc"]:
            key = str(problem["loc"][0])
            value, values = settings[key], cls.values_of(key)
            if "joker" in str(value):
                raise sources[key].refuse(NO_JOKERS)
            guess = did_you_mean(str(value), re.findall(r"[a-z_]{3,}", values))
            raise sources[key].refuse(f"Rule {key} cannot be {value!r}.{guess} It can be {values}.")
        clash = str(problem["ctx"]["error"])
        files = [sources[key] for key in clash.split() if key in sources and sources[key].file]
        raise files[0].refuse(clash) if files else BadInput(clash)

    @classmethod
    def _unknown_rule(cls, written: str) -> BadInput:
        for pattern, answer in cls.cannot_model.items():
            if re.fullmatch(pattern, plain_key(written)):
                return BadInput(answer)
        for other in Options.__subclasses__():
            if plain_key(written) in other.model_fields:
                return BadInput(
                    f"{written} is a rule of {other.game_name}, not of {cls.game_name}. "
                    f"Write --game {other.game_name}."
                )
        return unknown("rule", written, cls.model_fields)

    def as_texts(self, changed_only: bool = False) -> list[str]:
        """Write each option as KEY=VALUE, or only enough of them to give these rules again."""
        usual = self.read()
        changes = {key: value for key, value in self if value != getattr(usual, key)}
        implied = type(self)(**changes)  # One option's default can depend on another.
        return [
            f"{key}={str(value).lower() if isinstance(value, bool) else value}"
            for key, value in self
            if not changed_only or key in changes or value != getattr(implied, key)
        ]

    @classmethod
    def values_of(cls, key: str) -> str:
        return "".join(cls.model_fields[key].examples or [])


def plain_key(key: object) -> str:
    word = _plain_word(key)
    return _CLUB_WORDS.get(word, word)


def _plain_word(text: object) -> str:
    """`Pass-out` and `pass out` are both `pass_out`."""
    return re.sub(r"(?<=[a-z]{2})[ -](?=[a-z]{2})", "_", plain(text))
