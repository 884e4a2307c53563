"""What every report owes its reader."""

import re


def assert_answers_first(result):
    answer, *details = result.content.parts
    assert 1 <= len(re.findall(r"[.?!](?: |$)", " ".join(answer.findings).rstrip(".") + ".")) <= 3
    assert (len(answer.charts), len(answer.tables)) == (1, 1)
    assert all(part.question.endswith("?") for part in details)
    assert all(len(part.charts) <= 1 for part in details)
    assert len(" ".join(result.findings).split()) < 200
