"""A learner's own copies of the lessons, which nothing here ever overwrites."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from . import locations
from .files import create_file

# Holds, for each copy, the version of the lesson that it was made from.
VERSIONS = ".course-versions"


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons and the glossary that the folder lacks; return their names."""
    if folder.resolve() == locations.NOTEBOOKS:
        raise ValueError(f"{folder} holds the originals. Choose a folder for copies.")
    (folder / VERSIONS).mkdir(parents=True, exist_ok=True)
    copied = []
    for original in [*locations.lessons(), locations.GLOSSARY]:
        if create_file(folder / original.name, original.read_bytes()):
            _record(folder, original).write_text(_version(original), encoding="ascii")
            copied.append(original.name)
    return copied


def outdated_copies(folder: Path) -> list[str]:
    """Return the names of the copies whose lesson has changed since they were made."""
    outdated = []
    for original in [*locations.lessons(), locations.GLOSSARY]:
        with suppress(FileNotFoundError):
            if _record(folder, original).read_bytes() != _version(original).encode():
                outdated.append(original.name)
    return outdated


def _record(folder: Path, original: Path) -> Path:
    return folder / VERSIONS / f"{original.name}.sha256"


def _version(original: Path) -> str:
    """Return a digest of the text and code, to which a mere rerun makes no change."""
    text = original.read_text(encoding="utf-8")
    if original.suffix == ".ipynb":
        text = json.dumps(
            ["".join(cell["source"]) for cell in json.loads(text)["cells"]]
        )
    return sha256(text.encode()).hexdigest()
