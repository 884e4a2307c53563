"""Says in a few lines why a function cannot be compiled, and where in the user's code."""

import builtins
import dis
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from simulator.compiler import fingerprint
from simulator.errors import Uncompilable, did_you_mean

_OURS = Path(__file__).resolve().parents[1]
_PLACE = re.compile(r'File "(.+)", line (\d+)|During: .* at (.+) \((\d+)\)')
_OPERATORS = {"and_": "&", "or_": "|", "xor": "^", "invert": "~", "getitem": "indexing"}
_NO_DICTS = "compiled code cannot use a dict. Use a tuple, or if and else"
_NO_SETS = "compiled code cannot use a Python set. Use a tuple, or for a set of cards, an int"
_INSTRUCTIONS = {
    "BUILD_MAP": _NO_DICTS,
    "BUILD_CONST_KEY_MAP": _NO_DICTS,
    "BUILD_SET": _NO_SETS,
    "PUSH_EXC_INFO": "compiled code cannot use try or with. Test for the case with if",
}


def refusal(cause: str, file: str, line: int | str) -> Uncompilable:
    sentence = cause if cause.endswith((".", "?")) else f"{cause}."
    return Uncompilable(
        f"Cannot compile {file}, line {line}: {sentence}\n"
        "A strategy can use any Python, more slowly, with compiled=False in its decorator or with "
        "--interpret."
    )


def check(function: FunctionType) -> None:
    """Refuse what Numba would not locate, or would accept and then hang or fail to repeat."""
    if not is_users(function.__code__.co_filename):
        return
    named = fingerprint.globals_of(function)
    for part in fingerprint.with_nested(function.__code__):
        steps = list(dis.get_instructions(part))
        given_a_key = {_start(step) for step in steps if _names_a_key(step, part)}
        for place, (step, after) in enumerate(pairwise(steps)):
            cause = _INSTRUCTIONS.get(step.opname)
            if step.opname == "LOAD_GLOBAL":
                cause = _objection_to_name(step.argval, named, after.argval)
                if step.argval in ("max", "min", "sorted") and _start(step) in given_a_key:
                    cause = (
                        f"compiled code cannot give {step.argval} a key. To pick a card by a "
                        "score, use best_card(view, score)"
                    )
            elif step.opname == "LOAD_CONST" and isinstance(step.argval, frozenset):
                cause = _NO_SETS
            if cause is _NO_SETS and after.opname == "CONTAINS_OP":
                continue  # `x in {1, 2}` does not depend on the order.
            if cause:
                line = next(filter(None, (_start(each)[0] for each in steps[place:])), "?")
                raise refusal(cause, part.co_filename, line)


def _start(step: dis.Instruction) -> tuple[int | None, int | None]:
    """Return the line and column, which a call shares with the name of its function."""
    return (step.positions.lineno, step.positions.col_offset) if step.positions else (None, None)


def _names_a_key(step: dis.Instruction, code: CodeType) -> bool:
    names = code.co_consts[step.arg or 0] if step.opname in ("KW_NAMES", "LOAD_CONST") else ()
    return isinstance(names, tuple) and "key" in names


def _objection_to_name(name: str, named: dict[str, object], attribute: object) -> str | None:
    if name not in named and not hasattr(builtins, name):
        return f"the name {name!r} is not defined"
    value = named[name] if name in named else getattr(builtins, name)
    if any(value is each for each in (print, breakpoint, isinstance, type)):
        return f"compiled code cannot use {name}"
    if value is dict or isinstance(value, dict):
        return _NO_DICTS
    if value is set or value is frozenset or isinstance(value, set | frozenset):
        return _NO_SETS
    if _is_random(value, attribute):
        return "its numbers would not follow the seed. Use view.random or view.noise"
    return None


def _is_random(value: object, attribute: object) -> bool:
    if isinstance(value, ModuleType):
        return "random" in value.__name__.split(".") or (value.__name__, attribute) == (
            "numpy",
            "random",
        )
    return "random" in type(getattr(value, "__self__", None)).__module__.split(".")


@contextmanager
def watching_for_unset_variables(functions: list[FunctionType]) -> Iterator[None]:
    """Refuse a variable that may be unset, as it would read as 0. Drop Numba's other warnings."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield
    for text in (_plain(each.message) for each in caught):
        unset, place = re.search(r"uninitialized variable ([^\W\d]\w*)", text), _PLACE.search(text)
        if unset and place and is_users(place[1]) and not _only_saved(unset[1], functions):
            cause = f"{unset[1]} may have no value yet. Give it one before the if or the loop"
            raise refusal(cause, place[1], place[2])


def _only_saved(name: str, functions: list[FunctionType]) -> bool:
    """From Python 3.12, a comprehension saves its variable's old value, set or not."""
    steps = (step for each in functions for step in dis.get_instructions(each))
    uses = {step.opname for step in steps if step.argval == name}
    return "LOAD_FAST_AND_CLEAR" in uses and "LOAD_FAST_CHECK" not in uses


def _plain(message: object) -> str:
    return re.sub(r"\x1b\[\d+m", "", str(message))


def from_numba(error: Exception, suspects: list[FunctionType]) -> Uncompilable:
    """Numba reports from the outermost call inwards. Keep the innermost cause and user's line."""
    codes = [each.__code__ for each in suspects]
    suspect = next((code for code in codes if is_users(code.co_filename)), codes[0])
    file, line = suspect.co_filename, str(suspect.co_firstlineno)
    fields = [name for each in suspects for name in _fields_made_by(each)]
    message = _plain(error)
    for section in message.split("nopython mode pipeline"):
        places = [(a or c, b or d) for a, b, c, d in _PLACE.findall(section)]
        own = [place for place in places if is_users(place[0])]
        file, line = own[0] if own else (file, line)
    return refusal(_cause(message, fields), file, line)


def _fields_made_by(function: FunctionType) -> list[str]:
    return [
        name
        for each in fingerprint.globals_of(function).values()
        for name in getattr(each, "_fields", ())
    ]


def is_users(file: str) -> bool:
    path = Path(file).resolve()
    return not (path.is_relative_to(_OURS) or "numba" in path.parts or file == "<string>")


def _cause(message: str, fields: list[str]) -> str:
    if missing := re.search(r"Unknown attribute '(\w+)' of type \w*View", message):
        if missing[1] == "history":
            return "only an uncompiled strategy's view has history"
        return f"this view has no field {missing[1]!r}.{did_you_mean(missing[1], fields)}"
    if "answer & answer" in message:
        return "a strategy must return a card or a bid, which is an int"
    if "getiter with parameters (int64)" in message:
        return "a set of cards is an int. To loop over it, write for card in each(cards)"
    if missing := re.search(r"Unknown attribute '(\w+)' of type Module\(<module '(\w+)'", message):
        return f"compiled code cannot use {missing[2]}.{missing[1]}"
    if "wrong tuple length" in message:
        return "a tuple by seat has one entry for each player. Index it, as in view.tricks[3]"
    if "Int value is too large" in message:
        return "a constant does not fit in 64 bits. Use a float, as in 2.0 ** 70"
    if "yield in a closure" in message:
        return "compiled code cannot use a generator expression. Write a for loop"
    if bad := re.search(r"BadInput: (.*)", message):
        return bad[1]
    if name := re.search(r"Untyped global name '(\w+)'", message):
        return f"compiled code cannot use {name[1]}"
    innermost = message.rpartition("nopython mode pipeline")[2]
    if call := re.search(r">>> (\w+)\((.*)\)", innermost):
        types = re.sub(r"\w*View\(.*\)", "view", call[2])
        return f"{_OPERATORS.get(call[1], call[1])} does not work on {types}"
    lines = [line.strip() for line in innermost.splitlines() if line.strip()]
    causes = (line for line in lines if not line.startswith(("(step:", "File", "During")))
    return next(causes, "compiled code cannot do that")[:160]
