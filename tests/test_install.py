"""The manual's install lines work in any shell, and lead to this project alone."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def shell_blocks(page):
    return re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def test_no_command_is_chained_in_a_way_that_windows_powershell_refuses():
    blocks = [block for page in PAGES for block in shell_blocks(page)]
    assert blocks
    assert [block for block in blocks if re.search(r"&&|\|\||\\\n", block)] == []


def test_pip_is_only_ever_pointed_at_the_clone():
    text = "".join(path.read_text("utf-8") for path in [*PAGES, *ROOT.glob("simulator/**/*.py")])
    targets = re.findall(r'pip install (?:-e )?("\.\[\w+\]"|[^\s"`]+)', text)
    assert set(targets) == {".", '".[test]"', '".[cluster]"'}


def test_ci_runs_the_readme_s_test_commands():
    assert (ROOT / ".ci/run").read_text().endswith(shell_blocks(ROOT / "README.md")[1])


@pytest.mark.parametrize(
    ("system", "machine", "held_back"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_only_an_intel_mac_is_held_to_its_last_numba(system, machine, held_back):
    computer = {"sys_platform": system, "platform_machine": machine}
    versions = {"0.63.0b1", "0.68.1"}
    for each in map(Requirement, PROJECT["dependencies"]):
        if each.name == "numba" and (not each.marker or each.marker.evaluate(computer)):
            versions = set(each.specifier.filter(versions))
    assert versions == {"0.63.0b1" if held_back else "0.68.1"}
