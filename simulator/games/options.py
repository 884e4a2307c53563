"""A game's options, read from what people type."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from simulator.errors import BadInput, unknown


def _not_true_or_false(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError
    return value


Whole = Annotated[int, BeforeValidator(_not_true_or_false)]


def option(default: object, meaning: str, values: str, **limits: Any) -> Any:
    """`values` finishes the sentence "It can be ...", in the manual and in errors."""
    return Field(default, description=meaning, examples=[values], **limits)


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    players: int

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        settings = {_plain_key(key): _plain(value) for key, value in given.items()}
        for key in settings:
            if key not in cls.model_fields:
                raise unknown("rule", key, cls.model_fields)
        try:
            return cls(**settings)  # type: ignore[arg-type]
        except ValidationError as error:
            problem = error.errors()[0]
            if not problem["loc"]:
                raise BadInput(str(problem["ctx"]["error"])) from None
            key = str(problem["loc"][0])
            message = f"Rule {key} cannot be {settings[key]!r}. It can be {cls.values_of(key)}."
            raise BadInput(message) from None

    def as_texts(self, changed_only: bool = False) -> list[str]:
        """Each option as KEY=VALUE."""
        usual = self.read({})
        return [
            f"{key}={str(value).lower() if isinstance(value, bool | None) else value}"
            for key, value in self
            if not changed_only or value != getattr(usual, key)
        ]

    @classmethod
    def values_of(cls, key: str) -> str:
        return "".join(cls.model_fields[key].examples or [])


def _plain_key(key: object) -> str:
    return str(key).strip().lower().replace("-", "_")


def _plain(value: object) -> object:
    """Python's None is the word `none`."""
    return str(value).strip().lower() if isinstance(value, str | None) else value
