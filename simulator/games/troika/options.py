"""Troika's options as people write them, and as compiled code and strategies read them."""

from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from simulator.auction import LOW_ABOVE, LOW_BELOW, NO_TRUMP_BIDS, SUIT_BIDS, up_to
from simulator.cards import ACES, DECK, JACKS, KINGS, KITTY_PACK, QUEENS, TROIKA_PACK
from simulator.engine.deal import Pack
from simulator.games.options import (
    Function,
    Options,
    Whole,
    must_trump_option,
    option,
    own_rule_option,
    pass_cards_option,
)
from simulator.games.troika.state import COUNTERS, SEATS, TRICKS

WORTH_PLAYING = ACES | KINGS | QUEENS | JACKS | COUNTERS
NEVER = 1 << 40  # A score that no match can reach.

_KAISER = {"no_trump_multiplier": 2, "defender_cap": 45, "misdeal": True}
PRESETS: dict[str, dict[str, object]] = {
    "kaiser": {**_KAISER},
    "saskatchewan": {**_KAISER, "min_bid": 7, "target_after_no_trump": 62},
}

Score = Annotated[Whole, Field(ge=1, le=10_000)]


class Rules(NamedTuple):
    """These rules are in force. A single hand is a match of one hand that has no target."""

    bids: int  # The set of all that can be made.
    no_trump_outranks: bool
    dealer_may_equal: bool
    dealer_must_bid: bool
    pass_out: bool
    no_trump_multiplier: int
    five_value: int
    three_value: int
    overtricks: bool
    defenders_score: bool
    defender_cap: int
    target: int
    target_rise: int  # The target rises by this much once a no-trump contract is made.
    bid_to_win: bool
    losing_score: int
    max_hands: int
    has_trick_rule: bool
    has_hand_rule: bool
    has_legal_rule: bool
    must_trump: bool
    pass_cards: int
    kitty: bool
    low_cards: int  # The order of cards at low no-trump, as in `order`. 0 if that cannot be bid.
    kaiser_bid: bool


class TroikaOptions(Options):
    game_name = "troika"
    cannot_model: ClassVar[dict[str, str]] = Options.cannot_model | {
        r"(number_of_|num_)?(players|teams|seats)": (
            "Other numbers of players cannot be modelled in Troika. It is for two teams of two."
        )
    }

    min_bid: Whole = option(6, "the lowest bid", "from 1 to 12", ge=1, le=12)
    dealer: Literal["may_equal", "must_beat", "must_bid"] = option(
        "may_equal", "how the dealer can take the contract", "may_equal, must_beat or must_bid"
    )
    all_pass: Literal["dealer_bids", "pass_out"] = option(
        "dealer_bids", "if three pass", "dealer_bids or pass_out"
    )
    no_trump: Literal["outranks", "equal", "off"] = option(
        "outranks", "7NT against 7", "outranks, equal or off"
    )
    no_trump_multiplier: Whole = option(
        1, "of the declarers' gain or loss at no-trump", "1 or 2", ge=1, le=2
    )
    low_no_trump: Literal["off", "below", "above"] = option(
        "off", "7LN, at which the lowest card wins, against 7NT", "off, below or above"
    )
    low_counters: Literal["natural", "weakest"] = option(
        "natural", "how 5H and 3S rank at low no-trump", "natural or weakest"
    )
    kaiser_bid: bool = option(False, "whether 12NT wins or loses the match", "true or false")
    kitty: bool = option(
        False, "whether the declarer takes two more cards, and discards two", "true or false"
    )
    pass_cards: Whole = pass_cards_option("to partner")
    must_trump: bool = must_trump_option()
    five_value: Whole = option(5, "points for taking 5H", "from -100 to 100", ge=-100, le=100)
    three_value: Whole = option(-3, "points for taking 3S", "from -100 to 100", ge=-100, le=100)
    overtricks: bool = option(True, "whether points beyond the bid score", "true or false")
    defenders_score: bool = option(True, "whether defenders score", "true or false")
    defender_cap: Literal["none"] | Annotated[Whole, Field(ge=0, le=10_000)] = option(
        "none", "the score from which defenders gain nothing", "none, or from 0 to 10000"
    )
    target: Score = option(52, "the score that wins a match", "from 1 to 10000")
    target_after_no_trump: Literal["none"] | Score = option(
        "none", "the target once a no-trump contract is made", "none, or from target to 10000"
    )
    bid_to_win: bool = option(False, "whether only a made contract can win", "true or false")
    losing_score: Literal["none"] | Annotated[Whole, Field(ge=-10_000, le=-1)] = option(
        "none", "the score that loses a match", "none, or from -10000 to -1"
    )
    misdeal: bool = option(
        False, "whether a hand with no picture, ace, 5H or 3S is dealt again", "true or false"
    )
    max_hands: Whole = option(
        200, "hands after which a match is stopped", "from 1 to 100000", ge=1, le=100_000
    )
    legal_rule: Function = own_rule_option("limit on which cards may be played")
    trick_rule: Function = own_rule_option("scoring of a trick")
    hand_rule: Function = own_rule_option("scoring of a hand")

    @property
    def sides(self) -> int:
        return 2

    @property
    def pack(self) -> Pack:
        cards = KITTY_PACK if self.kitty else TROIKA_PACK
        return Pack(cards, SEATS, TRICKS, 0, worth_playing=WORTH_PLAYING if self.misdeal else -1)

    def unused_in(self, unit: str) -> tuple[str, ...]:
        endings = "target", "target_after_no_trump", "bid_to_win", "losing_score", "max_hands"
        return endings if unit == "hand" else ()

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.dealer == "must_bid" and self.all_pass == "pass_out":
            raise ValueError(
                "Rule dealer cannot be must_bid when all_pass is pass_out: "
                "a dealer who must bid cannot pass."
            )
        if self.low_no_trump == "below" and self.no_trump == "equal":
            raise ValueError(
                "Rule low_no_trump cannot be below when no_trump is equal: nothing can rank "
                "between 7 and 7NT. It can be off or above."
            )
        if self.kaiser_bid and self.no_trump == "off":
            raise ValueError(
                "Rule kaiser_bid cannot be true when no_trump is off: the Kaiser bid is 12NT."
            )
        if _number_or(self.target_after_no_trump, self.target) < self.target:
            raise ValueError(
                f"Rule target_after_no_trump cannot be {self.target_after_no_trump} when target is "
                f"{self.target}. It can be none, or from {self.target} to 10000."
            )
        return self

    def in_force(self, unit: str) -> Rules:
        is_match = unit == "match"
        low_bids = {"off": 0, "below": LOW_BELOW, "above": LOW_ABOVE}[self.low_no_trump]
        strains = SUIT_BIDS | low_bids | (0 if self.no_trump == "off" else NO_TRUMP_BIDS)
        low_cards = DECK if self.low_counters == "natural" else DECK & ~COUNTERS
        return Rules(
            bids=strains & ~up_to(self.min_bid - 1),
            no_trump_outranks=self.no_trump == "outranks",
            dealer_may_equal=self.dealer != "must_beat",
            dealer_must_bid=self.dealer == "must_bid",
            pass_out=self.all_pass == "pass_out",
            no_trump_multiplier=self.no_trump_multiplier,
            five_value=self.five_value,
            three_value=self.three_value,
            overtricks=self.overtricks,
            defenders_score=self.defenders_score,
            defender_cap=_number_or(self.defender_cap, NEVER),
            target=self.target if is_match else NEVER,
            target_rise=_number_or(self.target_after_no_trump, self.target) - self.target,
            bid_to_win=self.bid_to_win,
            losing_score=_number_or(self.losing_score, -NEVER) if is_match else -NEVER,
            max_hands=self.max_hands if is_match else 1,
            has_trick_rule="trick_rule" in self.own_rules,
            has_hand_rule="hand_rule" in self.own_rules,
            has_legal_rule="legal_rule" in self.own_rules,
            must_trump=self.must_trump,
            pass_cards=self.pass_cards,
            kitty=self.kitty,
            low_cards=low_cards if low_bids else 0,
            kaiser_bid=self.kaiser_bid,
        )


def _number_or(value: int | str, otherwise: int) -> int:
    return otherwise if isinstance(value, str) else value
