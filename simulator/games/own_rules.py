"""Loads a designer's own rule, which is a function given as an option, and explains its faults."""

import re
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

from simulator.compiler.fingerprint import fingerprint
from simulator.compiler.kernels import disagreement
from simulator.errors import BadInput, matching, unknown
from simulator.files import path_of
from simulator.scripts import functions_in

KEYS = "legal_rule", "trick_rule", "hand_rule"

Check = Callable[[Any], str]  # It says what is wrong with an answer, or nothing.


@dataclass(frozen=True)
class OwnRule:
    name: str
    digest: str
    function: Callable[[Any], Any] = field(compare=False)

    def __str__(self) -> str:
        return self.name

    def answer(self, shown: object, check: Check) -> Any:
        """Call it in Python. What is wrong is raised as a ValueError that finishes "The rule"."""
        file = self.function.__code__.co_filename
        try:
            answer = self.function(shown)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            frame = [each for each in frames if each.filename == file] or frames
            place = f"{frame[-1].filename}, line {frame[-1].lineno}"
            raise ValueError(f"raised {type(error).__name__}: {error} ({place})") from None
        if problem := check(answer):
            raise ValueError(f"{problem} ({file}, line {self._line_of_return(shown)})")
        return answer

    def fault(self, shown: object, check: Check) -> tuple[str, str]:
        """Say why a compiled call failed, and add a line of advice if there is any."""
        try:
            self.answer(shown, check)
        except ValueError as error:
            return str(error), ""
        reason = disagreement(self.function, [(shown,)])[1]
        return "cannot get Python's answer when compiled", f"\n{reason}"

    def _line_of_return(self, shown: object) -> int:
        lines, before = [self.function.__code__.co_firstlineno], sys.getprofile()

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code is self.function.__code__:
                lines.append(frame.f_lineno)

        sys.setprofile(note)
        try:
            self.function(shown)
        finally:
            sys.setprofile(before)
        return lines[-1]


def load(key: str, given: object, rules_file: Path | None) -> OwnRule:
    """Find the function that is the value of a rule. A path in a rules file is from its folder."""
    if isinstance(given, OwnRule):
        return given
    if isinstance(given, FunctionType):
        return OwnRule(given.__name__, fingerprint(given)[:16], given)
    if not (match := re.fullmatch(r"(.+\.py):(\w+)", str(given).strip(), re.IGNORECASE)):
        raise BadInput(f"Rule {key} cannot be {given!r}. Write FILE.py:FUNCTION, or none.")
    path = (rules_file.parent if rules_file else Path()) / path_of(match[1])
    functions = functions_in(path)
    if not (name := matching(match[2], functions)):
        raise unknown(f"function in {path}:", match[2], functions)
    return OwnRule(f"{path}:{name}", fingerprint(functions[name])[:16], functions[name])
