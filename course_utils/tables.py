"""Read the learner's own table: CSV, TSV or xlsx, as people really save them.

csv or calamine splits the file into cells. This module finds the header and decides
what each column holds. It notes what it interprets, and refuses to guess.
"""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

MAX_BYTES = 500_000_000

Rows = dict[int, list[Any]]  # the cells of each line, by its number in the file

_MISSING = {"", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "\\N"}
_MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
# "None" or "-" can be a category, so these mean missing only among numbers or dates.
_WORDS = "na", "n/a", "n.a.", "none", "null", "missing", "inf", "-inf", "无", "缺失"
_NO_NUMBER = _MISSING | {"？", "-", "--", "–", "—", ".", "..", "...", *_WORDS}
_NO_NUMBER |= {*map(str.upper, _WORDS), *map(str.title, _WORDS)}
_TOTAL = re.compile(
    r"(?i)((grand |sub-?)?totals?|summe|gesamt|[合总總小][计計])[:：]?$"
)
_FOOTER = re.compile(
    r"(?i)(sum|mean|average|平均值?):?$|(sources?|notes?|注|来源)[:：]"
)

# Full-width characters, and the typographer's minus signs, apostrophes and spaces.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ASCII |= str.maketrans("−–’￥\u00a0\u2009\u202f", "--'¥   ")
_UNIT = (
    r"(?:%|(?:US|HK|NT|[ACR])?\$|[£¥\u20a0-\u20bf฿元円]|USD|EUR|GBP|CHF|CNY|RMB|kr|zł)"
)


def _number(decimal: str, groups: str) -> re.Pattern[str]:
    """Match a number with its thousands marks, its sign and its unit."""
    whole = rf"(?:[1-9]\d{{0,2}}(?:{groups})|\d+)"
    bare = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:{bare}(?: ?{_UNIT})?|{_UNIT} *{bare})"
    signed = rf"[-+]?{amount}|{amount}-|\({amount}\)|{_UNIT} *(?:-{bare}|\({bare}\))"
    return re.compile(signed, re.ASCII)


_NUMBER = {  # by decimal mark
    ".": _number(".", r"(?:[, ']\d{3})+|(?:,\d\d)+,\d{3}"),  # or 12,34,567
    ",": _number(",", r"(?:[. ']\d{3})+"),
}


def read_table(
    path: str | Path,
    encoding: str = "utf-8",
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file. `attrs["notes"]` lists what was interpreted.

    An ambiguous or broken file raises ValueError, which says if an option helps:
    `sheet` names the worksheet, `decimal` ("." or ",") settles values like 1.234,
    and `header_line` is the line with the column names, counting from 1.
    """
    path = Path(path).expanduser()
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Give the path of a file in it.")
    if not path.exists():
        raise FileNotFoundError(f"There is no file at {path.absolute()}.")
    notes: list[str] = []
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        _check_size(path)
        if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            rows, separator = _sheet_rows(path, sheet), ""
        else:
            rows, separator = _text_rows(path, encoding)
        cells = _named_columns(rows, header_line, notes)
        table = _typed_columns(cells, decimal, separator, notes)
        _check_totals(cells, table)
    except (CalamineError, zipfile.BadZipFile) as error:
        advice = "Open it in a spreadsheet and save it as .xlsx, with no password."
        raise ValueError(f"{path.name} is not a workbook ({error}). {advice}") from None
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from None
    table.attrs["notes"] = notes
    return table.reset_index(drop=True)


def _check_size(path: Path) -> None:
    size, verb = path.stat().st_size, "holds"
    if size <= MAX_BYTES and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size, verb = sum(part.file_size for part in archive.filelist), "unpacks to"
    if size > MAX_BYTES:
        raise ValueError(
            f"it {verb} {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:.0f} "
            "MB. Save fewer rows, or see lesson 12, which fits block by block."
        )


def _sheet_rows(path: Path, sheet: str | None) -> Rows:
    """Return a worksheet's rows. Numbers and dates keep their stored type."""
    with CalamineWorkbook.from_path(path) as book:
        names = book.sheet_names
        sheets = [book.get_sheet_by_name(n, load_merged_cells=False) for n in names]
        filled = {each.name: each for each in sheets if each.height}
    if not filled:
        return {}
    largest = max(filled, key=lambda name: filled[name].height)
    if sheet not in filled and (sheet is not None or len(filled) > 1):
        raise ValueError(
            f"its sheets with data are {[*filled]}. Choose one: sheet={largest!r}."
        )
    stored = float, int, date, datetime
    rows = filled[sheet or largest].to_python(skip_empty_area=False)
    return {
        line: [cell if type(cell) in stored else str(cell).strip() for cell in row]
        for line, row in enumerate(rows, 1)
    }


def _text_rows(path: Path, encoding: str) -> tuple[Rows, str]:
    """Return a text file's rows, and the separator that split them."""
    try:
        text = unicodedata.normalize(
            "NFC", path.read_text(encoding).replace("\ufeff", "")
        )
        if "\0" in text:
            raise UnicodeError
    except (UnicodeError, LookupError):
        raise ValueError(
            f'it is not {encoding.upper()} text. Save it as "CSV UTF-8", or name its '
            'encoding, as in encoding="gbk", "big5", "cp1252" or "utf-16".'
        ) from None

    def score(separator: str) -> float:
        """Count the rows of the usual width, with a bonus for yielding numbers."""
        scores: Any = Counter()
        for row in islice(
            csv.reader(io.StringIO(text[:100_000]), delimiter=separator), 50
        ):
            if len(row) > 1:
                scores[len(row)] += 1 + sum(map(_is_number, row)) / len(row)
        return max(scores.values(), default=0.5 * (separator == ","))

    hint = re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text)
    separator = hint[1] if hint else max("\t;|,", key=score)
    stream = io.StringIO(text[hint.end() :] if hint else text)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            rows[line], line = list(map(str.strip, row)), reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"line {line} has a stray or unclosed quotation mark."
        ) from None
    return rows, separator


def _text(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _is_number(cell: Any) -> bool:
    return any(
        p.fullmatch(str(cell).strip().translate(_ASCII)) for p in _NUMBER.values()
    )


def _heads_numbers(row: list[Any], *below: list[Any]) -> bool:
    """Tell whether a row has a word where the rows below it have only numbers."""
    return any(
        cell not in _NO_NUMBER
        and not _is_number(cell)
        and {_is_number(other) for other in others if other not in _NO_NUMBER} == {True}
        for cell, *others in zip(row, *below)
    )


def _find_header(rows: Rows) -> int:
    """Return the first line that is as full as the table, if it reads as names."""
    lines, top = zip(*islice(rows.items(), 200))
    # The first cell does not count: a title fills it, and an index leaves it empty.
    filled = [sum(cell != "" for cell in row[1:]) for row in top]
    usual = sorted(filled)[len(filled) * 3 // 4]
    first = next(i for i, count in enumerate(filled) if count >= usual)
    numbers = " ".join(_text(cell) for cell in top[first] if _is_number(cell))
    if re.fullmatch(r"|(19|20)\d\d( (19|20)\d\d)+", numbers) or _heads_numbers(
        *top[first:]
    ):
        return lines[first]
    if first and 2 * filled[first - 1] >= usual:  # a header that lacks some names
        return lines[first - 1]
    raise ValueError(
        f"it has no header: line {lines[first]} holds numbers. "
        "Add a row of column names, or say where it is, as in header_line=1."
    )


def _named_columns(rows: Rows, start: int | None, notes: list[str]) -> pd.DataFrame:
    """Return the cells below the header, indexed by line number."""
    rows = {line: row for line, row in rows.items() if row.count("") < len(row)}
    if not rows:
        raise ValueError("it is empty. Save or export the table again.")
    start = _find_header(rows) if start is None else start
    body = {n: row for n, row in rows.items() if n > start and row != rows.get(start)}
    if start not in rows or not body:
        raise ValueError(f"there is no header on line {start}, or no data below it.")
    for line in sorted(rows.keys() - body.keys() - {start}):
        why = "above" if line < start else "which repeats"
        words = " ".join(map(_text, rows[line])).strip()[:60]
        notes.append(f"Set aside line {line}, {why} the column names: {words!r}.")

    names = [" ".join(_text(cell).split()) for cell in rows[start]]
    usual = Counter(map(len, [names, *body.values()])).most_common(1)[0][0]
    width = max(usual, *(i for i, name in enumerate(names, 1) if name))
    for line, row in body.items():
        if len(row) != width:
            raise ValueError(
                f"line {line} has {len(row)} value(s), not {width}: {row[:8]}. Look "
                "for a missing or extra separator, or delete the line if it is a note."
            )
    lines, top = zip(*islice(body.items(), 200))
    if not any(map(_is_number, top[0])) and _heads_numbers(*top):
        raise ValueError(
            f"line {lines[0]} has words where numbers belong. If they are the column "
            f"names, pass header_line={lines[0]}. If they are units, delete them."
        )

    columns: dict[str, pd.Series] = {}
    grid = pd.DataFrame(list(body.values()), index=list(body), dtype=object)
    counting = list(map(str, range(len(body) + 1)))
    for i, name in zip(grid, names + [""] * width):
        if not name and (grid[i] == "").all():
            continue
        if not name and columns:
            raise ValueError(
                f"column {i + 1} has no name on line {start}, yet holds values. Name "
                "or delete it, or put quotes around values that hold the separator."
            )
        if name in columns:
            raise ValueError(f"line {start} names two columns {name!r}. Rename one.")
        if not name and list(map(_text, grid[i])) in (counting[:-1], counting[1:]):
            notes.append("Set aside an unnamed column that only numbers the rows.")
            continue
        if not name:
            notes.append("Named the unnamed first column 'row label'.")
        columns[name or "row label"] = grid[i]
    if len(columns) == 1:
        notes.append("Found one column. Separate columns with commas, tabs or ';'.")
    return pd.DataFrame(columns)


def _typed_columns(
    cells: pd.DataFrame, decimal: str | None, separator: str, notes: list[str]
) -> pd.DataFrame:
    """Turn each column into numbers, dates or text."""
    values = {name: column[~column.isin(_NO_NUMBER)] for name, column in cells.items()}
    marks = {name: _decimal_marks(column, notes) for name, column in values.items()}
    # 1.234 reads two ways. Its own column settles it if it can, then the whole file.
    evidence = {m for m in marks.values() if len(m) == 1} | (
        {"."} if separator == "," else set()
    )
    settled = decimal or (evidence.pop() if len(evidence) == 1 else None)
    table, gaps = pd.DataFrame(index=cells.index), Counter[str]()
    for name, column in cells.items():
        kept = values[name]
        if len(kept) and all(isinstance(value, date) for value in kept):
            table[name] = pd.to_datetime(kept)
        elif marks[name] and (len(kept) or column.isin(_MISSING).all()):
            mark = marks[name] if len(marks[name]) == 1 else settled
            table[name] = _as_numbers(kept, mark, notes)
        else:
            codes = all(re.fullmatch("[A-Z]{2,5}", str(v)) for v in kept.unique())
            namibia = codes and any(len(v) == 2 for v in kept)  # NA among EU, US, ...
            kept = column[~column.isin(_MISSING - {"NA"} if namibia else _MISSING)]
            table[name] = kept.map(_text).astype("str")
        gaps += Counter(column[~column.index.isin(kept.index)])
    notes += [f"Read {n:,} cell(s) of {w!r} as missing." for w, n in gaps.items() if w]
    return table


def _written(values: pd.Series) -> tuple[pd.Series, str]:
    """Return the cells that are text, and all of them as one string to edit at once."""
    if pd.api.types.infer_dtype(values) != "string":  # a workbook stores its numbers
        values = values[~values.map(type).isin([float, int])].map(str)
    text = "\0".join(values.tolist())
    return values, text if text.isascii() else text.translate(_ASCII)


def _decimal_marks(values: pd.Series, notes: list[str]) -> str:
    """Return the decimal marks under which a column is all numbers: none, for text."""
    words, text = _written(values)
    # With every digit but 0 written as 1, a long column has few cases to check.
    ones = text.translate(str.maketrans("23456789", "1" * 8)).split("\0")[: len(words)]
    shapes = pd.Series(ones, words.index, object).drop_duplicates()
    misfits = {
        mark: next((line for line, s in shapes.items() if not p.fullmatch(s)), None)
        for mark, p in _NUMBER.items()
    }
    marks = "".join(mark for mark, line in misfits.items() if line is None)
    stray = next((line for line, s in shapes.items() if not _is_number(s)), None)
    if not marks and stray is None:
        found = " and ".join(f"{values[n]!r} on line {n}" for n in misfits.values())
        raise ValueError(f"column {values.name!r} mixes decimal marks: {found}.")
    if marks and any(re.fullmatch(r"0\d+|\d{16,}|\d+[eE]\d{3,}", s) for s in shapes):
        why = "its leading zeros or many digits mark identifiers"
    elif (
        stray
        and values.iloc[:200].map(_text).str.match(r"\W*\d[\d.,]*( |$)").mean() >= 0.5
    ):
        why = f"{_text(values[stray])!r} on line {stray} is not a number"
    else:
        return marks
    notes.append(f"Kept {values.name!r} as text, because {why}.")
    return ""


def _as_numbers(values: pd.Series, decimal: str | None, notes: list[str]) -> pd.Series:
    """Convert a column whose words are known to be numbers."""
    words, text = _written(values)
    name, plain = values.name, not text.encode().translate(None, b"\0-.0123456789")

    def first(pattern: str) -> int | None:
        found = re.search(pattern, text)
        return found and words.index[text.count("\0", 0, found.start())]

    if decimal is None and (line := first("[.,]")):
        raise ValueError(
            f"{words[line]!r} on line {line} in column {name!r} can be read two ways. "
            'Pass decimal="." if the file writes a half as 0.5, or "," if as 0,5.'
        )
    decimal, thousands = (",", ".") if decimal == "," else (".", ",")
    units = set() if plain else set(re.findall(_UNIT, text))
    if len(units) > 1 or 0 < text.count("%") < len(values):
        raise ValueError(
            f"column {name!r} mixes units: only some values have {min(units)!r}."
        )
    bare = text
    for extra in *units, thousands, " ", "'", ")":
        bare = bare.replace(extra, "")
    parts = bare.replace(decimal, ".").replace("(", "-").split("\0")[: len(words)]
    if "-\0" in bare + "\0":
        parts = ["-" + part[:-1] if part[-1] == "-" else part for part in parts]
    numbers = pd.Series(np.array(parts, float), words.index) / (
        100 if "%" in units else 1
    )
    if len(words) < len(values):
        numbers = numbers.combine_first(values.drop(words.index).astype(float))
    if not (plain and decimal == ".") and (
        line := first(rf"[{thousands}]") or first(r"[^-+.\deE\0]")
    ):
        notes.append(
            f"Read {name!r} as numbers: {words[line]!r} as {numbers[line]:.15g}."
        )
    whole = (
        decimal not in text
        and (numbers.abs() < 1e15).all()
        and (numbers % 1 == 0).all()
    )
    return numbers.astype("int64") if whole and len(numbers) else numbers


def _check_totals(cells: pd.DataFrame, table: pd.DataFrame) -> None:
    """Refuse a row that sums up or annotates the others: it would distort a fit."""
    labels = cells.iloc[:, 0].mask(
        lambda first: first == "", cells.iloc[:, :2].iloc[:, -1]
    )
    # "Average" may be a category, so it counts only once and near the end.
    ending = labels.drop_duplicates(keep=False).loc[cells.index[-1] - 5 :]
    suspects = [n for n, s in labels.drop_duplicates().items() if _TOTAL.match(str(s))]
    suspects += [n for n, s in ending.items() if _FOOTER.match(str(s))]
    numbers = table.select_dtypes("number").astype(float)
    above, last = numbers.iloc[:-1], numbers.iloc[-1]
    sums = (
        np.isclose(above.sum(), last, 1e-9, 0)
        & ((above > 0).sum() > 2)
        & (last > above.max())
    )
    if sums.sum() >= (1 if cells.iloc[-1, 0] == "" else max(2, last.count() / 2)):
        suspects.append(cells.index[-1])
    if suspects:
        raise ValueError(
            f"line {suspects[0]} looks like a total or a footnote, not a record. "
            "Delete such lines. If this one is a record, relabel it or move it up."
        )
