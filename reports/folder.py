"""The report folder. A manifest lists our files, so that a refresh touches no one else's."""

import os
import re
import tempfile
import uuid
from collections.abc import Sequence
from pathlib import Path

MANIFEST = ".simulate-report"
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
    ours = _written_before(folder)
    for name in names:
        path = folder / name
        if name not in ours and (path.exists() or path.is_symlink()):
            raise FileExistsError(0, f"it has a {name} that simulate did not write")
    for parent in {(folder / name).parent for name in names}:
        check_writable(parent)


def check_writable(folder: Path) -> None:
    """Or, if it does not exist, that it could be made."""
    places = folder.absolute(), *folder.absolute().parents
    tempfile.TemporaryFile(dir=next(filter(os.path.lexists, places))).close()


def write(folder: Path, files: dict[str, bytes]) -> None:
    check(folder, list(files))
    before = _written_before(folder)
    _write_manifest(folder, before | set(files))  # So that a refresh can follow a crash.
    for name, data in files.items():
        _write_whole(folder / name, data)
    for stale in before - set(files):
        (folder / stale).unlink(missing_ok=True)
    _write_manifest(folder, set(files))


def _written_before(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    lines = manifest.read_text("ascii", errors="replace").split() if manifest.is_file() else []
    return {line for line in lines if _OUR_NAMES.fullmatch(line)}


def _write_manifest(folder: Path, names: set[str]) -> None:
    _write_whole(folder / MANIFEST, "".join(f"{name}\n" for name in sorted(names)).encode())


def _write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
