"""A person who has only the printed bidding card, and does what its words say."""

import html
import re

RANKS = "23456789TJQKA"
CARD = r"\b[2-9TJQKA][CDHS]\b"
ACES_AND_KINGS = [rank + suit for rank in "AK" for suit in "CDHS"]
SUFFIXES = {"Suit": "", "No-trump": "NT", "Low no-trump": "LN"}


def plain(markup):
    text = html.unescape(re.sub("<[^>]*>", "", markup)).strip()
    text = re.sub("10(?=[♣♦♥♠])", "T", text)
    return text.translate(str.maketrans("♣♦♥♠\N{MINUS SIGN}", "CDHS-"))


def rows_of(table):
    rows = re.findall("<tr>(.*?)</tr>", table, re.DOTALL)
    return [[plain(x) for x in re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row)] for row in rows]


def suits(hand):
    return {suit: [card for card in hand if card[1] == suit] for suit in "CDHS"}


def trumps(hand):
    """Of suits whose cards are just alike the card allows either, and this takes the last."""
    held = suits(hand)
    ranks = {x: sorted((RANKS.index(card[0]) for card in held[x]), reverse=True) for x in held}
    return max("SHDC", key=lambda suit: (len(held[suit]), ranks[suit]))


def times(line, hand, best):
    """Say how many times one line of a count applies."""
    held, longest = suits(hand), trumps(hand)
    side = [card for card in hand if card[1] != longest]
    short = {suit: max(2 - len(cards), 0) for suit, cards in held.items()}

    def behind(needed):
        return sum(len(x) - 2 for x in held.values() if sum(card in needed for card in x) == 2)

    worded = {
        "each trump": len(held[longest]),
        "the ace of trumps": "A" + longest in hand,
        "the king or queen of trumps, each": sum(card[0] in "KQ" for card in held[longest]),
        "each side ace": sum(card[0] == "A" for card in side),
        "each singleton (twice for a void)": sum(short.values()),
        "just one heart (twice for none)": short["H"],
        "each heart after the second": len(held["H"][2:]),
        "with 5H, each trump more than you have hearts": ("5H" in hand)
        * (len(held[longest]) - len(held["H"])),
        "each ace": sum(card[0] == "A" for card in hand),
        "each king": sum(card[0] == "K" for card in hand),
        "each queen": sum(card[0] == "Q" for card in hand),
        "each further card in a suit with both ace and king": behind(ACES_AND_KINGS),
        "each further card in a suit with its best and second best": behind(best[:8]),
        "each best card of a suit": sum(card in best[:4] for card in hand),
        "each second best": sum(card in best[4:8] for card in hand),
        "each third best": sum(card in best[8:] for card in hand),
        "each card after the third in your longest suit": len(held[longest][3:]),
        "each heart": len(held["H"]),
    }
    if line in worded:
        return worded[line]
    wanted, _, unwanted = line.partition(" without ")
    named = re.findall(CARD, wanted)
    assert named, line
    if line.endswith(" together"):
        return set(named) <= set(hand)
    if set(re.findall(CARD, unwanted)) & set(hand):
        return 0
    among = side if "outside trumps" in line else hand
    return sum(card in among for card in named)


def holds(when, needs, calls):
    """`calls` are the bids of those on the `left` and `right` and of `partner`, from the lowest."""
    last = list(calls)[-1] if calls else None
    is_theirs = last in ("left", "right")
    if strain := re.fullmatch("they outbid partner's (.*)", when):
        suffix = SUFFIXES[strain[1].capitalize()]
        return is_theirs and calls.get("partner", "none").lstrip("0123456789") == suffix
    if when == "both opponents have bid":
        return {"left", "right"} <= set(calls)
    if when == "the highest bid is on your left":
        return last == "left"
    if when.startswith("they hold the bid and "):
        return is_theirs and holds(when.replace("hold the bid and ", ""), needs, calls)
    if lead := re.fullmatch(r"we lead by (\d+) or more", when):
        return needs["they"] - needs["we"] >= int(lead[1])
    team, first, last = re.fullmatch(r"(we|they) need (\d+)(?: to (\d+)| or fewer)", when).groups()
    return int(first) <= needs[team] <= int(last) if last else needs[team] <= int(first)


class Reader:
    def __init__(self, page):
        self.text = plain(page.partition("<body>")[2])
        self.sums = {
            plain(caption): rows_of(rest)
            for caption, rest in re.findall(
                "<caption>(.*?)</caption>(.*?)</table>", page, re.DOTALL
            )
        }
        headings, labels, *rows = rows_of(page.partition('<table class="grid">')[2])
        self.strains = [heading.partition(" bid")[0] for heading in headings[2:]]
        width = len(labels) // len(self.strains)
        self.cells = {}
        for row in rows:
            if len(row) == len(labels) + 2:
                place = row.pop(0)
            for n, (label, cell) in enumerate(zip(labels, row[1:], strict=True)):
                own = self.cells.setdefault((place, row[0], self.strains[n // width]), {})
                own[int(label.strip("≤+"))] = cell.rstrip("?")
        order = re.search(r"each count in turn: (.*?)\. Make the first", self.text)
        self.order = [x.capitalize() for x in order[1].split(", then ")] if order else ["Suit"]
        noted = re.search("At low no-trump the (best cards are [^.]*)", self.text)
        self.best = re.findall(CARD, noted[1]) if noted else []
        self.examples = re.findall('<p class="example"><b>(.*?)</b>(.*?)</p>', page)

    def count(self, strain, hand, applies):
        lines = self.sums.get(f"{strain} count", [])
        total = sum(int(number) * times(line, hand, self.best) for line, number in lines)
        changes = [
            row for row in self.sums.get("Then add, for all that apply", []) if row[0] != "When"
        ]
        return total + sum(int(x[1 + self.strains.index(strain)]) for x in changes if applies(x[0]))

    def read_off(self, hand, place, highest, applies):
        """Give the first bid under the counts, or None."""
        for strain in self.order:
            if row := self.cells.get((place, highest, strain)):
                cell = row[min(max(self.count(strain, hand, applies), min(row)), max(row))]
                if cell:
                    return cell + SUFFIXES[strain] * cell.isdigit()
        return None

    def call(self, hand, place, highest, applies, legal, would_win):
        """`legal` lists the calls from the lowest up, and `would_win` is asked about a bid."""
        call = self.read_off(hand, place, highest, applies)
        sure = re.search(
            r"eight sure tricks.*?bid (\w+) if it is legal(, or as dealer)?", self.text
        )
        tops = [rank + x for x, held in suits(hand).items() for rank in RANKS[::-1][: len(held)]]
        if sure and sure[1] in legal and set(hand) == set(tops):
            least = next(bid for bid in legal if bid.endswith("NT"))
            call = least if sure[2] and place == "dealer" else sure[1]
        if call and place == "dealer" and "no higher in a strain than would win" in self.text:
            alike = [x for x in legal if x.lstrip("0123456789") == call.lstrip("0123456789")]
            call = next(bid for bid in alike if bid == call or would_win(bid))
        return call or legal[0]
