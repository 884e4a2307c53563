"""Treason's rules and players, in a card player's words."""

from simulator.games.treason.options import TreasonOptions
from simulator.studies.core.profile import Vocabulary
from simulator.studies.core.wording import counted

PLAYERS = {
    "steady": "a computer player who plays like a sensible club player.",
    "expert": "a computer player that taught itself, far stronger than a club player.",
    "master": "a computer player that starts from the expert's play, and also looks ahead.",
    "whist": "a computer player who tries to take every trick that has no queen in it.",
    "hearts": "a computer player who tries to duck every trick.",
    "random": "a computer player who plays any legal card.",
    "kirby": "the tactic of getting rid of your queens in the first tricks.",
    "retter": "the tactic of playing your aces, kings and top trumps in the first tricks.",
}


def _rules(options: TreasonOptions) -> dict[str, str]:
    queen = "a queen" if options.treason_cards == "Q" else "a treason card"
    penalty = options.penalty
    cost = f"{penalty} of your tricks" if isinstance(penalty, str) else counted(penalty, "trick")
    ties = {
        "void": "nobody wins a tied hand",
        "shared": "all who tie win the hand",
        "last_trick": "a tie goes to whoever last took a trick",
    }
    return {
        "players": f"there are {options.players} players",
        "hand_size": f"each is dealt {counted(options.hand_size, 'card')}",
        "leftover": f"the cards left over lie {options.leftover.replace('_', ' ')}",
        "dealer_swaps": f"the dealer may{'' if options.dealer_swaps else ' not'} swap a card for "
        "the turned one",
        "pass_cards": f"each passes {counted(options.pass_cards, 'card')} to the left",
        "must_trump": f"you {'must' if options.must_trump else 'need not'} trump if you cannot "
        "follow suit",
        "treason_cards": f"the treason cards are {options.treason_cards.replace('+', ', ')}",
        "penalty": f"{queen} costs {cost}",
        "treason_trick_counts": f"{queen}'s trick "
        + ("counts" if options.treason_trick_counts else "does not count"),
        "trumps": "there are no trumps"
        if options.trumps == "none"
        else "a turned card sets trumps",
        "turned_treason": f"turning up {queen} means "
        f"{'a' if options.turned_treason == 'redeal' else 'no'} new deal",
        "ties": ties[options.ties],
        "hands_to_win": f"it takes {counted(options.hands_to_win, 'hand')} to win a rubber",
        "tricks_to_win": "a rubber goes by hands won"
        if isinstance(options.tricks_to_win, str)
        else f"it takes {counted(options.tricks_to_win, 'trick')} to win a rubber",
        "rubbers": f"a match is {counted(options.rubbers, 'rubber')}",
        "max_hands": f"a rubber stops after {counted(options.max_hands, 'hand')}",
    }


def _brief_rules(options: TreasonOptions) -> dict[str, str]:
    return {
        "pass_cards": f"pass {counted(options.pass_cards, 'card')}",
        "treason_cards": f"{options.treason_cards} as treason card",
        "penalty": f"penalty {options.penalty}",
        "hands_to_win": f"{counted(options.hands_to_win, 'hand')} to win",
        **({"dealer_swaps": "dealer swaps a card"} if options.dealer_swaps else {}),
        **({"must_trump": "must trump"} if options.must_trump else {}),
        **({"trumps": "no trumps"} if options.trumps == "none" else {}),
        **({"ties": "last trick breaks ties"} if options.ties == "last_trick" else {}),
    }


VOCABULARY = Vocabulary("the published rules", _rules, PLAYERS, _brief_rules)
