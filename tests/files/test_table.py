import csv
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, limits
from explorer.files.export import to_csv
from explorer.files.formats import read_table
from explorer.files.source import pasted

KNOWN = ("doc id", "score")


def read(text, **options):
    return read_table(pasted(text, "x.csv"), KNOWN, **options)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("doc_id,score\n007,0.5\nNA,1", [2, 3]),
        ("Doc ID;SCORE\n007;0,5\nNA;1", [2, 3]),
        ("score\tdoc-id\n50%\t007\n1\tNA\n\n", [2, 3]),
        ("sep=;\ndocid;score\n007;0,5\nNA;1", [3, 4]),
        ("Scores, by hand\nMade on,2025-01-02\n\ndocid,score\n007,.5\n,\nNA,1", [5, 7]),
        ("Score;;\n;;\n;docid;score\n;007;.5\n;NA;1", [4, 5]),
        (' "docid" , "score" \n "007" , "0,5"\nNA ,1,,', [2, 3]),
        ("docid,score\n007,.5\ndocid,score\nNA,1", [2, 4]),
        ("| docid | score |\n|---|--:|\n| 007 | .5 |\n| NA | 1 |", [3, 4]),
        ("docid   score\n007     0,5\nNA      100 %", [2, 3]),
        ('docid,note,score\n007,"two\nlines",.5\nNA,,1', [2, 4]),
        ("```csv\ndocid,score\n007,０．５\nNA,1\n```", [3, 4]),
        ("docid,score\n,-\n007,.5\nNA,1\nTotal,1.5", [3, 4]),
        ("docid,score (%)\n007,50\nNA,100", [2, 3]),
        ('docid,score\n="007",.5\nNA,1', [2, 3]),
    ],
)
def test_untidy_forms_read_like_the_clean_one(text, lines):
    table = read(text)
    assert table.columns[table.find(["doc id"])] == ("007", "NA")
    assert table.numbers(table.find(["score"])).tolist() == [0.5, 1]
    assert table.lines == lines


@pytest.mark.parametrize(
    ("text", "header", "columns"),
    [
        ("a,1\nb,2", None, [("a", "b"), ("1", "2")]),
        ("a;0,5\nb;0,2", None, [("a", "b"), ("0,5", "0,2")]),
        ("0,5\n1\n0,25", None, [("0,5", "1", "0,25")]),
        ("1,0\n2,1\n3,1", None, [("1", "2", "3"), ("0", "1", "1")]),
        ("score\n2,5\n3,5", ("score",), [("2,5", "3,5")]),
        ("D1 0,1\nD2 0,5", None, [("D1", "D2"), ("0,1", "0,5")]),
        ("Part 1 0.9\nPart 2 0.5", None, [("Part 1", "Part 2"), ("0.9", "0.5")]),
        ("Titel,Wert\na,1", ("Titel", "Wert"), [("a",), ("1",)]),
        ("a,0.9x\nb,1\nc,1", None, [("a", "b", "c"), ("0.9x", "1", "1")]),
        ("a,1\nb,2\ntotal,1", None, [("a", "b", "total"), ("1", "2", "1")]),
        ("a,\nb,1", None, [("a", "b"), ("", "1")]),
        ('q1\t"open quote\nq2\tmore', None, [("q1", "q2"), ('"open quote', "more")]),
        ('"Jaws" review,1\nb,2', None, [('"Jaws" review', "b"), ("1", "2")]),
        ("q1\tone, two\nq2\tthree, four", None, [("q1", "q2"), ("one, two", "three, four")]),
    ],
)
def test_tables_with_no_known_header(text, header, columns):
    table = read(text)
    assert (table.header, list(table.columns)) == (header, columns)


def test_a_title_with_no_header_under_it_is_reported():
    table = read("My list\na,1\nb,2")
    assert len(table) == 2 and '"My list"' in table.notices[0].message


def test_short_rows_under_a_wide_header_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setenv(limits.HOSTED_VARIABLE, "1")
    with pytest.raises(InputError, match="limit on cells"):
        read("docid,score" + ",x" * 490 + "\na,1" * 30_000)


def test_long_cells():
    assert len(read(f'docid,text\na,"{"word, " * 100_000}"').columns[1][0]) == 599_999


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("docid,score\na,1\nb,0,5", "line 3 has 3 cells but the header has 2"),
        ('docid,score\n"a,1\nb,2\nc,3', "line 2: the quotation mark"),
        ("docid,score\n", "no rows"),
        (",,\n,,", "empty"),
        ("---", "empty"),
        ("docid,score,Score\na,1,2", "columns 2 and 3"),
        ("docid,score\n\na,high", 'line 3, column "score": "high" is not a number'),
        ("docid,score\n" + "a,1\n" * 100_001, "documents on a page"),
    ],
    ids=range(8),
)
def test_refusals_name_the_place(text, message):
    with pytest.raises(InputError, match=f"^x.csv.*{message}"):
        table = read(text, most=limits.DOCUMENTS)
        table.numbers(table.find(["score"]))


def test_a_workbook_is_read_from_the_sheet_with_the_columns():
    rows = [["Title"], [], [None, "Doc ID", "Score"], [None, "007", 1.234], [], [None, 12.0, 1]]
    table = read_table(workbook([["Notes"]], rows), KNOWN)
    assert table.columns == (("007", "12"), ("1.234", "1"))
    assert table.place(1, 1) == 'the file, row 6, column "Score"'
    assert '"S0"' in table.notices[0].message


def test_workbooks_that_cannot_be_read():
    with zipfile.ZipFile(other := io.BytesIO(), "w") as archive:
        archive.writestr("a.csv", "a,1")
    for content, cause in [
        (workbook([["a", 1]])[:-40], "damaged"),
        (workbook([]), "empty"),
        (workbook([["a", "=1/2"]]), "cell B1: the formula has no saved value"),
        (other.getvalue(), "not an xlsx"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_table(content)


def test_exports_hold_no_formula_and_keep_numbers():
    names = ["=1+1", "+x", "-x", "@SUM(A1)", " =1", "\tx", "a;=1", "-5"]
    content = to_csv(pd.DataFrame({"=name": names, "p": [-0.5] * 7 + [None]}))
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'" + n for n in ["=name", *names[:6]]] + names[6:]
    assert [row[1] for row in rows[-2:]] == ["-0.5", ""]
    assert b'"a;=1"' in content


@given(
    st.lists(
        st.tuples(
            st.text("ab=+-@'\",;|\t\n é1", min_size=1).filter(lambda name: name == name.strip()),
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        min_size=1,
    )
)
def test_exports_read_back(rows):
    table = read_table(to_csv(pd.DataFrame(rows, columns=KNOWN)), KNOWN)
    assert list(zip(table.columns[0], table.numbers(1), strict=True)) == rows
