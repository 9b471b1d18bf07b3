import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.files.columns import NONE, UnclearColumn
from explorer.files.documents import NotProbabilities, read_grades, read_intents, read_probabilities
from explorer.files.reviews import read_review


@pytest.mark.parametrize(
    ("text", "names", "labels"),
    [
        ("name,probability\na,.9\nb,.25", ("a", "b"), None),
        ("Score;Label;Doc\n90%;yes;a\n1/4;;b", ("a", "b"), [1, np.nan]),
        ("a\t0,9\t1\nb\t0,25\t0", ("a", "b"), [1, 0]),
        ("label,p\na,.9\nb,.25", ("a", "b"), None),
        ("rank,title,score,p\n1,a,17,.9\n2,b,12,.25", ("a", "b"), None),
        ("Paper,Chance (%)\na,90\nb,25", ("a", "b"), None),
        ("Titel;Wert\na;0,9\nb;0,25", ("a", "b"), None),
        ("17,.9\n007,.25", ("17", "007"), None),
        ("name,p,label\na,.9,\nb,.25,", ("a", "b"), None),
        (".9\n.25", ("D1", "D2"), None),
        ("0,9\n0,25", ("D1", "D2"), None),
        ("0.9, 0.25", ("D1", "D2"), None),
        ("0.9 0.25", ("D1", "D2"), None),
        ("0,9\t0,25", ("D1", "D2"), None),
        ("<b>x</b>,.9\n=1+1,.25", ("<b>x</b>", "=1+1"), None),
    ],
)
def test_probabilities(text, names, labels):
    found = read_probabilities(text.encode())
    assert (found.names, found.probabilities.tolist()) == (names, [0.9, 0.25])
    np.testing.assert_equal(found.labels, labels and np.array(labels))


def test_an_unclear_column_is_asked_about_until_all_are_clear():
    content, answers = b"doc,first,second,flag\na,.1,.2,1\nb,.3,.4,0", {}
    for role, candidates in [("probability", ("first", "second")), ("label", ("flag", NONE))]:
        with pytest.raises(UnclearColumn) as asked:
            read_probabilities(content, answers)
        assert (asked.value.role, asked.value.candidates) == (role, candidates)
        answers[role] = candidates[1]
    found = read_probabilities(content, answers)
    assert (found.probabilities.tolist(), found.labels) == ([0.2, 0.4], None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,p\na,.5\nb,high", 'line 3, column "p": "high"'),
        ("a,0.9x\nb,.5\nc,.4", 'line 1, column 2: "0.9x"'),
        ("a,high\nb,.5\nc,.4", None),
        ("name,p\na,.5\nb,", 'line 3, column "p": .*blank'),
        ("name,p,label\na,.5,1\nb,.5,maybe", 'line 3, column "label": "maybe"'),
        ("one\ntwo", "no column of probabilities"),
    ],
)
def test_a_bad_value_is_refused_or_its_row_reported(text, message):
    if message is None:
        assert '"high"' in read_probabilities(text.encode()).notices[0].message
    else:
        with pytest.raises(InputError, match=message):
            read_probabilities(text.encode())


@pytest.mark.parametrize("value", ["1.01", "-0.1", "60", "101%"])
def test_scores_are_never_clipped(value):
    with pytest.raises(NotProbabilities, match=f'line 3, column "p": "{value}"'):
        read_probabilities(f"name,p\na,.5\nb,{value}".encode())


def test_the_most_rows():
    rows = "".join(f"d{n},0.5\n" for n in range(100_000))
    assert len(read_probabilities(f"name,p\n{rows}".encode()).names) == 100_000
    with pytest.raises(InputError, match="100,000"):
        read_probabilities(f"{rows}last,0.5".encode())


def test_a_real_review(data):
    found = read_probabilities(data / "clef-tar-2017" / "screening.csv")
    assert (len(found.names), round(found.probabilities.sum()), found.labels.sum()) == (
        1615,
        367,
        92,
    )


@pytest.mark.parametrize(
    ("text", "intents", "shares"),
    [
        ("doc,car,animal\nA,1,0\nB,.1,.8", ("car", "animal"), None),
        (";car;animal\nShare;60;40\nA;1;\nB;10%;0,8", ("car", "animal"), [0.6, 0.4]),
        ("name,2024,2025\nA,1,0\nB,.1,.8", ("2024", "2025"), None),
        ("A,1,0\nB,.1,.8", ("Intent 1", "Intent 2"), None),
    ],
)
def test_intents(text, intents, shares):
    found = read_intents(text.encode())
    assert (found.names, found.intents) == (("A", "B"), intents)
    assert found.relevance.tolist() == [[1, 0], [0.1, 0.8]]
    np.testing.assert_equal(found.shares, shares and np.array(shares))


def test_bad_intents():
    with pytest.raises(InputError, match='line 4, column "b": "2"'):
        read_intents(b"doc,a,b\nshare,3,1\nA,1,0\nB,0,2")
    with pytest.raises(InputError, match="line 2: the shares are 0 and 0"):
        read_intents(b"doc,a,b\nshare,0,0\nA,1,0")


@pytest.mark.parametrize(
    "text",
    [
        "query,doc,grade\nq,a,3\nq,b,\nr,a,0.5",
        "Rating;Topic;DocNo;Rank\n;q;b;2\n3;q;a;1\n0,5;r;a;1",
        "query,doc,grade\nq,a,3\n,b,NA\nr,a,.5",
        "q,a,3\nq,b,\nr,a,.5",
    ],
)
def test_grades_by_query(text):
    queries = [(q.query, q.names, q.grades) for q in read_grades(text.encode()).queries]
    assert queries == [("q", ("a", "b"), (3, None)), ("r", ("a",), (0.5,))]


@pytest.mark.parametrize(
    ("text", "grades"),
    [("a,\nb,2\nc,0", (None, 2, 0)), ("3\n?\n0", (3, None, 0)), ("doc,rel\na,yes\nb,no", (1, 0))],
)
def test_grades_of_one_query(text, grades):
    assert [query.grades for query in read_grades(text.encode()).queries] == [grades]


def test_queries_that_look_the_same_are_the_same():
    assert len(read_grades("query,doc,grade\né b,x,1\ne\u0301\u00a0b,y,0".encode()).queries) == 1


def test_an_empty_row_among_bare_grades_is_reported():
    assert read_grades(b"3\n\n0").notices[0].code == "empty-rows"


def test_a_document_twice_in_a_ranking():
    with pytest.raises(InputError, match=r'line 3: "a" is already .* line 2'):
        read_grades(b"doc,grade\na,1\na,2")


CELLS = [
    "",
    "a",
    "id",
    "p",
    "label",
    "query",
    "share",
    "time",
    "0",
    "1",
    "0,5",
    ".5",
    '"',
    "-",
    " ",
]


@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5),
    st.sampled_from(",;\t |"),
    st.sampled_from([read_probabilities, read_intents, read_grades, read_review]),
)
def test_any_table_is_read_or_refused(rows, separator, read):
    with contextlib.suppress(InputError):
        assert isinstance(read("\n".join(map(separator.join, rows)).encode()).notices, tuple)
