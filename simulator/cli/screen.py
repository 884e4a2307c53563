"""What a person who is playing sees and types. It shows only what their seat may know."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from simulator import cards, spelling
from simulator.engine import trace
from simulator.engine.decision import PLAY
from simulator.errors import BadInput
from simulator.games.board import Board
from simulator.search.knowledge import PASS, role_of
from simulator.studies.advise import words
from simulator.studies.core.wording import capitalised
from simulator.studies.replay.narration import trumps_named

SYMBOLS = dict(zip(cards.SUIT_LETTERS, "♣♦♥♠", strict=True))
HELP = "Type your choice, such as QS or 7NT; hint for advice; or quit."


class Quit(Exception):
    """The person has left the table."""


class Screen:
    def __init__(self, out: Console, own: int, hint: Callable[[Board], str]) -> None:
        self._out, self._own, self._hint = out, own, hint

    def say(self, *parts: str | Text, style: str = "") -> None:
        self._out.print(Text.assemble(*parts, style=style))

    def choose(self, board: Board) -> int:
        """Ask until the answer is a legal move."""
        decision = board.decision
        assert decision
        self._show_position(board)
        while True:
            try:
                typed = spelling.plain(input(f"{capitalised(words.verb(decision))}> "))
            except EOFError:
                raise Quit from None
            if typed in ("q", "quit", "exit"):
                raise Quit
            if typed in ("hint", "?"):
                self.say(self._hint(board))
            elif not typed and len(board.options) == 1:
                return board.options[0]
            else:
                try:
                    return _read_move(typed, board)
                except BadInput as slip:
                    self.say(str(slip))

    def watch(self, board: Board) -> None:
        """Tell the move that has just been made, if the person sees it. Cards go by the trick."""
        move, seats = board.moves[-1], len(board.position.dealt)
        names = words.seat_names(board, self._own)
        if len(board.moves) == 1 and move.seat != self._own:
            self._open_hand(board)
        if move.kind is PLAY and len(board.plays) % seats == 0:
            trick = len(board.plays) // seats
            taker = names[trace.taker_of(board.state, trick - 1)]
            self.say(f"Trick {trick}: ", self._plays(board, seats), f". Taken by {taker}.")
        elif move.kind is not PLAY and role_of(move) != PASS:
            is_seen = move.seen_by or move.seat == self._own
            done = words.action(move, move.choice) if is_seen else "discard a card, face down"
            self.say(f"{capitalised(names[move.seat])}: {done}.")

    def show_deal(self, board: Board) -> None:
        """This is for when the hand is over."""
        for seat, name in enumerate(words.seat_names(board, self._own)):
            self.say(f"  Seat {seat}, {name}:".ljust(24), self._cards(board.position.dealt[seat]))

    def _open_hand(self, board: Board) -> None:
        state, pack = board.state, board.position.options.pack
        dealer = words.seat_names(board, self._own)[state.dealer]
        self.say(f"\nNew hand. Dealer: {dealer}.", style="bold")
        if state.turned:
            self.say("Turned up: ", self._cards(state.turned))
        leftover = pack.cards & ~sum(board.position.dealt) & ~state.turned
        if pack.shows_leftover and leftover:
            self.say("Also face up: ", self._cards(leftover))

    def _show_position(self, board: Board) -> None:
        decision, state, own = board.decision, board.state, self._own
        assert decision
        if not board.moves:
            self._open_hand(board)
        is_playing = decision.kind is PLAY
        figures = words.scores(board, own) if board.position.unit != "hand" else {}
        figures |= words.scores(board, own, within_hand=True) if is_playing else {}
        lines: dict[str, str | Text] = {**figures, **words.contract(board, own)}
        if is_playing or board.position.options.pack.turned:
            lines["Trumps"] = trumps_named(state.trumps) + ", and low cards win" * bool(state.low)
        if state.got[own] and not board.plays[len(board.position.dealt) - 1 :]:
            lines["You got"] = self._cards(state.got[own])
        if is_playing:
            lines[f"Trick {decision.trick + 1}"] = (
                self._plays(board, decision.on_table) or "your lead"
            )
        lines["You hold"] = self._cards(state.hand)
        if decision.kind.noun != "card":
            lines["Legal"] = " ".join(words.option_name(decision, x) for x in board.options)
        else:
            lines["Legal"] = (
                "any card" if state.options == state.hand else self._cards(state.options)
            )
        self.say()
        width = max(map(len, lines)) + 2
        for label, text in lines.items():
            self.say(f"{label}:".ljust(width), text)

    def _plays(self, board: Board, latest: int) -> Text:
        names, plays = words.seat_names(board, self._own), board.plays[len(board.plays) - latest :]
        return Text(", ").join(
            Text.assemble(f"{names[x]} ", self._cards(card)) for x, card in plays
        )

    def _cards(self, some: int) -> Text:
        """Write cards by suit, in alternate colours and from the top down."""
        suits = []
        for letter in "SHCD":
            if names := [name for name in cards.names(some)[::-1] if name[1] == letter]:
                symbol = SYMBOLS[letter] if self._out.encoding.startswith("utf") else letter
                text = " ".join(name[0] + symbol for name in names)
                suits.append(Text(text, "bold red" if letter in "HD" else "bold"))
        return Text("  ").join(suits)


def _read_move(typed: str, board: Board) -> int:
    assert board.decision
    kind = board.decision.kind
    if typed in ("", "help"):
        raise BadInput(HELP)
    if kind.noun == "card":
        names = spelling.card_names(typed)
    else:
        names = spelling.bid_names(typed) if kind.noun == "bid" else [spelling.suit_letter(typed)]
    for option in (each for each in board.options if kind.names(each) == names):
        return option
    legal = " ".join(kind.names(board.state.options))
    raise BadInput(f"You cannot choose {' '.join(names) or typed}. Choose one of {legal}.")
