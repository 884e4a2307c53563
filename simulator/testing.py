"""Set up a position in a line, and see what a strategy does in it.

    assert plays(dumper, hand="QS 4S AH", table="KS", trumps="H") == "QS"

A strategy is a function or a SPEC, and runs as plain Python. Cards, suits and bids are written as
players write them. `rules` is a preset or a file, and `rule` changes single options.
Any other keyword sets the view's field of that name; one that is a set of cards can be text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from simulator import auction, cards
from simulator.auction import NO_TRUMP_BIDS, PASS, SUIT_BIDS
from simulator.engine.decision import PLAY, Narrowing, is_option, narrow
from simulator.errors import BadInput, StrategyFault, matching, unknown
from simulator.files import path_of
from simulator.games.board import Board
from simulator.games.house_rules import HouseRules
from simulator.games.position import Position, Sketch, as_set
from simulator.players import spec
from simulator.players.declare import Function, declaration_of
from simulator.running.executor import Executor
from simulator.scripts import functions_in
from simulator.studies.core import inputs
from simulator.studies.core.setting import Setting, Strategy, read

Rule = Mapping[str, object] | None


def plays(
    strategy: str | Function,
    hand: str,
    table: str = "",
    trumps: str | int | None = None,
    *,
    played: str = "",
    trick: int = 0,
    tricks: Sequence[int] = (),
    game: str | None = None,
    rule: Rule = None,
    rules: HouseRules | None = None,
    **fields: Any,
) -> str:
    """Name the card played from `hand` after the `table`'s cards, with `trumps` such as `"H"`.

    `played` is the cards of earlier tricks. In Treason, `tricks` is those held, clockwise from you.
    In Troika the player who led dealt, and was left to make the lowest bid.
    """
    setting = _setting(game or _game_of(strategy), rule, rules)
    pack, own, on_table = setting.options.pack, cards.read_hand(hand), cards.read_plays(table)
    if not (own and all(0 <= held <= pack.hand_size for held in tricks)):
        raise BadInput(f"A position needs a hand, and tricks from 0 to {pack.hand_size}.")
    if tricks and "tricks" not in setting.game.layout.fields:
        raise BadInput("This game counts points, not tricks. Write points=(OURS, THEIRS).")
    if any(tricks[pack.seats :]):
        raise BadInput(f"tricks has {len(tricks)} numbers, but there are {pack.seats} players.")
    if len(on_table) >= pack.seats:
        raise BadInput(f"The table can hold at most {pack.seats - 1} cards before yours.")
    leader, score = -len(on_table) % pack.seats, {"tricks": tricks} if tricks else {}
    sketch = Sketch(trick, leader, _suit(trumps), as_set(cards.read_hand(played)), score)
    known = [as_set(own), *[0] * (pack.seats - 1 - len(on_table)), *on_table]
    position = Position(setting.game, setting.options, setting.unit, known, sketch=sketch)
    has_auction = "bid" in setting.game.decisions
    board = Board(_dealt_by(leader, position) if has_auction else position)
    _leave_to_dealer(board, SUIT_BIDS if sketch.trumps else NO_TRUMP_BIDS)
    if board.decision and board.decision.kind is not PLAY:
        board.apply(sketch.trumps & cards.ACES)
    for card in on_table:
        board.apply(card)
    return _decide(strategy, setting, board, fields)


def bids(
    strategy: str | Function,
    hand: str,
    after: str = "",
    *,
    rule: Rule = None,
    rules: HouseRules | None = None,
    **fields: Any,
) -> str:
    """Name the Troika bid made on `hand` `after` bids such as `"pass 7NT"`. The dealer is 4th."""
    setting, earlier = _setting("troika", rule, rules), auction.read_bids(after)
    if len(earlier) > 3:
        raise BadInput("At most three bids can come before yours.")
    position = _dealt_by(3 - len(earlier), _deal_around(hand, setting))
    return _decide(strategy, setting, Board(replace(position, moves=earlier)), fields)


def names_trumps(
    strategy: str | Function,
    hand: str,
    *,
    rule: Rule = None,
    rules: HouseRules | None = None,
    **fields: Any,
) -> str:
    """Give the suit's letter that a Troika dealer names on `hand`, left with the lowest bid."""
    setting = _setting("troika", rule, rules)
    board = Board(_dealt_by(0, _deal_around(hand, setting)))
    _leave_to_dealer(board, SUIT_BIDS)
    return _decide(strategy, setting, board, fields)


def _setting(game: str, rule: Rule, rules: HouseRules | None) -> Setting:
    return read(Executor(inputs.workers(None)), game, 1, rule=rule, rules=rules)


def _game_of(strategy: str | Function) -> str:
    """A built-in name may be of either game, and is taken as Treason's."""
    function: object = strategy
    if isinstance(strategy, str) and (named := spec.parse(strategy)).file:
        functions = functions_in(path_of(named.file))
        function = functions.get(matching(named.name, functions) or "")
    declared = declaration_of(function)
    return declared.game if declared else "treason"


def _suit(given: str | int | None) -> int:
    if not given or given in cards.SUITS:
        return int(given or 0)
    return cards.read_suit(str(given))


def _deal_around(hand: str, setting: Setting) -> Position:
    """Seat 0 has the hand. The other cards go round the other seats, which nobody sees."""
    own, pack = as_set(cards.read_hand(hand)), setting.options.pack
    if (size := cards.count(own)) != pack.hand_size:
        raise BadInput(
            f"A hand has {pack.hand_size} cards in the auction, but {hand!r} has {size}."
        )
    rest, others = list(cards.each(pack.cards & ~own)), pack.seats - 1
    dealt = [own, *(sum(rest[seat::others]) for seat in range(others))]
    return Position(setting.game, setting.options, setting.unit, dealt)


def _dealt_by(dealer: int, position: Position) -> Position:
    return replace(position, hand_number=(dealer + 1) % position.options.pack.seats)


def _leave_to_dealer(board: Board, strain: int) -> None:
    while board.decision and board.decision.kind.name == "bid":
        is_dealer = board.state.seat == board.state.dealer
        if is_dealer and not board.state.options & strain:
            raise BadInput("These rules have no no-trump. Name trumps.")
        board.apply(cards.lowest(board.state.options & strain) if is_dealer else PASS)


def _field(name: str, value: object, is_bidding: bool) -> object:
    """Text stands for a set of bids or of cards, whichever the field holds."""
    if not isinstance(value, str):
        return value
    holds_bids = name == "high_bid" or (name == "legal" and is_bidding)
    return sum(set(auction.read_bids(value) if holds_bids else cards.read_hand(value)))


def _decide(strategy: Strategy, setting: Setting, board: Board, fields: dict[str, Any]) -> str:
    assert board.decision
    kind, choice, state = board.decision.kind, 0, board.state
    known = ["history", *board.view()._asdict()]
    if strangers := sorted(fields.keys() - known):
        raise unknown("field of the view", strangers[0], known)
    given = {key: _field(key, value, kind.name == "bid") for key, value in fields.items()}
    if board.position.sketch and "face_up" in known:
        state.face_up = 0  # The cards that a sketch leaves out are in other hands.
    for link in setting.players([strategy])[0].chains[kind.name]:
        if link.is_tactic and board.decision.trick >= link.until:
            continue
        view = SimpleNamespace(**{"history": board.plays, **board.view()._asdict(), **given})
        choice = kind.read(link.function(view, *link.arguments) or 0)
        narrow(state, link.is_tactic, choice, Narrowing(link.forbids))
    if not is_option(state, choice):
        raise StrategyFault(
            f"The strategy chose {' '.join(kind.names(choice)) or 'nothing'}. "
            f"The legal {kind.noun}s were {' '.join(kind.names(state.options))}."
        )
    return kind.names(choice)[0]
