"""Read the learner's own table: CSV, TSV or xlsx, as people really save them.

The file becomes numbered rows, the rows become named columns, and each column
becomes numbers, dates or text. Every step notes what it interprets, and refuses
what it would have to guess.
"""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter, defaultdict
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError

MAX_BYTES = 500_000_000

Rows = dict[int, list[Any]]  # the cells of each line, by its number in the file

# "None" or "-" can be a category, so it means missing only among numbers or dates.
_MISSING_TEXT = {
    *("", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "\\N"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
}
_MISSING = _MISSING_TEXT | {
    spell(mark)
    for mark in (
        *("na", "n/a", "n.a.", "nan", "null", "none", "missing", "无", "缺失", "？"),
        *("-", "--", "–", "—", ".", "..", "...", "inf", "-inf", "infinity"),
    )
    for spell in (str.lower, str.upper, str.title)
}
_TOTAL = re.compile(r"(?i)((grand |sub-?)?totals?|summe|gesamt|[合总總小][计計])[:：]?")
_FOOTER = re.compile(
    r"(?i)(sum|mean|average|平均值?):?$|(sources?|notes?|注|来源)[:：]"
)

# Full-width characters, and the typographer's minus signs, apostrophes and spaces.
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(fancy): ord(plain) for fancy, plain in zip("−–’￥\u00a0\u2009\u202f", "--'¥   ")
}
_UNIT = re.compile(
    r"%|(?:US|HK|NT|[ACR])?\$|[£¥\u20a0-\u20bf฿元円]|USD|EUR|GBP|CHF|CNY|RMB|JPY|kr|zł"
)


def _number_pattern(decimal: str, groups: str) -> re.Pattern[str]:
    """Match a number with its thousands marks, its sign and its unit."""
    grouped = rf"[1-9]\d{{0,2}}(?:{groups})"
    digits = rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    bare, unit = rf"{digits}(?:[eE][-+]?\d+)?", f"(?:{_UNIT.pattern})"
    amount = rf"(?:{bare}(?: ?{unit})?|{unit} *{bare})"
    signed = rf"[-+]?{amount}|{amount}-|\({amount}\)|{unit} *(?:-{bare}|\({bare}\))"
    return re.compile(signed, re.ASCII)


_NUMBER = {  # by decimal mark
    ".": _number_pattern(".", r"(?:[, ']\d{3})+|(?:,\d\d)+,\d{3}"),  # or 12,34,567
    ",": _number_pattern(",", r"(?:[. ']\d{3})+"),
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
        raise FileNotFoundError(
            f"There is no file at {path.absolute()}. Check the spelling and the folder."
        )
    notes: list[str] = []
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        _check_size(path.stat().st_size, "it holds")
        if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            rows, separator = _sheet_rows(path, sheet), None
        else:
            rows, separator = _text_rows(path, encoding)
        cells = _named_columns(rows, header_line, notes)
        table = _typed_columns(cells, decimal, separator, notes)
        _check_totals(cells, table)
    except ValueError as error:
        raise ValueError(f"Cannot read {path.name}: {error}") from None
    table = table.reset_index(drop=True)
    table.attrs["notes"] = notes
    return table


def _check_size(size: int, verb: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{verb} {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:.0f} MB. "
            "Save fewer rows, or see lesson 12, which fits a model block by block."
        )


def _sheet_rows(path: Path, sheet: str | None) -> Rows:
    """Return a worksheet's rows. Numbers and dates keep their stored type."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(part.file_size for part in archive.infolist())
            _check_size(size, "it unpacks to")
        with CalamineWorkbook.from_path(path) as book:
            sheets = [
                book.get_sheet_by_name(name, load_merged_cells=False)
                for name in book.sheet_names
            ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"it is empty, damaged, locked or not a workbook ({error}). "
            "Open it in a spreadsheet and save it as .xlsx, with no password."
        ) from None
    filled = {each.name: each for each in sheets if each.height}
    if not filled:
        return {}
    if sheet is None and len(filled) == 1:
        [sheet] = filled
    if sheet not in filled:
        raise ValueError(
            f"the sheets with data are {list(filled)}. "
            f"Choose one, as in sheet={max(filled, key=lambda n: filled[n].height)!r}."
        )

    def plain(cell: Any) -> Any:
        if type(cell) in (float, int) or isinstance(cell, date):
            return cell
        text = cell.value if isinstance(cell, CellError) else str(cell)
        return _tidy(text).replace("\0", "").strip()

    rows: list = filled[sheet].to_python(skip_empty_area=False, preserve_errors=True)
    return {line: list(map(plain, row)) for line, row in enumerate(rows, 1)}


def _tidy(text: str) -> str:
    """Drop byte-order marks, and spell each accent one way."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


def _text_rows(path: Path, encoding: str) -> tuple[Rows, str]:
    """Return a text file's rows, and the separator that split them."""
    advice = (
        'Save it as "CSV UTF-8", or name its encoding: encoding="gbk" (simplified '
        'Chinese), "big5" (traditional), "cp1252" (western Europe) or "utf-16".'
    )
    try:
        text = _tidy(path.read_text(encoding=encoding))
    except (UnicodeError, LookupError):
        raise ValueError(f"it is not {encoding.upper()} text. {advice}") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line} has a NUL byte, which is not text. {advice}")

    def score(separator: str) -> float:
        """Count the rows of the usual width, with a bonus for yielding numbers."""
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=separator)
        rows = [row for row in islice(reader, 50) if len(row) > 1]
        scores: dict[int, float] = defaultdict(float)
        for row in rows:
            scores[len(row)] += 1 + sum(map(_is_number, row)) / len(row)
        return max(scores.values(), default=0.5 * (separator == ","))

    if hint := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max("\t;|,", key=score)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, line = {}, 1
    try:
        for row in reader:
            rows[line], line = list(map(str.strip, row)), reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {line} has a stray or unclosed quotation mark ({error}). "
            'Close it, and write a quotation mark inside a value as "".'
        ) from None
    # R's write.table quotes the row names and leaves no room for them in the header.
    if re.match(r'".*\n"', text):
        names, *body = filter(None, rows.values())
        labels = {row[0] for row in body if len(row) == len(names) + 1}
        if len(labels) == len(body) and any(row[-1] for row in body):
            names.insert(0, "")
    return rows, separator


def _is_number(cell: Any) -> bool:
    text = str(cell).strip().translate(_ASCII)
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def _words_over_numbers(row: list[Any], below: list[list[Any]]) -> bool:
    """Tell whether a row has words where the rows below it have only numbers."""
    for cell, *others in zip(row, *below):
        values = [other for other in others if other not in _MISSING]
        word = cell not in _MISSING and not _is_number(cell)
        if word and values and all(map(_is_number, values)):
            return True
    return False


def _find_header(rows: Rows) -> int:
    """Return the first line that is as full as the table and reads as names."""
    lines, top = list(islice(rows, 200)), list(islice(rows.values(), 200))
    # The first cell does not count: a title fills it, and an index leaves it empty.
    filled = [sum(cell != "" for cell in row[1:]) for row in top]
    usual = sorted(filled)[len(filled) * 3 // 4]
    first = next(i for i, count in enumerate(filled) if count >= usual)
    numbers = [_text(cell) for cell in top[first] if _is_number(cell)]
    years = len(numbers) > 1 and all(re.fullmatch(r"(19|20)\d\d", n) for n in numbers)
    if not numbers or years or _words_over_numbers(top[first], top[first + 1 :]):
        return lines[first]
    if first and 2 * filled[first - 1] >= usual:  # a header that lacks some names
        return lines[first - 1]
    raise ValueError(
        f"it has no header: line {lines[first]} holds numbers, such as {numbers[0]}. "
        "Add a row of column names, or say where it is, as in header_line=1."
    )


def _text(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _named_columns(
    rows: Rows, header_line: int | None, notes: list[str]
) -> pd.DataFrame:
    """Return the cells below the header, indexed by line number."""
    rows = {line: row for line, row in rows.items() if row.count("") < len(row)}
    if not rows:
        raise ValueError("it is empty. Save or export the table again.")
    start = _find_header(rows) if header_line is None else header_line
    if start not in rows:
        raise ValueError(f"line {start} is empty. Check header_line, counting from 1.")
    header, body = rows[start], {}
    for line, row in rows.items():
        if line < start:
            title = " ".join(map(_text, row)).strip()[:60]
            notes.append(f"Set aside line {line}, above the column names: {title!r}.")
        elif row != header:
            body[line] = row
    if repeats := sum(line > start for line in rows) - len(body):
        notes.append(f"Set aside {repeats} line(s) that repeat the column names.")
    if not body:
        raise ValueError(f"it has no data below line {start}. Export the table again.")

    names = [" ".join(_text(cell).split()) for cell in header]
    named = max(i for i, name in enumerate(names, 1) if name)
    widths = Counter(map(len, [header, *body.values()]))
    width = max(widths.most_common(1)[0][0], named)
    for line, row in body.items():
        if len(row) != width:
            raise ValueError(
                f"line {line} has {len(row)} value(s), not {width}: {row[:8]}. Look "
                "for a missing or extra separator, or delete the line if it is a note."
            )
    (line, row), *below = islice(body.items(), 200)
    if not any(map(_is_number, row)) and _words_over_numbers(
        row, [r for _, r in below]
    ):
        raise ValueError(
            f"line {line} has words where numbers belong: {row[:8]}. If they are the "
            f"column names, pass header_line={line}. If they are units, delete them."
        )

    columns: dict[str, pd.Series] = {}
    grid = pd.DataFrame(list(body.values()), index=list(body), dtype=object)
    for i, name in zip(range(width), names + [""] * width):
        column = grid[i]
        if name in ("", "Unnamed: 0"):
            used = column[column != ""]
            if used.empty:
                continue
            if columns:
                raise ValueError(
                    f"column {i + 1} has no name on line {start}, yet line "
                    f"{used.index[0]} has {used.iloc[0]!r} there. Name or delete the "
                    "column, or put quotes around values that contain the separator."
                )
            counts = [list(map(str, range(k, k + len(body)))) for k in (0, 1)]
            if list(map(_text, column)) in counts:
                notes.append("Set aside an unnamed column that only numbers the rows.")
                continue
            name = "row label"
            notes.append(f"Named the unnamed first column {name!r}.")
        if name in columns:
            raise ValueError(f"line {start} names two columns {name!r}. Rename one.")
        columns[name] = column
    if len(columns) == 1:
        notes.append("Found one column. Separate columns with commas, tabs or ';'.")
    return pd.DataFrame(columns)


def _shapes(words: list[str]) -> list[str]:
    """Write every digit but 0 as 1, so that a long column has few cases to check."""
    ones = bytes.maketrans(b"23456789", b"11111111")
    return _joined(words).encode().translate(ones).decode().split("\0")[: len(words)]


def _joined(words: list[str]) -> str:
    """Make a column one string, which is far faster to edit than its cells."""
    text = "\0".join(words)
    return text if text.isascii() else text.translate(_ASCII)


def _typed_columns(
    cells: pd.DataFrame, decimal: str | None, separator: str | None, notes: list[str]
) -> pd.DataFrame:
    """Turn each column into numbers, dates or text."""
    columns, numeric, evidence = {}, {}, set()
    for name, column in cells.items():
        values = column[~column.isin(_MISSING)]
        if len(values) and all(isinstance(value, date) for value in values):
            _note_missing(column, values, notes)
            columns[name] = pd.to_datetime(values)
            continue
        words = values
        if separator is None:  # a workbook's stored numbers need no reading
            words = values[~values.map(type).isin([float, int])].map(str)
        shapes = pd.Series(_shapes(words.tolist()), words.index, object)
        shapes = shapes.drop_duplicates()
        marks = _decimal_marks(values, shapes, notes)
        if marks and (len(values) or column.isin(_MISSING_TEXT).all()):
            numeric[name] = values, words, shapes, marks
            evidence |= marks if len(marks) == 1 else set()
        else:
            columns[name] = _as_text(column, notes)

    for name, (values, words, shapes, marks) in numeric.items():
        _note_missing(cells[name], values, notes)
        # Only a value like 1.234 or 1,234 reads two ways. Its own column settles
        # it if it can, then the rest of the file.
        two_ways = (
            line
            for line, shape in shapes.items()
            if re.search(r"[.,]\d{3}(?!\d)", shape)
            and all(pattern.fullmatch(shape) for pattern in _NUMBER.values())
        )
        if line := next(two_ways, None):
            if decimal:
                marks = marks if len(marks) == 1 else {decimal}
            else:
                marks = marks if len(marks) == 1 else evidence
                marks = marks | {"."} if separator == "," else marks
            if len(marks) != 1:
                raise ValueError(
                    f"{words[line]!r} on line {line} in column {name!r} can be read "
                    'two ways. Pass decimal="." if the file writes one and a half as '
                    '1.5, or decimal="," if it writes 1,5.'
                )
        columns[name] = _as_numbers(values, words, shapes, max(marks), notes)
    return pd.DataFrame(columns, index=cells.index, columns=cells.columns)


def _decimal_marks(values: pd.Series, shapes: pd.Series, notes: list[str]) -> set[str]:
    """Return the decimal marks under which a column is all numbers: none, for text."""
    name = values.name
    marks = {mark for mark in ".," if all(map(_NUMBER[mark].fullmatch, shapes))}
    if marks:
        if not any(map(re.compile(r"0\d+|\d{16,}").fullmatch, shapes)):
            return marks
        notes.append(
            f"Kept {name!r} as text: leading zeros or over 15 digits mark identifiers."
        )
        return set()
    stray = next((line for line, s in shapes.items() if not _is_number(s)), None)
    if stray is None:
        a, b = (
            next(line for line, s in shapes.items() if not pattern.fullmatch(s))
            for pattern in _NUMBER.values()
        )
        raise ValueError(
            f"column {name!r} mixes decimal marks: {values[a]!r} on line {a} and "
            f"{values[b]!r} on line {b}. Write them all one way."
        )
    sample = values.iloc[:: len(values) // 200 + 1]
    amounts = [_is_number(re.sub(r" \D{1,8}$", "", _text(cell))) for cell in sample]
    if any(isinstance(cell, date) for cell in sample):
        notes.append(f"Kept {name!r} as text, because only some of it is dates.")
    elif 2 * sum(amounts) >= len(sample):  # numbers, perhaps with a unit after them
        notes.append(
            f"Kept {name!r} as text, because {_text(values[stray])!r} on line {stray} "
            "is not a number. To use the column as numbers, correct such values."
        )
    return set()


def _as_numbers(
    values: pd.Series,
    words: pd.Series,
    shapes: pd.Series,
    decimal: str,
    notes: list[str],
) -> pd.Series:
    """Convert a column whose words are known to be numbers."""
    name, forms = values.name, "\0".join(shapes)
    units = sorted(set(_UNIT.findall(forms)))
    if len(units) > 1 or ("%" in units and not all("%" in s for s in shapes)):
        odd = next(line for line, s in shapes.items() if _UNIT.findall(s) != units[:1])
        raise ValueError(
            f"column {name!r} mixes units: some values have {units[0]!r}, but line "
            f"{odd} has {words[odd]!r}. Give them all the same unit."
        )
    thousands = "," if decimal == "." else "."
    text = _joined(words.tolist())
    for extra in (*units, thousands, " ", "'", ")"):
        text = text.replace(extra, "")
    text = text.replace(decimal, ".").replace("(", "-")
    parts = text.split("\0")[: len(words)]
    if "-\0" in forms + "\0":
        parts = ["-" + part[:-1] if part[-1] == "-" else part for part in parts]
    numbers = pd.Series(np.array(parts, dtype=float), words.index)
    numbers /= 100 if units == ["%"] else 1
    if np.isinf(numbers).any():  # a code such as 12E999
        notes.append(f"Kept {name!r} as text: some values are too large for numbers.")
        return values.map(_text).astype("str")
    # Show the reading that is easiest to get wrong.
    for feature in (rf"[{thousands}]", r"\(|-$", r"[^-+.\deE]"):
        if line := next(iter(shapes.index[shapes.str.contains(feature)]), None):
            example = f"{words[line]!r} as {numbers[line]:.15g}"
            notes.append(f"Read {name!r} as numbers, for example {example}.")
            break
    if len(words) < len(values):
        numbers = values.mask(values.index.isin(words.index), numbers).astype(float)
    whole = ((numbers % 1 == 0) & (numbers.abs() < 1e15)).all()
    pointless = decimal not in forms and "%" not in units
    return numbers.astype("int64") if len(numbers) and whole and pointless else numbers


def _as_text(column: pd.Series, notes: list[str]) -> pd.Series:
    values = column[~column.isin(_MISSING_TEXT)].map(_text)
    codes = all(re.fullmatch("[A-Z]{2,5}", value) for value in values)
    if codes and (column == "NA").any() and (values.map(len) == 2).any():
        values = column[~column.isin(_MISSING_TEXT - {"NA"})]
        notes.append(
            f"Kept 'NA' in {column.name!r} as a code, like the column's other values. "
            "If it means missing, leave those cells empty."
        )
    _note_missing(column, values, notes)
    return values.astype("str")


def _note_missing(column: pd.Series, kept: pd.Series, notes: list[str]) -> None:
    for mark, count in Counter(column.drop(kept.index)).items():
        if mark:
            notes.append(f"Read {mark!r} in {column.name!r} as missing ({count}×).")


def _check_totals(cells: pd.DataFrame, table: pd.DataFrame) -> None:
    """Refuse a row that sums up or annotates the others: it would distort a fit."""
    labels = cells.iloc[:, 0]
    for name in cells.columns[1:3]:
        labels = labels.mask(labels == "", cells[name])
    labels = labels.map(str)
    # "Average" may be a category, so it counts only once and near the end.
    ending = labels[
        ~labels.duplicated(keep=False) & (labels.index >= cells.index[-1] - 5)
    ]
    suspects = [line for line, label in labels.items() if _TOTAL.fullmatch(label)]
    suspects += [line for line, label in ending.items() if _FOOTER.match(label)]
    last, numbers = cells.index[-1], table.select_dtypes("number").astype(float)
    above, final = numbers.iloc[:-1], numbers.iloc[-1]
    sums = np.isclose(above.sum(), final, rtol=1e-9, atol=0) & ((above != 0).sum() > 2)
    sums &= final.abs() > above.abs().max()
    if sums.sum() >= (1 if cells.iloc[-1, 0] == "" else max(2, final.count() / 2)):
        suspects.append(last)
    gaps = cells.index[1:][np.diff(cells.index) > 1]
    if len(gaps) and cells.shape[1] > 1:  # lone remarks below the last empty row
        alone = (cells.loc[gaps[-1] :] != "").sum(axis=1) == 1
        if alone.all() and not _is_number(labels[gaps[-1]]):
            suspects.append(gaps[-1])
    if suspects:
        line = suspects[0]
        raise ValueError(
            f"line {line} looks like a total or a footnote, not a record: "
            f"{cells.loc[line].tolist()[:8]}. Delete such lines. If this one is a "
            "record, give it another label or move it up."
        )
