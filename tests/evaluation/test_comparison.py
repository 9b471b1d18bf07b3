import json

import pytest

from explorer import InputError, compare, evaluate, read_run
from explorer.evaluation.verdict import number, p_value


def qrels(size):
    return {f"q{i}": {"hit": 1, **{f"miss{j}": 0 for j in range(9)}} for i in range(size)}


def run(ranks):
    """The one relevant document at each query's rank. None leaves the query out."""
    return {
        f"q{i}": {"hit": 0, **{f"miss{j}": j + 1 for j in range(rank - 1)}}
        for i, rank in enumerate(ranks)
        if rank
    }


def by_rr(old, new, **options):
    return compare(qrels(len(old)), {"old": run(old), "new": run(new)}, "RR", **options)


@pytest.mark.parametrize("which", [0, 1])
def test_the_published_comparisons(data, which):
    case = json.loads((data / "comparisons.json").read_text())["paired"][which]
    runs = {"a": data / case["a"], "b": data / case["b"]}
    found = compare(data / case["qrels"], runs, case["measure"])
    [pair] = found.pairs
    assert found.mean == pytest.approx({"a": case["mean_a"], "b": case["mean_b"]}, abs=1e-6)
    assert (pair.run, pair.baseline, len(found.per_query)) == ("b", "a", case["queries"])
    assert (pair.wins, pair.ties, pair.losses) == (case["wins"], case["ties"], case["losses"])
    assert (pair.difference, pair.t, *pair.ci95) == pytest.approx(
        (case["mean_difference"], case["t"], *case["ci95"]), abs=1e-6
    )
    assert pair.p == pytest.approx(case["p"], rel=1e-5)
    assert ("cannot tell" in found.verdict) == (case["p"] > 0.05)


@pytest.mark.parametrize(
    ("old", "new", "outcome", "words"),
    [
        ([2, 3, 4] * 3, [1] * 9, "better", "new is better than old on RR"),
        ([1] * 9, [2, 3, 4] * 3, "worse", "new is worse than old on RR"),
        ([2], [1], "unclear", "only one query"),
        ([1, 2, 3], [1, 2, 3], "unclear", "the same on all 3 queries"),
        ([2] * 5, [1] * 5, "unclear", "+0.5000 on each of 5 queries, but they differ on only 5"),
        ([2] * 6, [1] * 6, "better", "randomisation p = 0.0312"),
        ([1, 2] * 4, [3, 1] * 4, "unclear", "chance could explain"),
        ([2] * 6 + [1], [1] * 6 + [2], "unclear", "the tests disagree"),
    ],
)
def test_the_verdict(old, new, outcome, words):
    found = by_rr(old, new)
    assert found.pairs[0].outcome == outcome and words in found.verdict
    assert found.verdict.startswith("The data cannot tell") == (outcome == "unclear")


def test_rounding_never_contradicts_the_verdict():
    assert [p_value(p) for p in (0.04999, 0.05, 0)] == ["0.0499", "0.0500", "< 0.0001"]
    assert [number(gap, "+") for gap in (2e-6, -1e-17)] == ["+2.0e-06", "0.0000"]


def test_rounding_is_not_a_difference():
    judged = {f"q{i}": {"a": 0.3, "b": 0.1 + 0.2} for i in range(30)}
    runs = {name: {query: {name: 1} for query in judged} for name in "ab"}
    [pair] = compare(judged, runs, "DCG@1").pairs
    assert (pair.ties, pair.p, pair.p_randomisation, pair.difference) == (30, 1, 1, 0)


def test_a_second_comparison_raises_the_bar():
    runs = {"old": run([2] * 6), "new": run([1] * 6), "same": run([2] * 6)}
    found = compare(qrels(6), runs, "RR")
    new, same = found.pairs
    assert (new.p_randomisation, new.p_randomisation_holm, same.p_holm) == (1 / 32, 1 / 16, 1)
    assert new.outcome == "unclear" and "Holm" in found.verdict


def test_a_missing_query_counts_zero_and_the_verdict_says_so():
    found = by_rr([1, 2, 4], [None, 1, 1])
    assert found.per_query["new"].to_dict() == {"q0": 0, "q1": 1, "q2": 1}
    assert "new lacks 1" in found.verdict and "is judged" not in found.verdict
    [notice] = found.notices
    assert notice.code == "query-missing-from-run" and notice.message.startswith("new: ")


def test_shared_queries_are_paired_by_id():
    found = by_rr([1, 2, 4, None], [None, 1, 2, 5], queries="shared")
    assert list(found.per_query.index) == ["q1", "q2"]
    assert found.mean == {"old": 0.375, "new": 0.75} and found.pairs[0].difference == 0.375
    assert found.notices[0].code == "queries-differ" and "different queries" in found.verdict
    with pytest.raises(InputError, match="No judged query is in new and also in old"):
        by_rr([1, None], [None, 1], queries="shared")


def test_the_verdict_warns_of_unjudged_documents_and_of_ties():
    judged = {"q": {"a": 1, "b": 0}}
    runs = {"old": {"q": {"a": 2, "b": 1}}, "new": {"q": {"a": 1, "z": 1}}}
    words = compare(judged, runs, "RR").verdict
    assert "Only 50% of the top 10 of new is judged, against 100% for old" in words
    assert "tied documents could close the gap" in words
    thin = compare(judged, {"one": runs["new"], "other": runs["new"]}, "RR").verdict
    assert "Only 50% of the top 10 is judged" in thin and "gap" not in thin


def test_conventions_reach_every_run():
    judged, runs = {"q": {"a": 3, "b": 1}}, {1: {"q": {"b": 1}}, 2: read_run({"q": {"a": 1}})}
    options = {"gain": "exponential"}
    wanted = {str(n): evaluate(judged, r, "nDCG", **options).mean["nDCG"] for n, r in runs.items()}
    assert compare(judged, runs, "nDCG", **options).mean == wanted


@pytest.mark.parametrize(
    ("runs", "options", "words"),
    [
        ({"a": run([1])}, {}, "at least two runs"),
        ([run([1]), run([2])], {}, "dict by name"),
        ({1: run([1]), "1": run([2])}, {}, 'Two runs are named "1"'),
        ({"a": run([1]), "b": {"q0": {"d": float("nan")}}}, {}, 'Run "b": '),
        ({"a": run([1]), "b": {"other": {"d": 1}}}, {}, "No query is in both the qrels .* and b "),
        ({"a": run([1]), "b": run([2])}, {"seed": -1}, "seed"),
        ({"a": run([1]), "b": run([2])}, {"seed": 0.5}, "seed"),
        ({str(n): run([1]) for n in range(201)}, {}, "limit on runs"),
    ],
)
def test_refusals(runs, options, words):
    with pytest.raises(InputError, match=words):
        compare(qrels(1), runs, **options)


def test_skipped_queries_leave_the_tests_and_dropped_documents_still_count_as_unjudged():
    qrels = {"a": {"d": 1}, "b": {"d": 0}, "c": {"d": 1}}
    runs = {"old": dict.fromkeys(qrels, ("x", "d")), "new": dict.fromkeys(qrels, ("d", "x"))}
    found = compare(qrels, runs, "RR", no_relevant="skip")
    assert found.per_query.to_dict("index") == {q: {"old": 0.5, "new": 1} for q in "ac"}
    assert "different queries" not in found.verdict
    dropped = compare(qrels, runs, "RR", unjudged="drop")
    assert dropped.pairs[0].difference == 0
    assert "Only 50% of the top 10 is judged. Unjudged documents are dropped" in dropped.verdict
    with pytest.raises(InputError, match="plain means"):
        compare(qrels, runs, "gm_map")
