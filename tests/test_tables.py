"""read_table gives the right values, or says why it cannot."""

import csv
import random
from datetime import date, datetime
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from course_utils import tables
from course_utils.tables import read_table

DATA = Path(__file__).parent.parent / "data"
PLAIN = "crop,rain,yield\noats,1.5,2100\nrye,20.25,3400\nflax,7.0,980\n"
CROPS = {
    "crop": ["oats", "rye", "flax"],
    "rain": [1.5, 20.25, 7.0],
    "yield": [2100, 3400, 980],
}


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        path = tmp_path / "farm.csv"
        path.write_bytes(text.encode(saved_as))
        return read_table(path, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()  # its first sheet stays empty
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "farm.xlsx")
        return tmp_path / "farm.xlsx"

    return workbook


def column_of(*values, separator=";"):
    rows = [f'plot {i}{separator}"{v}"{separator}{i}' for i, v in enumerate(values)]
    return "\n".join([separator.join(["plot", "x", "y"]), *rows])


def notes(table):
    return " ".join(table.attrs["notes"])


LAYOUTS = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "semicolons": PLAIN.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "BOM and CRLF": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "padding": PLAIN.replace(",", " , "),
    "empty rows": "\n,,\n" + PLAIN.replace("rye", " \nrye") + ",,\n\n",
    "empty columns": "".join(f",{line},,\n" for line in PLAIN.split()),
    "separator after data only": PLAIN.replace("0\n", "0,\n"),
    "titles": "Harvest,,\nExported,2031\n\n" + PLAIN,
    "titles with commas": "Dry, cold\nNorth, 2031\n" + PLAIN.replace(",", ";"),
    "group names": ",Measured,\n" + PLAIN,
    "repeated header": PLAIN.replace("flax", "\ufeffcrop,rain,yield\nflax"),
    "pandas index": pd.DataFrame(CROPS).to_csv(),
    "R write.csv": '"","crop","rain","yield"\n"1","oats",1.5,2100\n'
    '"2","rye",20.25,3400\n"3","flax",7,980\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_table(read, layout):
    pd.testing.assert_frame_equal(read(LAYOUTS[layout]), pd.DataFrame(CROPS))


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ("titles", "line 1, above the column names: 'Harvest'"),
        ("repeated header", "repeats the column names"),
        ("pandas index", "numbers the rows"),
        ("semicolons", "'1,5' as 1.5"),
    ],
)
def test_what_is_set_aside_is_noted(read, layout, said):
    assert said in notes(read(LAYOUTS[layout]))


def test_a_plain_file_needs_no_notes(read):
    assert read(PLAIN).attrs["notes"] == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["1,234.5", "2"], [1234.5, 2]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1.234.567", "2.000"], [1234567, 2000]),
        (["1 234,5", "2\u00a0000", "3\u202f000"], [1234.5, 2000, 3000]),
        (["1'234.5", "2’000"], [1234.5, 2000]),
        (["12,34,567", "5"], [1234567, 5]),
        (["0.125", "1.234"], [0.125, 1.234]),
        (["$1,200.50", "-$3", "$-4", "($5)", "$ (6)"], [1200.5, -3, -4, -5, -6]),
        (["12,5 €", "3€", "4"], [12.5, 3, 4]),
        (["EUR 5", "6 EUR"], [5, 6]),
        (["￥５２", "¥7"], [52, 7]),
        (["12.5%", "-50 %"], [0.125, -0.5]),
        (["(1.5)", "−2", "3-", "+4"], [-1.5, -2, -3, 4]),
        (["1e-3", "2.5E+2", ".5"], [0.001, 250, 0.5]),
        (["999999999999999", "0"], [999999999999999, 0]),
    ],
)
def test_numbers(read, written, meant):
    assert read(column_of(*written))["x"].tolist() == meant


@pytest.mark.parametrize("mark", ["?", "NA", "n/a", "None", "-", ".", "#DIV/0!", "inf"])
def test_missing_marks_leave_a_column_numeric(read, mark):
    table = read(column_of(4, mark, 6))
    np.testing.assert_array_equal(table["x"], [4, np.nan, 6])
    assert repr(mark) in notes(table)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (["007", "120"], "identifiers"),
        (["1234567890123456", "2"], "identifiers"),
        (["12E999", "13E2"], "identifiers"),
        (["4", "5", "about 6"], "'about 6' on line 4"),
        (["4 kg", "5 kg"], "'4 kg' on line 2"),
        (["10²", "5", "6"], "'10²' on line 2"),
        (["EU", "NA", "APAC"], ""),
        (["None", "Brick", "-"], ""),
        (["None", "None"], ""),
        (["2031-01-02", "02/01/2031", "2.1.2031"], ""),
        (["two\nlines", "a;b"], ""),
    ],
)
def test_text_stays_text(read, written, said):
    table = read(column_of(*written))
    assert table["x"].tolist() == written
    assert said in notes(table)


def test_na_in_a_text_column_is_missing(read):
    assert read(column_of("M", "NA", "F"))["x"].isna().tolist() == [False, True, False]


def test_a_named_empty_column_is_kept(read):
    assert read(column_of("", ""))["x"].isna().all()


def test_the_file_settles_three_digits_after_a_mark(read):
    assert read(column_of("1.234", separator=","))["x"][0] == 1.234
    assert read(column_of("1,234", separator=","))["x"][0] == 1234
    assert read("x;y\n1.234;2,5\n")["x"][0] == 1234
    assert read("x\ty\n1.234\t2.5\n")["x"][0] == 1.234


@pytest.mark.parametrize(
    "text",
    ["x;y\n1.234;2\n", "x;y;z\n1.234;2,5;2.5\n", 'x,y\n1.234,"2,5"\n'],
)
def test_decimal_settles_what_the_file_cannot(read, text):
    with pytest.raises(ValueError, match="'1.234' on line 2 .* decimal="):
        read(text)
    assert read(text, decimal=".")["x"][0] == 1.234
    assert read(text, decimal=",")["x"][0] == 1234


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        ("a,b\n", "no data"),
        ("oats,1.5\nrye,2.5\n", "no header"),
        ("a,b, a\n1,2,3\n", "two columns 'a'"),
        ("a,,c\n1,2,3\n4,5,6\n", "column 2 has no name"),
        ("a,b\n1,2,5\n2,3,5\n", "column 3 has no name"),
        (PLAIN.replace("20.25,", ""), "line 3 has 2 value"),
        (PLAIN.replace("20.25,3400", "20,25,"), "line 3 has 4 value"),
        ('a,b\n"x\ny",1\nz\n', "line 4 has 1 value"),
        ("sep=;\na;b\n1;2\n3\n", "line 4 has 1 value"),
        (PLAIN.replace("rye", '"rye'), "line 3 has a stray or unclosed"),
        (PLAIN.replace("oats", ",mm,kg\noats"), "line 2 has words"),
        (PLAIN + "Total,,6480\n", "line 5 looks like a total"),
        (PLAIN + "Average,9.6,2160\n", "line 5 looks like a total"),
        (PLAIN + "Totaal,28.75,6480\n", "line 5 looks like a total"),
        (PLAIN + ",,6480\n", "line 5 looks like a total"),
        (PLAIN + "Source: the farm,,\n", "line 5 looks like a total or a footnote"),
        (column_of("1.5", "2,5"), "mixes decimal marks"),
        (column_of("$1", "€2"), "mixes units"),
        (column_of("5%", "6"), "mixes units.*'%'"),
    ],
)
def test_refusals_name_the_file_and_the_cause(read, text, said):
    with pytest.raises(ValueError, match=f"farm.csv: .*{said}"):
        read(text)


def test_headers_that_look_like_data(read):
    assert list(read("crop,2030,2031\noats,1,2\n")) == ["crop", "2030", "2031"]
    assert list(read("rain,7\n1,2\n")) == ["rain", "7"]
    assert list(read("0,1\n5,6\n", header_line=1)) == ["0", "1"]
    assert list(read("Rain, by year\nx,y\n1,2\n", header_line=2)) == ["x", "y"]


def test_unnamed_row_labels_are_kept(read):
    assert read(",x\noats,1\nrye,2\n")["row label"].tolist() == ["oats", "rye"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
def test_encodings_are_named_never_guessed(read, encoding):
    text = "作物,产量\n燕麦,21\n"
    with pytest.raises(ValueError, match="encoding="):
        read(text, saved_as=encoding)
    table = read(text, saved_as=encoding, encoding=encoding)
    assert table.to_dict("list") == {"作物": ["燕麦"], "产量": [21]}


def test_workbook_keeps_stored_types(workbook):
    path = workbook(
        Plots=[
            ["Harvest"],
            [],
            [None, " sown ", "rain", "code", "cost", "n"],
            [None, date(2031, 4, 1), 1.234, "007", "2,5 €", 3],
            [None, "?", "#N/A", 12, 1.125, "4"],
            [None, datetime(2031, 4, 2, 6), 2.345, "013", "3 €", 5],
        ]
    )
    before = path.read_bytes()
    table = read_table(path)
    assert table["sown"].dt.day.fillna(0).tolist() == [1, 0, 2]
    np.testing.assert_array_equal(table["rain"], [1.234, np.nan, 2.345])
    assert table["code"].tolist() == ["007", "12", "013"]
    assert table["cost"].tolist() == [2.5, 1.125, 3]
    assert table["n"].tolist() == [3, 4, 5]
    assert path.read_bytes() == before


def test_several_sheets_need_a_choice(workbook):
    path = workbook(About=[["Read me"]], Plots=[["x", "y"], [1, 2]])
    for sheet in (None, "Plot"):
        with pytest.raises(ValueError, match="'About', 'Plots'.*sheet='Plots'"):
            read_table(path, sheet=sheet)
    assert read_table(path, sheet="Plots").to_dict("list") == {"x": [1], "y": [2]}


def test_paths_that_are_not_tables(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at .*farm.csv"):
        read_table(tmp_path / "farm.csv")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        read_table(tmp_path)
    (tmp_path / "farm.xlsx").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(ValueError, match="not a workbook"):
        read_table(tmp_path / "farm.xlsx")


def test_large_files_are_refused(read, workbook, monkeypatch):
    path = workbook(Plots=[["x", "y"], *[[1, 2]] * 1000])
    monkeypatch.setattr(tables, "MAX_BYTES", path.stat().st_size)
    with pytest.raises(ValueError, match="unpacks to .* lesson 12"):
        read_table(path)
    with pytest.raises(ValueError, match="holds .* lesson 12"):
        read(PLAIN * 1000)


@pytest.mark.parametrize("name", ["auto", "boston", "longley", "penguins"])
def test_course_data_matches_pandas(name):
    path = DATA / f"{name}.csv"
    expected = pd.read_csv(path, skiprows=int(name == "boston"))
    pd.testing.assert_frame_equal(read_table(path), expected)


@pytest.mark.parametrize("seed", range(40))
def test_round_trip(tmp_path, seed):
    rng = random.Random(seed)
    n = rng.randint(2, 30)
    words = ["oats", "燕麦", "a, b", "c; d", 'the "best"', "two\nlines", "None"]
    expected = pd.DataFrame(
        {
            "crop": rng.choices(words, k=n),
            "rain": [rng.randint(-(10**8), 10**8) / 100 for _ in range(n)],
            "count": [rng.randint(0, 10 ** rng.randint(1, 9)) for _ in range(n)],
        }
    )
    expected.loc[rng.randrange(1, n), "rain"] = np.nan
    expected = expected[rng.sample(list(expected), 3)]
    decimal = rng.choice(".,")
    thousands = rng.choice(["", " ", "\u00a0", "'", ".,".replace(decimal, "")])
    marks = str.maketrans({".": decimal, ",": thousands})
    unit, missing = rng.choice(["", " €"]), rng.choice(["", "?", "NA"])

    def written(value):
        if isinstance(value, float):
            return (
                missing if value != value else f"{value:,.2f}".translate(marks) + unit
            )
        return value if isinstance(value, str) else f"{value:,}".translate(marks)

    path = tmp_path / "farm.csv"
    encoding, separator = rng.choice(["utf-8", "utf-8-sig"]), rng.choice(",;\t")
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerows([["Harvest"], []] * rng.randint(0, 1) + [list(expected)])
        writer.writerows(map(written, row) for row in expected.itertuples(index=False))
    before = path.read_bytes()
    # Decimal commas between commas leave 1.234 open, so they need the option.
    table = read_table(path, decimal="," if separator == decimal else None)
    pd.testing.assert_frame_equal(table, expected, check_exact=True)
    assert path.read_bytes() == before
