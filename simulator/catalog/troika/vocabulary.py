"""Troika's rules and players, in a card player's words."""

from simulator.games.troika.options import TroikaOptions
from simulator.studies.core.profile import Vocabulary
from simulator.studies.core.wording import counted

PLAYERS = {
    "steady": "a computer player who bids and plays like a sensible club player.",
    "cautious": "a club player who values every hand a point lower when bidding.",
    "bold": "a club player who values every hand a point higher when bidding.",
    "expert": "a computer player that taught itself, far stronger than a club player.",
    "master": "a computer player that starts from the expert's play, and also looks ahead.",
    "random": "a computer player who passes or bids by chance, and plays any legal card.",
}
DEALER = {
    "may_equal": "the dealer may equal the high bid",
    "must_beat": "the dealer must beat the high bid, like anyone else",
    "must_bid": "the dealer may never pass",
}
NO_TRUMP = {
    "outranks": "no-trump outranks a suit",
    "equal": "no-trump ranks the same as a suit",
    "off": "nobody may bid no-trump",
}


def _rules(options: TroikaOptions) -> dict[str, str]:
    cap, raised, floor = options.defender_cap, options.target_after_no_trump, options.losing_score
    return {
        "min_bid": f"the lowest bid is {options.min_bid}",
        "dealer": DEALER[options.dealer],
        "all_pass": "all four may pass"
        if options.all_pass == "pass_out"
        else "the dealer must bid if three pass",
        "no_trump": NO_TRUMP[options.no_trump],
        "no_trump_multiplier": "no-trump scores "
        + ("double" if options.no_trump_multiplier == 2 else "the same as a suit"),
        "kitty": "the declarer takes a kitty of two cards"
        if options.kitty
        else "there is no kitty",
        "low_no_trump": "nobody may bid low no-trump"
        if options.low_no_trump == "off"
        else f"low no-trump may be bid, ranking {options.low_no_trump} no-trump",
        "low_counters": "at low no-trump the 5 of hearts and 3 of spades are the "
        f"{'best' if options.low_counters == 'natural' else 'weakest'} of their suits",
        "kaiser_bid": "a bid of 12 no-trump wins or loses the match"
        if options.kaiser_bid
        else "there is no Kaiser bid",
        "pass_cards": f"each passes {counted(options.pass_cards, 'card')} to partner",
        "must_trump": f"you {'must' if options.must_trump else 'need not'} trump if you cannot "
        "follow suit",
        "five_value": f"the 5 of hearts is worth {options.five_value}",
        "three_value": f"the 3 of spades is worth {options.three_value}",
        "overtricks": f"points beyond the bid {'' if options.overtricks else 'do not '}score",
        "defenders_score": f"defenders {'' if options.defenders_score else 'do not '}score",
        "defender_cap": "defenders can gain at any score"
        if cap == "none"
        else f"defenders on {cap} or more gain nothing",
        "target": f"a match is to {options.target}",
        "target_after_no_trump": "the target never rises"
        if raised == "none"
        else f"a made no-trump raises the target to {raised}",
        "bid_to_win": f"{'only a made contract' if options.bid_to_win else 'any hand'} can win "
        "the match",
        "losing_score": "no score loses the match"
        if floor == "none"
        else f"a team on {floor} loses",
        "misdeal": f"a worthless hand is {'' if options.misdeal else 'not '}dealt again",
        "max_hands": f"a match stops after {counted(options.max_hands, 'hand')}",
    }


def _brief_rules(options: TroikaOptions) -> dict[str, str]:
    return {
        "min_bid": f"lowest bid {options.min_bid}",
        "pass_cards": f"pass {counted(options.pass_cards, 'card')}",
        **({"dealer": "dealer must outbid"} if options.dealer == "must_beat" else {}),
        **({"kitty": "a kitty"} if options.kitty else {}),
        **({"low_no_trump": "low no-trump"} if options.low_no_trump == "below" else {}),
        **({"bid_to_win": "must bid to win"} if options.bid_to_win else {}),
    }


VOCABULARY = Vocabulary(rules=_rules, players=PLAYERS, brief_rules=_brief_rules)
