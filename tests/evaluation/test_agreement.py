import json
import warnings

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, cohen_kappa_score, confusion_matrix

from explorer import InputError, agree
from explorer.cli import main
from explorer.evaluation.results import as_json

GRADES = st.integers(-1, 3)


def judged(grades):
    return {"q": {f"d{n}": grade for n, grade in enumerate(grades) if grade is not None}}


@given(st.lists(st.tuples(GRADES, GRADES), min_size=1, max_size=30), st.integers(0, 3))
def test_it_agrees_with_scikit_learn(pairs, least):
    a, b = np.array(pairs).T
    found = agree(judged([*a, 3, None]), judged([*b, None, 0]), min_grade=least)
    with warnings.catch_warnings(action="ignore"):  # where a kappa is 0/0
        kappas = (
            cohen_kappa_score(a >= least, b >= least),
            cohen_kappa_score(a, b, weights="linear"),
        )
        assert found.confusion == confusion_matrix(a, b).tolist()
    wanted = [None if np.isnan(kappa) else pytest.approx(kappa) for kappa in kappas]
    assert [found.kappa, found.weighted_kappa] == wanted
    assert (found.pairs, found.agreement) == (len(a), accuracy_score(a >= least, b >= least))
    widest = sorted(filter(None, abs(a - b)), reverse=True)[:20]
    assert [abs(one.a - one.b) for one in found.disagreements] == widest
    assert [notice.code for notice in found.notices].count("judged-by-one") == 2
    json.dumps(as_json(found), allow_nan=False)


@pytest.mark.parametrize(
    ("counts", "agreement", "kappa"),
    [((300, 20, 10, 70), 0.925, 0.7761), ((2, 4, 4, 2), 0.3333, -0.3333)],
)
def test_the_textbooks_figures(counts, agreement, kappa):
    found = agree(*(judged(np.repeat(own, counts)) for own in ([1, 1, 0, 0], [1, 0, 1, 0])))
    assert (found.agreement, found.kappa) == pytest.approx((agreement, kappa), abs=1e-4)


def test_a_gap_in_the_grades_is_reported_with_the_kappa_by_value():
    a, b = [0, 1, 3, 3, 0], [1, 1, 3, 0, 0]
    [notice] = agree(judged(a), judged(b)).notices
    assert f"{cohen_kappa_score(a, b, labels=range(4), weights='linear'):.4f}" in notice.message


def test_among_equal_gaps_those_that_change_relevance_come_first():
    found = agree(judged([0, 2, 1, 0]), judged([1, 3, 2, 2]), min_grade=2)
    assert [one.document for one in found.disagreements] == ["d3", "d2", "d0", "d1"]


def test_refusals():
    with pytest.raises(InputError, match="No document is judged for the same query"):
        agree({"q": {"a": 1}}, {"Q": {"a": 1}})
    with pytest.raises(InputError, match="round them"):
        agree(judged([1] * 200), judged(np.linspace(0, 1, 200)))


def test_the_command(tmp_path):
    (person := tmp_path / "person.txt").write_text("q 0 a 3\nq 0 b 0\nq 0 c 2\n")
    (model := tmp_path / "model.csv").write_text("query,docid,rating\nq,a,0\nq,b,0\nq,c,2\nq,c,3\n")

    def command(*words, exit_code=0):
        done = CliRunner().invoke(main, ["agree", str(person), str(model), "-l2", *words])
        assert done.exit_code == exit_code, done.output
        return done

    assert "line 5" in command(exit_code=2).stderr
    forms = ("json", "csv", "table", "markdown")
    written = {form: command("--raters=mean", f"--format={form}").stdout for form in forms}
    assert json.loads(written["json"]) == as_json(agree(person, model, min_grade=2, raters="mean"))
    assert written["csv"].splitlines()[1].startswith("3,0.666")
    assert all("66.7% of 3 pairs" in written[f] and "differ most" in written[f] for f in forms[2:])
