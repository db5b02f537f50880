"""Reading notebooks and writing files, in ways that cannot lose work."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbformat import NotebookNode


def read_notebook(path: Path) -> "NotebookNode":
    """Return the notebook, or raise a ValueError that names the file."""
    import nbformat  # slow to import, and writing files does not need it

    if not path.is_file():
        raise ValueError(f"{path}: there is no such file.")
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        if not all(isinstance(cell.source, str) for cell in notebook.cells):
            raise TypeError("a cell has no text")
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path}: this is not a Jupyter notebook.") from None
    return notebook


def create_file(path: Path, content: bytes) -> bool:
    """Write a new file, and tell whether its name was free."""
    if os.path.lexists(path):
        return False
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:  # half a file would later pass for the learner's own
        path.unlink()
        raise
    return True


def replace_file(path: Path, text: str) -> None:
    """Write the file all at once, so that a failure leaves the old one whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
