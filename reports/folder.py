"""The report folder. A manifest lists our files, so that a refresh touches no one else's."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

MANIFEST, LOCK, DRAFTS = ".simulate-report", ".simulate-lock", ".simulate-drafts"
PAGE, JSON = "report.html", "report.json"
_OUR_NAMES = re.compile(r"report\.(html|json)|tables/\w+\.csv|charts/\w+\.(png|svg)")


def table_file(name: str) -> str:
    return f"tables/{name}.csv"


def chart_file(name: str, kind: str) -> str:
    return f"charts/{name}.{kind}"


def names(stems: Sequence[str]) -> list[str]:
    """Every file of a report whose tables and charts are among these."""
    charts = [chart_file(stem, kind) for stem in stems for kind in ("png", "svg")]
    return [PAGE, JSON, *map(table_file, stems), *charts]


def check(folder: Path, names: list[str]) -> None:
    """Raise OSError unless these files can be written. Nothing is created."""
    present = [name for name in names if os.path.lexists(folder / name)]
    ours = _written_before(folder)  # Read second, since another run lists a file before writing it.
    for name in present:
        if name not in ours:
            raise FileExistsError(0, f"it has a {name} that simulate did not write", str(folder))
    for parent in {(folder / name).parent for name in names}:
        check_writable(parent)


def check_writable(folder: Path) -> None:
    """Or, if it does not exist, that it could be made."""
    places = folder.absolute(), *folder.absolute().parents
    tempfile.TemporaryFile(dir=next(filter(os.path.lexists, places))).close()


def write(folder: Path, files: dict[str, bytes]) -> None:
    """Whatever goes wrong, each file in the folder is whole, and all are from one run."""
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    drafts = folder / DRAFTS
    with FileLock(folder / LOCK):
        check(folder, list(files))
        try:
            _replace(folder, files, drafts)
        except OSError as error:
            error.filename = str(folder)
            raise
        finally:
            shutil.rmtree(drafts, ignore_errors=True)


def _replace(folder: Path, files: dict[str, bytes], drafts: Path) -> None:
    """All that needs room comes first, so that a full disk leaves an earlier report as it was."""
    before = _written_before(folder)
    manifests = {"during": before | set(files), "after": set(files)}
    listings = {key: "\n".join([*sorted(names), ""]).encode() for key, names in manifests.items()}
    for name, data in (files | listings).items():
        for place in drafts, folder:
            (place / name).parent.mkdir(exist_ok=True, parents=True)
        (drafts / name).write_bytes(data)
    (drafts / "during").replace(folder / MANIFEST)
    # The page goes first and comes last, so a folder that has one is complete.
    for name in sorted(before, key=lambda name: name != PAGE):
        (folder / name).unlink(missing_ok=True)
    for name in sorted(files, key=lambda name: name == PAGE):
        (drafts / name).replace(folder / name)
    (drafts / "after").replace(folder / MANIFEST)


def _written_before(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    lines = manifest.read_text("ascii", errors="replace").split() if manifest.is_file() else []
    return {line for line in lines if _OUR_NAMES.fullmatch(line)}
