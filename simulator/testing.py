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

from simulator import auction, cards, spelling
from simulator.auction import LOW_NO_TRUMP_BIDS, NO_TRUMP_BIDS, PASS, SUIT_BIDS
from simulator.engine.decision import GIVE, PLAY, Narrowing, is_option, narrow
from simulator.errors import BadInput, StrategyFault, matching, unknown
from simulator.files import path_of
from simulator.games.board import Board
from simulator.games.house_rules import HouseRules
from simulator.games.position import Position, Sketch, as_set
from simulator.games.troika.state import KITTY_SIZE
from simulator.players import spec
from simulator.players.declare import Function, declaration_of
from simulator.running.executor import Executor
from simulator.scripts import functions_in
from simulator.studies.core import inputs
from simulator.studies.core.setting import Setting, Strategy, read
from simulator.studies.core.wording import counted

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
    In Troika the player who led dealt, and was left to make the lowest bid. For low no-trump,
    `trumps` is `"LN"`.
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
    leader = -len(on_table) % pack.seats
    score: dict[str, int | Sequence[int]] = {"tricks": tricks} if tricks else {}
    if "face_up" in setting.game.layout.fields:
        score["face_up"] = 0  # The cards that a sketch leaves out are in other hands.
    is_low = spelling.strain_suffix(spelling.plain(trumps)) == spelling.LOW_NO_TRUMP
    sketch = Sketch(
        trick, leader, 0 if is_low else _suit(trumps), as_set(cards.read_hand(played)), score
    )
    known = [as_set(own), *[0] * (pack.seats - 1 - len(on_table)), *on_table]
    position = Position(setting.game, setting.options, setting.unit, known, sketch=sketch)
    has_auction = "bid" in setting.game.decisions
    board = Board(_dealt_by(leader, position) if has_auction else position)
    if is_low and not has_auction:
        raise BadInput(f"There is no low no-trump in {setting.game.name}.")
    trumpless = LOW_NO_TRUMP_BIDS if is_low else NO_TRUMP_BIDS
    _leave_to_dealer(board, SUIT_BIDS if sketch.trumps else trumpless)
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
    setting = _setting("troika", rule, rules)
    earlier = auction.read_bids(after, _all_bids(setting))
    if len(earlier) > 3:
        raise BadInput("At most three bids can come before yours.")
    board = Board(_dealt_by(3 - len(earlier), _deal_around(hand, setting)))
    _waive_exchanges(board)
    for bid in earlier:
        board.apply(bid)
    return _decide(strategy, setting, board, fields)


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
    _waive_exchanges(board)
    return _decide(strategy, setting, board, fields)


def gives(
    strategy: str | Function,
    hand: str,
    *,
    takes: str = "",
    trumps: str = "C",
    contract: str = "",
    game: str | None = None,
    rule: Rule = None,
    rules: HouseRules | None = None,
    **fields: Any,
) -> str:
    """Name the cards that are passed from a whole `hand`, in the order in which they are chosen.

    With `takes`, the turned card or the kitty, name instead those that the dealer then discards.
    Treason's passing has `trumps`. Troika's dealer is left with `contract`, or the lowest bid.
    """
    setting = _setting(game or _game_of(strategy), rule, rules)
    pack, taken, in_force = setting.options.pack, cards.read_hand(takes), dict(setting.options)
    needed = ("dealer_swaps" if pack.turned else "kitty") if taken else "pass_cards"
    if not in_force.get(needed):
        raise BadInput(f"No card is given up there unless the rule {needed} is set.")
    if taken and len(taken) != (size := pack.turned or KITTY_SIZE):
        raise BadInput(f"takes must be {counted(size, 'card')}, but {takes!r} is {len(taken)}.")
    spare = pack.cards & ~as_set([*cards.read_hand(hand), *taken])
    turned = cards.lowest(cards.prefer(spare, _suit(trumps))) * pack.turned
    position = _deal_around(hand, setting, sum(taken) or turned)
    board = Board(_dealt_by(0, position) if taken else position)
    if taken and not pack.turned:
        bids = auction.read_bids(contract, _all_bids(setting))
        _leave_to_dealer(board, sum(bids) or SUIT_BIDS)
    elif not taken and in_force.get("dealer_swaps"):
        board.apply(turned)
    given = []
    for _ in range(len(taken) or in_force["pass_cards"]):
        given.append(_decide(strategy, setting, board, fields))
        board.apply_named(given[-1])
    return " ".join(given)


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


def _all_bids(setting: Setting) -> int:
    return int(setting.options.in_force(setting.unit).bids)


def _deal_around(hand: str, setting: Setting, undealt: int = 0) -> Position:
    """Seat 0 has the hand. The other cards go round the other seats, which nobody sees."""
    own, pack = as_set(cards.read_hand(hand)), setting.options.pack
    if (size := cards.count(own)) != pack.hand_size:
        when = "before the play" if pack.turned else "in the auction"
        raise BadInput(f"A hand has {pack.hand_size} cards {when}, but {hand!r} has {size}.")
    rest, others = list(cards.each(pack.cards & ~own & ~undealt)), pack.seats - 1
    dealt = [own, *(sum(rest[seat::others][: pack.hand_size]) for seat in range(others))]
    return Position(setting.game, setting.options, setting.unit, dealt, undealt * pack.turned)


def _dealt_by(dealer: int, position: Position) -> Position:
    return replace(position, hand_number=(dealer + 1) % position.options.pack.seats)


def _waive_exchanges(board: Board) -> None:
    """A hand is given as it is at the decision, after any cards have changed hands."""
    while board.decision and board.decision.kind is GIVE:
        board.waive()


def _leave_to_dealer(board: Board, bids: int) -> None:
    """Three pass, and the dealer makes the lowest of these bids."""
    _waive_exchanges(board)
    while board.decision and board.decision.kind.name == "bid":
        is_dealer = board.state.seat == board.state.dealer
        if is_dealer and not board.state.options & bids:
            wanted = auction.strain_of(bids).name if bids & bids - 1 else auction.names(bids)[0]
            raise BadInput(f"These rules have no {wanted}. Name another contract, or other rules.")
        board.apply(cards.lowest(board.state.options & bids) if is_dealer else PASS)


def _field(name: str, value: object, is_bidding: bool, setting: Setting) -> object:
    """Text stands for a set of bids or of cards, whichever the field holds."""
    if not isinstance(value, str):
        return value
    if name == "high_bid" or (name == "legal" and is_bidding):
        return sum(set(auction.read_bids(value, _all_bids(setting))))
    return sum(set(cards.read_hand(value)))


def _decide(strategy: Strategy, setting: Setting, board: Board, fields: dict[str, Any]) -> str:
    assert board.decision
    kind, choice, state = board.decision.kind, 0, board.state
    known = ["history", *board.view()._asdict()]
    if invalid := sorted(fields.keys() - known):
        raise unknown("field of the view", invalid[0], known)
    given = {key: _field(key, value, kind.name == "bid", setting) for key, value in fields.items()}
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
