"""No module imports itself by way of others, even lazily.

An import that is only for type checking counts too, except in the three modules named below.
"""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def imports(*packages, **options):
    graph = grimp.build_graph(*packages, cache_dir=None, **options)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_there_is_no_import_circle():
    packages = "simulator", "strategies", "reports"
    at_run_time = imports(*packages, exclude_type_checking_imports=True)
    graph = imports(*packages)
    # The top of the package lists the public names for type checkers, and loads them on demand.
    graph["simulator"] = at_run_time["simulator"]
    # A game's record and its profile name the types of the parts that they hold for others.
    for record in ("simulator.games.game", "simulator.studies.core.profile"):
        graph[record] = at_run_time[record]
    assert circle_in(at_run_time) == []
    assert circle_in(graph) == []


@pytest.mark.parametrize("block", ["def later():", "if TYPE_CHECKING:"])
def test_a_hidden_circle_is_found(block, tmp_path, monkeypatch):
    (package := tmp_path / "planted").mkdir()
    (package / "__init__.py").touch()
    (package / "one.py").write_text("from planted import two\n")
    (package / "two.py").write_text(f"{block}\n    from planted import one\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in(imports("planted"))) == {"planted.one", "planted.two"}
