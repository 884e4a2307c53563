"""Treason's options as people write them, and as compiled code and strategies read them."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from simulator.cards import DECK, RANK_LETTERS, RANKS, names, read_hand
from simulator.engine.deal import Pack
from simulator.engine.state import MOST_TRICKS
from simulator.games.options import (
    Function,
    Options,
    Whole,
    must_trump_option,
    option,
    own_rule_option,
    pass_cards_option,
)
from simulator.spelling import rank_letters

ALL = 1000  # A penalty that no one can afford.


class Rules(NamedTuple):
    """These rules are in force. A single hand is a rubber of one, and a rubber a match of one."""

    players: int
    hand_size: int
    treason_cards: int  # A set of cards.
    penalty_halves: bool
    penalty_tricks: int  # Lost after any halving. 1000 stands for all.
    treason_trick_counts: bool
    has_trumps: bool
    ties_shared: bool
    ties_to_last_trick: bool
    hands_to_win: int
    rubbers: int
    max_hands: int
    has_trick_rule: bool
    has_hand_rule: bool
    has_legal_rule: bool
    must_trump: bool
    pass_cards: int
    dealer_swaps: bool
    leftover_face_up: bool
    tricks_to_win: int  # 0 if a rubber goes by hands.


class TreasonOptions(Options):
    game_name = "treason"

    players: Whole = option(3, "how many play", "from 2 to 5", ge=2, le=5)
    hand_size: Whole = option(
        None,
        "cards dealt to each",
        "from 1 to 51 // players, and at most 17. The most is the default",
        ge=1,
    )
    leftover: Literal["face_up", "face_down"] = option(
        None,
        "how the cards left over lie",
        "face_up, or face_down, which is the default for two players",
    )
    dealer_swaps: bool = option(
        False, "whether the dealer takes the turned card, and lays one down", "true or false"
    )
    pass_cards: Whole = pass_cards_option("to the left")
    must_trump: bool = must_trump_option()
    treason_cards: str = option(
        "Q", "the cards that cost tricks", "ranks or cards joined by +, as in J, Q+K or QS+QH"
    )
    penalty: Literal["all", "half"] | Annotated[Whole, Field(ge=0, le=ALL)] = option(
        "all", "tricks lost for taking one", f"all, half or a number from 0 to {ALL}"
    )
    treason_trick_counts: bool = option(
        False, "whether that trick then counts as one", "true or false"
    )
    trumps: Literal["turned", "none"] = option("turned", "what sets trumps", "turned or none")
    turned_treason: Literal["keep", "redeal"] = option(
        "keep", "if a treason card is turned up", "keep or redeal"
    )
    ties: Literal["void", "shared", "last_trick"] = option(
        "void", "who wins a tied hand", "void, shared or last_trick"
    )
    hands_to_win: Whole = option(2, "hands that win a rubber", "from 1 to 1000", ge=1, le=1000)
    tricks_to_win: Literal["none"] | Annotated[Whole, Field(ge=1, le=1000)] = option(
        "none", "tricks that win a rubber, in place of hands", "none, or from 1 to 1000"
    )
    rubbers: Whole = option(3, "rubbers in a match", "from 1 to 1000", ge=1, le=1000)
    max_hands: Whole = option(
        200, "hands after which a rubber is stopped", "from 1 to 100000", ge=1, le=100_000
    )
    legal_rule: Function = own_rule_option("limit on which cards may be played")
    trick_rule: Function = own_rule_option("scoring of a trick")
    hand_rule: Function = own_rule_option("scoring of a hand")

    @property
    def sides(self) -> int:
        return self.players

    @property
    def pack(self) -> Pack:
        thrown_in = _read_cards(self.treason_cards) if self.turned_treason == "redeal" else 0
        pack = Pack(DECK, self.players, self.hand_size, 1, self.trumps == "turned", thrown_in)
        return pack._replace(shows_leftover=self.leftover == "face_up")

    def unused_in(self, unit: str) -> tuple[str, ...]:
        if unit == "hand":
            return "hands_to_win", "tricks_to_win", "rubbers", "max_hands"
        replaced = () if self.tricks_to_win == "none" else ("hands_to_win",)
        return (*replaced, "rubbers") if unit == "rubber" else replaced

    @field_validator("treason_cards", mode="before")
    @classmethod
    def _in_standard_form(cls, given: object) -> str:
        parts = given if isinstance(given, list | tuple) else [given]
        return _name_cards(_read_cards("+".join(map(str, parts))))

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        largest = min(51 // self.players, MOST_TRICKS)
        if "leftover" not in self.model_fields_set:
            self.__dict__["leftover"] = "face_down" if self.players == 2 else "face_up"
        if "hand_size" not in self.model_fields_set:
            self.__dict__["hand_size"] = largest
        if self.hand_size > largest:
            raise ValueError(
                f"Rule hand_size cannot be {self.hand_size} with {self.players} players. "
                f"It can be from 1 to {largest}."
            )
        if self.pass_cards > self.hand_size:
            raise ValueError(
                f"Rule pass_cards cannot be {self.pass_cards} when hand_size is {self.hand_size}. "
                f"It can be from 0 to {self.hand_size}."
            )
        if self.turned_treason == "redeal" and _read_cards(self.treason_cards) == DECK:
            raise ValueError(
                "Rule turned_treason cannot be redeal when every card is a treason card: "
                "the dealing would never end."
            )
        return self

    def in_force(self, unit: str) -> Rules:
        tricks_to_win = 0 if isinstance(self.tricks_to_win, str) else self.tricks_to_win
        return Rules(
            players=self.players,
            hand_size=self.hand_size,
            treason_cards=_read_cards(self.treason_cards),
            penalty_halves=self.penalty == "half",
            penalty_tricks={"all": ALL, "half": 0}[self.penalty]
            if isinstance(self.penalty, str)
            else self.penalty,
            treason_trick_counts=self.treason_trick_counts,
            has_trumps=self.trumps == "turned",
            ties_shared=self.ties == "shared",
            ties_to_last_trick=self.ties == "last_trick",
            hands_to_win=1 if unit == "hand" else self.hands_to_win,
            rubbers=self.rubbers if unit == "match" else 1,
            max_hands=1 if unit == "hand" else self.max_hands,
            has_trick_rule="trick_rule" in self.own_rules,
            has_hand_rule="hand_rule" in self.own_rules,
            has_legal_rule="legal_rule" in self.own_rules,
            must_trump=self.must_trump,
            pass_cards=self.pass_cards,
            dealer_swaps=self.dealer_swaps,
            leftover_face_up=self.leftover == "face_up",
            tricks_to_win=0 if unit == "hand" else tricks_to_win,
        )


_RANKS = dict(zip(RANK_LETTERS, RANKS, strict=True))


def _read_cards(text: str) -> int:
    cards = 0
    for part in text.split("+"):
        named = [_RANKS[letter] for letter in rank_letters(part)] or read_hand(part)
        if not named:
            raise ValueError
        cards |= sum(set(named))
    return cards


def _name_cards(cards: int) -> str:
    whole = {letter: rank for letter, rank in _RANKS.items() if cards & rank == rank}
    return "+".join([*whole, *names(cards - sum(whole.values()))])
