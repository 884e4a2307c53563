"""Tidies any text that users type, and gives cards, suits and bids their standard names.

`cards` and `auction` turn those names into sets. Ambiguous text is refused, with the reason.
"""

import re
from collections.abc import Iterable

from simulator.errors import BadInput

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "CDHS"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
PASS_NAME, NO_TRUMP, LOW_NO_TRUMP = "pass", "NT", "LN"
NO_JOKERS = "Jokers cannot be modelled: every card has a suit and a rank, and is in the pack once."

# A strain follows the level in a bid's standard name. Players write each in several ways.
_NO_TRUMPS = "n", "nt", "no", "no trump", "no trumps"
STRAINS = {
    NO_TRUMP: _NO_TRUMPS,
    LOW_NO_TRUMP: tuple(
        f"{low} {rest}" for low in ("l", "lo", "low") for rest in ("", *_NO_TRUMPS)
    ),
}

Written = str | Iterable[str]

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), start=1)}
_RANK_NAMES = (*list(_NUMBERS)[1:10], "jack", "queen", "king", "ace")
_RANK_WORDS = dict(zip(_RANK_NAMES, RANK_LETTERS, strict=True)) | {"deuce": "2"}
SUIT_SYMBOLS = "♣♦♥♠"
SYMBOL_OF = dict(zip(SUIT_LETTERS, SUIT_SYMBOLS, strict=True))
_SUIT_WORDS = {
    word: symbol
    for name, symbol in zip(SUIT_NAMES, SUIT_SYMBOLS, strict=True)
    for word in (name, name.removesuffix("s"))
}
_SYMBOLS_AS_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)

# Word processors, web pages and phones put these in place of what was typed.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-")
    | dict.fromkeys("\N{ZERO WIDTH SPACE}\N{WORD JOINER}\ufe0e\ufe0f\ufeff", "")
    | dict(zip("♧♢♡♤", SUIT_SYMBOLS, strict=True))
)
QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e"
_WORD = re.compile(rf"[^\s,;:/|_&+()\[\]{QUOTES}]+")

_RANK, _SUIT = f"[{RANK_LETTERS}]", f"[{SUIT_LETTERS}{SUIT_SYMBOLS}]"
_RANKS = f"(?:{_RANK}+|-)"  # A dash is a void.
# A word has one of these forms. Only symbols can join suits, or `jacks` would be JC, AC and KS.
_FORMS = {
    "ranks": _RANKS,
    "suit": _SUIT,
    "suit last": f"{_RANKS}{_SUIT}|(?:{_RANK}{_SUIT})+|(?:{_RANKS}[{SUIT_SYMBOLS}])+",
    "suit first": f"{_SUIT}{_RANKS}|(?:{_SUIT}{_RANK})+|(?:[{SUIT_SYMBOLS}]{_RANKS})+",
    "dotted": rf"{_RANKS}?(?:\.{_RANKS}?){{3}}",
}


def plain(text: object) -> str:
    """Put text in lower case, with ordinary spaces and minus signs, and no quotes round it."""
    return " ".join(plain_signs(str(text)).lower().split()).strip(f"{QUOTES} ")


def plain_signs(text: str) -> str:
    """Replace each kind of dash with a hyphen, and remove invisible characters."""
    return text.translate(_PLAIN)


def card_names(given: Written, in_order: bool = False) -> list[str]:
    """Name the cards in the order written. `in_order` refuses a dotted hand, which has none."""
    if not isinstance(given, str):
        return [name for each in _texts(given) for name in card_names(each, in_order)]
    words = [_with_form(word) for word in _card_words(given)]
    if in_order and any(form == "dotted" for form, _ in words):
        raise BadInput(f"{given!r} is a hand by suits. Write the cards in order, as in 2C 9C AC.")
    return [name for form, word in _join_suits(words, given) for name in _names_in(form, word)]


def rank_letters(given: str) -> list[str]:
    """Read text that names only ranks, such as `Q K` or `queens`. Other text gives no ranks."""
    plurals = {f"{word}s": letter for word, letter in _RANK_WORDS.items()} | {"sixes": "6"}
    letters = "".join(plurals.get(word) or _in_letters(word) for word in _card_words(given))
    return list(letters) if re.fullmatch(f"{_RANK}+", letters) else []


def suit_letter(given: str) -> str:
    """Read a suit as one of `SUIT_LETTERS`, or as `NO_TRUMP`."""
    text = plain(given)
    if text == "none" or strain_suffix(text) == NO_TRUMP:
        return NO_TRUMP
    if not re.fullmatch(_SUIT, suit := _in_letters(text)):
        raise BadInput(f"{given!r} is not a suit. Write {', '.join(SUIT_NAMES)}, a letter or NT.")
    return suit.translate(_SYMBOLS_AS_LETTERS)


def bid_names(given: Written) -> list[str]:
    """Name the bids in the order written, as in `pass`, `7` and `7NT`."""
    if not isinstance(given, str):
        return [name for each in _texts(given) for name in bid_names(each)]
    words = re.findall(r"\d+|[^\d-]+", "-".join(_WORD.findall(plain(given))))
    # A bid starts at each level and at each pass.
    bids: list[list[str]] = []
    for word in (_NUMBERS.get(word, word) for word in words):
        if word.isdecimal() or word in ("p", PASS_NAME) or not bids:
            bids.append([])
        bids[-1].append(word)
    return [_bid_name(*bid) for bid in bids]


def _bid_name(level: str, *rest: str) -> str:
    if level in ("p", PASS_NAME) and not rest:
        return PASS_NAME
    strain = strain_suffix(" ".join(rest)) if rest else ""
    if level in _NUMBERS.values() and strain is not None:
        return level + strain
    problem = f"{' '.join((level, *rest))!r} is not a bid."
    if level in _NUMBERS.values() and re.fullmatch(_SUIT, _in_letters(rest[-1])):
        raise BadInput(f"{problem} Trumps are named after the auction, so write {level}.")
    raise BadInput(f"{problem} Write pass, or a level from 1 to {len(_NUMBERS)}, as in 7 or 7NT.")


def strain_suffix(text: str) -> str | None:
    """Find the key of `STRAINS` that this plain text spells, if there is one."""
    for strain, spellings in STRAINS.items():
        if re.sub(r"[ _-]", "", text) in (each.replace(" ", "") for each in spellings):
            return strain
    return None


def _texts(given: object) -> list[str]:
    return [str(each) for each in given] if isinstance(given, Iterable) else [str(given)]


def _card_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(plain(text)) if word not in ("the", "of", "and")]


def _in_letters(word: str) -> str:
    return _RANK_WORDS.get(word) or _SUIT_WORDS.get(word) or word.upper().replace("10", "T")


def _with_form(word: str) -> tuple[str, str]:
    letters = _in_letters(word)
    for form, pattern in _FORMS.items():
        if re.fullmatch(pattern, letters):
            return form, letters.translate(_SYMBOLS_AS_LETTERS)
    if word in ("joker", "jokers"):
        raise BadInput(NO_JOKERS)
    if "." in word.strip("."):
        raise BadInput(
            f"Cannot read the hand {word.upper()!r}. Write the ranks in all four suits, spades "
            "first and - for a void, as in AKQ.T98.7.-"
        )
    raise BadInput(
        f"{word.upper()!r} is not a card. Write a rank of {RANK_LETTERS} and a suit of "
        f"{SUIT_LETTERS}, such as QS."
    )


def _join_suits(words: list[tuple[str, str]], given: str) -> list[tuple[str, str]]:
    """Join ranks that stand alone to their suit, which is always before them or always after."""
    loose = [form for form, _ in words if form in ("ranks", "suit")]
    is_suit_last = loose[-1:] == ["suit"]
    joined: list[tuple[str, str]] = []
    takes_more_ranks = False
    previous = ""
    for form, word in reversed(words) if is_suit_last else words:
        if form == "ranks" and takes_more_ranks:
            suited = joined.pop()[1]
            joined.append(
                ("suit last", word + suited) if is_suit_last else ("suit first", suited + word)
            )
        elif form == "ranks" or (previous, form, is_suit_last) == ("ranks", "suit last", False):
            ranks = word if form == "ranks" else joined[-1][1][-1]
            raise BadInput(
                f"Cannot tell the suit of {ranks} in {given!r}. Give each card its own suit, as in "
                "AS KS 9H, or start each suit with its name, as in S:AK H:9."
            )
        else:
            joined.append((form, word))
            takes_more_ranks = form == "suit" or (form == "suit first" and not is_suit_last)
        previous = form
    for suit in (word for form, word in joined if form == "suit"):
        raise BadInput(f"The suit {suit} has no rank in {given!r}. Write a card such as Q{suit}.")
    return joined[::-1] if is_suit_last else joined


def _names_in(form: str, word: str) -> list[str]:
    if form == "dotted":
        groups = list(zip(word.split("."), reversed(SUIT_LETTERS), strict=True))
    elif form == "suit last":
        groups = re.findall(f"([^{SUIT_LETTERS}]+)(.)", word)
    else:
        groups = [(each[1:], each[0]) for each in re.findall(f".[^{SUIT_LETTERS}]+", word)]
    return [rank + suit for ranks, suit in groups for rank in ranks if rank != "-"]
