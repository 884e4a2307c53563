"""Writes the report folder. A manifest lists our files, so a refresh touches no one else's."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from . import beside

MANIFEST, LOCK, DRAFTS = ".simulate-report", ".simulate-lock", ".simulate-drafts"
PAGE, JSON, CARD = "report.html", "report.json", "card.html"
_OUR_NAMES = re.compile(r"report\.(html|json)|card\.html|tables/\w+\.csv|charts/\w+\.(png|svg)")


def table_file(name: str) -> str:
    return f"tables/{name}.csv"


def chart_file(name: str, kind: str) -> str:
    return f"charts/{name}.{kind}"


def names(stems: Sequence[str]) -> list[str]:
    """List every file that a report may have, if its tables and charts have these names.

    The card is among them if `CARD` is.
    """
    if CARD in stems:
        return [CARD, *names([stem for stem in stems if stem != CARD])]
    charts = [chart_file(stem, kind) for stem in stems for kind in ("png", "svg")]
    return [PAGE, JSON, *map(table_file, stems), *charts]


def check(folder: Path, names: list[str]) -> None:
    """Raise OSError unless these files can be written. Nothing is created."""
    present = [name for name in names if os.path.lexists(folder / name)]
    # The manifest is read second, since another run lists a file before writing it.
    ours = _written_before(folder)
    for name in present:
        if name not in ours:
            raise FileExistsError(0, f"it has a {name} that simulate did not write", str(folder))
    for parent in {(folder / name).parent for name in names}:
        check_writable(parent)


def check_writable(folder: Path) -> None:
    """Raise OSError unless the folder can be written to or, if it does not exist, could be made."""
    places = folder.absolute(), *folder.absolute().parents
    tempfile.TemporaryFile(dir=next(filter(os.path.lexists, places))).close()


def write(folder: Path, files: dict[str, bytes], partial: bool = False) -> Path:
    """Write a report and return its folder, which is a new one if the earlier report must stay.

    Whatever goes wrong, each file in a folder is whole, and all are from one run.
    """
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        check(folder, list(files))
        earlier = any((folder / name).exists() for name in _written_before(folder))
        if not (earlier and partial):
            try:
                _replace(folder, files)
                return folder
            except OSError as error:
                in_use = error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY)
                if not (earlier and in_use):
                    error.filename = str(folder)
                    raise
    actual = write(beside.new_folder(_base_for_new_folder(folder), partial), files)
    beside.announce("report", folder, actual, partial)
    return actual


def _base_for_new_folder(folder: Path) -> Path:
    """Give the path that a second report is named after. For `.` it is inside, and not above."""
    holds_cwd = Path.cwd().is_relative_to(folder.resolve())
    return folder / "report" if holds_cwd or not os.access(folder.parent, os.W_OK) else folder


def _replace(folder: Path, files: dict[str, bytes]) -> None:
    """Swap in the new files. All are written before any is moved, and a failure is undone."""
    before, drafts = _written_before(folder), folder / DRAFTS
    old, new = drafts / "old", drafts / "new"
    # The page goes first and comes last, so a folder that has one is complete.
    leaving = sorted(before, key=lambda name: (name != PAGE, name))
    arriving = [MANIFEST, *sorted(files, key=lambda name: name == PAGE)]
    moves = [(folder / name, old / name) for name in leaving if os.path.lexists(folder / name)]
    moves += [(new / name, folder / name) for name in arriving]
    contents = {new / name: data for name, data in files.items()}
    contents |= {old / MANIFEST: _listing(before), new / MANIFEST: _listing(files)}
    begun = []
    try:
        for path, data in contents.items():
            path.parent.mkdir(exist_ok=True, parents=True)
            path.write_bytes(data)
        for source, target in moves:
            begun.append((source, target))
            target.parent.mkdir(exist_ok=True)
            source.replace(target)
    except BaseException:
        for source, target in reversed(begun):
            if os.path.lexists(source):  # This move is the one that failed.
                continue
            if target.name == MANIFEST:
                (old / MANIFEST).replace(target)
            else:
                target.replace(source)
        shutil.rmtree(drafts, ignore_errors=True)
        raise
    shutil.rmtree(drafts, ignore_errors=True)


def _listing(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()


def _written_before(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    lines = manifest.read_text("ascii", errors="replace").split() if manifest.is_file() else []
    return {line for line in lines if _OUR_NAMES.fullmatch(line)}
