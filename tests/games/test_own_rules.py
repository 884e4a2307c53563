"""A wrong legal rule or hand rule stops with its line."""

from pathlib import Path

import pytest

import simulator
from simulator import BadInput, StrategyFault

LATE = "x.seat == 1 and x.hand == x.rules.treason_cards << 8 & x.trumps"  # Only the ace of trumps.


@pytest.mark.parametrize(
    ("game", "key", "body", "error", "message"),
    [
        ("treason", "legal", "pass", BadInput, "returned None, but must return a set of cards"),
        ("treason", "legal", "return x.leading", BadInput, "returned True, but must"),
        ("troika", "legal", "return x.treason", BadInput, "raised AttributeError"),
        ("treason", "hand", "return x.usual[:2]", BadInput, "must return 3 scores"),
        ("troika", "hand", "return x.usual[0] / 2, 0", BadInput, "tuple of whole numbers"),
        ("troika", "hand", "return 101, 0", StrategyFault, "only be from -100 to 100"),
        ("treason", "legal", f"return -1 // (not ({LATE}))", StrategyFault, "ZeroDivisionError"),
    ],
)
def test_a_faulty_rule_names_its_line(game, key, body, error, message):
    Path("my.py").write_text(f"def mine(x):\n    'A rule.'\n    {body}\n")
    with pytest.raises(error, match=rf"The {key} rule my.py:mine .*{message}.*my\.py, line 3"):
        simulator.run(game, "random", "random", 2000, rule=f"{key}_rule=my.py:mine", unit="hand")
