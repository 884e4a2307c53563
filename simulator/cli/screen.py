"""What a person who is playing sees and types. It shows only what their seat may know."""

from collections.abc import Callable, Mapping

from rich.console import Console
from rich.text import Text

from simulator import cards, spelling
from simulator.engine import trace
from simulator.engine.decision import PLAY
from simulator.engine.seats import at_seat
from simulator.errors import BadInput
from simulator.games.board import Board
from simulator.reports import printable, terminal
from simulator.search.knowledge import PASS, role_of
from simulator.studies.advise import words
from simulator.studies.core.profile import advice_profile
from simulator.studies.core.wording import capitalised, listed

HELP = (
    "Type your choice, such as QS or 7NT; hint for advice; or quit.\n"
    "Enter alone will do if you have no choice."
)
PROMPTS = {"name": "Trumps", "pass": "Card to pass", "discard": "Card to discard"}


class Quit(KeyboardInterrupt):
    """The person has left the table. As after Ctrl-C, a log keeps the hands that were finished."""


class Screen:
    def __init__(self, out: Console, own: int, hint: Callable[[Board], str]) -> None:
        self._out, self._own, self._hint = out, own, hint

    def say(self, *parts: str | Text, style: str = "") -> None:
        self._out.print(Text.assemble(*parts, style=style))

    def choose(self, board: Board) -> int:
        """Ask until the answer is a legal move."""
        assert board.decision
        self._show_position(board)
        verb = words.verb(board.decision)
        while True:
            try:
                typed = spelling.plain(input(f"{PROMPTS.get(verb, capitalised(verb))}> "))
            except EOFError:
                self.say()
                raise Quit from None
            if typed in ("quit", "exit"):
                raise Quit
            try:
                if typed not in ("hint", "?"):
                    return _read_move(typed, board)
                self.say(self._hint(board))
            except BadInput as slip:
                self.say(printable(str(slip)))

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

    def show_result(self, board: Board) -> None:
        """Show the whole deal and its score, once the hand is over."""
        position, own = board.position, self._own
        names, seats = words.seat_names(board, own), len(position.dealt)
        result, numbers = advice_profile(position.game).result(board, names)
        lines: dict[str, str | Text] = {
            capitalised(names[seat]): self._cards(position.dealt[seat])
            for seat in (*range(own, seats), *range(own))
        }
        if leftover := _leftover(board):
            lines["Left over"] = self._cards(leftover)
        lines |= {"Result": result, **words.scores(board, own, within_hand=True)}
        lines |= {label: words.by_side(board, own, each) for label, each in numbers.items()}
        if position.unit != "hand":
            lines |= words.scores(board, own)
        self.say("\nThe hand is over. This was the deal.", style="bold")
        self._show(lines)

    def show_winners(self, board: Board) -> None:
        """Say who has won the rubber or match that this hand ended."""
        names, sides = words.seat_names(board, self._own), board.position.options.sides
        won = [x for n, x in enumerate(names) if at_seat(board.state.contest_winners, n % sides)]
        who = listed(words.person(each) for each in sorted(won, key=lambda name: name != "you"))
        how = "won" if len(won) == board.position.game.team_size else "shared"
        self.say(f"\nThe {board.position.unit} is {how} by {who}.", style="bold")

    def _show(self, lines: Mapping[str, str | Text]) -> None:
        terminal.show_pairs(((f"{label}:", text) for label, text in lines.items()), self._out)

    def _open_hand(self, board: Board) -> None:
        position = board.position
        dealer = words.seat_names(board, self._own)[position.dealer]
        self.say(f"\nNew hand. Dealer: {dealer}.", style="bold")
        shown = _leftover(board) if position.options.pack.shows_leftover else 0
        face_up = {"Turned up": position.turned, "Also face up": shown}
        self._show({label: self._cards(some) for label, some in face_up.items() if some})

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
            lines["Trumps"] = words.trumps(board)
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
        self._show(lines)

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
                is_unicode = self._out.encoding.startswith("utf")
                symbol = spelling.SYMBOL_OF[letter] if is_unicode else letter
                text = " ".join(name[0] + symbol for name in names)
                suits.append(Text(text, "bold red" if letter in "HD" else "bold"))
        return Text("  ").join(suits)


def _leftover(board: Board) -> int:
    position = board.position
    return position.options.pack.cards & ~sum(position.dealt) & ~position.turned


def _read_move(typed: str, board: Board) -> int:
    """A rank will do if only one legal card has it, and an empty line makes a forced move."""
    assert board.decision
    kind = board.decision.kind
    legal = {kind.names(each)[0]: each for each in board.options}
    if typed == "help" or (not typed and len(legal) > 1):
        raise BadInput(HELP)
    if not typed:
        names = list(legal)
    elif kind.noun != "card":
        names = spelling.bid_names(typed) if kind.noun == "bid" else [spelling.suit_letter(typed)]
    elif len(ranks := spelling.rank_letters(typed)) == 1:
        names = [name for name in legal if name[0] == ranks[0]]
        if len(names) > 1:
            raise BadInput(f"Say which: {listed(names, 'or')}.")
    else:
        names = spelling.card_names(typed)
    if (name := " ".join(names)) not in legal:
        raise BadInput(f"You cannot choose {name or typed.upper()}. Choose from {' '.join(legal)}.")
    return legal[name]
