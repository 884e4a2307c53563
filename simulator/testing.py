"""Set up a position in a line, and see what a strategy does in it.

    assert plays(dumper, hand="QS 4S AH", table="KS", trumps="H") == "QS"

A strategy is a function or a SPEC, and runs as plain Python. Cards, suits and bids are written as
players write them. `rules` is a preset or a file, and `rule` changes single options.
Any other keyword sets the view's field of that name; one that is a set of cards can be text.
"""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from simulator import auction, cards
from simulator.compiler.lanes import Block
from simulator.engine import tricks as play
from simulator.engine.decision import PLAY, Decision, Narrowing, is_option, narrow
from simulator.engine.seats import pack
from simulator.errors import BadInput, StrategyFault, matching, unknown
from simulator.files import path_of
from simulator.games.game import Game
from simulator.games.house_rules import HouseRules
from simulator.games.treason.view import view_for
from simulator.games.troika import bidding
from simulator.games.troika.view import auction_view, play_view
from simulator.players import spec
from simulator.players.declare import Function, declaration_of
from simulator.running.executor import Executor
from simulator.scripts import functions_in
from simulator.studies import inputs
from simulator.studies.setting import Setting, Strategy, read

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
    """The card played from `hand`, after the `table`'s cards in order, with `trumps` such as `"H"`.

    `played` is the cards of earlier tricks. In Treason, `tricks` is those held, clockwise from you.
    In Troika the player who led is the declarer, with a bid of 6.
    """
    setting, in_force, lane = _set_up(game or _game_of(strategy), rule, rules)
    found = setting.game
    players, size = setting.options.pack.seats, setting.options.pack.hand_size
    own, on_table, gone = cards.read_hand(hand), cards.read_plays(table), cards.read_hand(played)
    _possible([*own, *on_table, *gone], found)
    if not (own and 0 <= trick < size and all(0 <= held <= size for held in tricks)):
        raise BadInput(f"A position needs a hand, a trick below {size}, and no negative tricks.")
    if len(own) > size:
        raise BadInput(f"The hand has {len(own)} cards, but each player is dealt {size}.")
    if tricks and found.name != "treason":
        raise BadInput("Troika counts points, not tricks. Write points=(OURS, THEIRS).")
    if any(tricks[players:]):
        raise BadInput(f"tricks has {len(tricks)} numbers, but there are {players} players.")
    if len(on_table) >= players:
        raise BadInput(f"The table can hold at most {players - 1} cards before yours.")
    leader = -len(on_table) % players
    for seat, card in enumerate(on_table, start=leader):
        lane.dealt[seat] = card
    lane.dealt[0] = sum(own)
    play.start_play(lane, leader, _suit(trumps))
    lane.played, lane.dealer = sum(gone), players - 1
    if found.name == "treason":
        lane.tricks = pack(tricks)
    else:
        lane.declarer, lane.contract = leader, auction.bid(6, no_trump=not lane.trumps)
    play.offer_lead(lane)
    for position, card in enumerate(on_table):
        lane.choice = card
        play.play_card(lane, players, trick, position == 0, False)
    turn = in_force, trick, len(on_table), not on_table, len(on_table) == players - 1
    decision = Decision(
        PLAY, view_for(players) if found.name == "treason" else play_view, turn, trick=trick
    )
    history = list(enumerate(on_table, start=leader))
    return _decide(strategy, setting, lane, decision, {"history": history} | fields)


def bids(
    strategy: str | Function,
    hand: str,
    after: str = "",
    *,
    rule: Rule = None,
    rules: HouseRules | None = None,
    **fields: Any,
) -> str:
    """The Troika bid made on `hand` `after` these, such as `"pass 7NT"`. Three make you dealer."""
    setting, in_force, lane = _set_up("troika", rule, rules)
    earlier = auction.read_bids(after)
    if len(earlier) > 3:
        raise BadInput("At most three bids can come before yours.")
    lane.dealt[0], lane.dealer = _whole_hand(hand, setting), 3 - len(earlier)
    for position, bid in enumerate(earlier):
        bidding.offer_bids(lane, in_force, position)
        if not bid & lane.options:
            raise BadInput(
                f"Bid {position + 1} of {after!r} cannot be {auction.names(bid)[0]}. "
                f"The legal bids were {' '.join(auction.names(lane.options))}."
            )
        lane.choice = bid
        bidding.take_bid(lane, in_force)
    bidding.offer_bids(lane, in_force, len(earlier))
    return _decide(
        strategy, setting, lane, Decision(bidding.BID, auction_view, (in_force,)), fields
    )


def names_trumps(
    strategy: str | Function,
    hand: str,
    *,
    rule: Rule = None,
    rules: HouseRules | None = None,
    **fields: Any,
) -> str:
    """The letter of the suit named on `hand`, by a Troika dealer who has been left to bid 6."""
    setting, in_force, lane = _set_up("troika", rule, rules)
    lane.dealt[0], lane.contract = _whole_hand(hand, setting), auction.bid(6)
    bidding.offer_trumps(lane)
    return _decide(
        strategy, setting, lane, Decision(bidding.TRUMPS, auction_view, (in_force,)), fields
    )


def _set_up(game: str, rule: Rule, rules: HouseRules | None) -> tuple[Setting, Any, Any]:
    setting = read(Executor(inputs.workers(None)), game, 1, rule=rule, rules=rules)
    return setting, setting.options.in_force(setting.unit), next(iter(Block(setting.game.layout)))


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


def _whole_hand(hand: str, setting: Setting) -> int:
    own, size = _possible(cards.read_hand(hand), setting.game), setting.options.pack.hand_size
    if len(own) != size:
        raise BadInput(f"A hand has {size} cards in the auction, but {hand!r} has {len(own)}.")
    return sum(own)


def _possible(every: list[int], game: Game) -> list[int]:
    for card in every:
        if every.count(card) > 1:
            raise BadInput(f"The position has {cards.names(card)[0]} twice.")
        if not card & game.options.read().pack.cards:
            raise BadInput(f"{cards.names(card)[0]} is not in {game.name}'s pack.")
    return every


def _field(name: str, value: object, decision: Decision) -> object:
    """Text stands for a set of bids or of cards, whichever the field holds."""
    if not isinstance(value, str):
        return value
    holds_bids = name == "high_bid" or (name == "legal" and decision.kind is bidding.BID)
    return sum(set(auction.read_bids(value) if holds_bids else cards.read_hand(value)))


def _decide(
    strategy: Strategy, setting: Setting, lane: Any, decision: Decision, fields: Any
) -> str:
    kind, choice = decision.kind, 0
    known = ["history", *decision.seen(lane, 0)._asdict()]
    if strangers := sorted(fields.keys() - known):
        raise unknown("field of the view", strangers[0], known)
    given = {key: _field(key, value, decision) for key, value in fields.items()}
    for link in setting.players([strategy])[0].chains[kind.name]:
        view = {"history": [], **decision.seen(lane, 0)._asdict()}
        if link.is_tactic and decision.trick >= link.until:
            continue
        choice = kind.read(link.function(SimpleNamespace(**view | given), *link.arguments) or 0)
        narrow(lane, link.is_tactic, choice, Narrowing(link.forbids))
    if not is_option(lane, choice):
        raise StrategyFault(
            f"The strategy chose {' '.join(kind.names(choice)) or 'nothing'}. "
            f"The legal {kind.noun}s were {' '.join(kind.names(lane.options))}."
        )
    return kind.names(choice)[0]
