import numpy as np
import pytest

from explorer import InputError, advise_stopping, calibrate, expected_loss
from explorer.stopping.goal import Goal
from explorer.stopping.wording import answers, recall_percent, verdict


def review(size=500, seed=0, digits=1):
    """Scores in falling order, and labels that truly follow a logistic curve."""
    rng = np.random.default_rng(seed)
    scores = -np.sort(rng.normal(size=size).round(digits))
    return scores, (rng.random(size) < 1 / (1 + np.exp(3 - 2 * scores))).astype(float)


def read_to(labels, depth):
    return np.where(np.arange(len(labels)) < depth, labels, np.nan)


def codes(advice):
    return {notice.code for notice in advice.notices}


@pytest.mark.parametrize("seed", range(5))
def test_the_estimates_follow_the_calibration_and_part_no_tie(seed):
    scores, labels = review(seed=seed)
    labels = read_to(labels, 100)
    advice = advise_stopping(scores, labels, miss=30)
    p = calibrate(scores, labels).predict(scores)
    assert advice.cheapest.read == np.argmin(expected_loss(p, false_alarm=1, miss=30))
    cuts = [k for k in range(1, 501) if k == 500 or scores[k - 1] != scores[k]]
    estimate = advice.estimated_recall
    assert estimate.read == next(k for k in cuts if p[:k].sum() >= 0.95 * p.sum())
    assert {advice.cheapest.read, *estimate.interval} <= set(cuts)
    assert estimate.more == max(0, estimate.read - 100)
    assert {"labels-from-top", "no-recall-promised"} <= codes(advice)


def test_the_interval_covers_the_truth_when_the_curve_has_the_right_shape():
    covered = 0
    for seed in range(40):
        scores, labels = review(1000, seed)
        low, high = advise_stopping(scores, read_to(labels, 250)).estimated_recall.so_far_interval
        covered += low <= labels[:250].sum() / labels.sum() <= high
        assert high - low < 0.6
    assert covered >= 35


def test_a_long_list_of_distinct_scores():
    scores, labels = review(20_000, digits=9)
    sampled = np.where(np.arange(20_000) % 4, np.nan, labels)
    advice = advise_stopping(scores, sampled)
    near, far = advice.estimated_recall.interval
    truth = np.argmax(np.cumsum(labels) >= 0.95 * labels.sum())
    assert near < truth < far < near + 3000
    assert "labels-from-top" not in codes(advice)


def test_labels_and_a_total_are_enough():
    labels = [1, 0, 1, 1, 0, 0, 1] + [0] * 186
    advice = advise_stopping(None, labels, total=200)
    assert advice.tested_recall.p_value == pytest.approx(7 / 193)
    assert (advice.cheapest, advice.estimated_recall) == (None, None)
    assert advice.tested_recall.passed and "order-assumed" in codes(advice)


@pytest.mark.parametrize(
    "labels",
    [
        [1] * 40 + [0] * 400,
        [0] * 400 + [1] * 40,
        [1] * 40 + [None] * 50 + [0] * 400,
        [1] + [0] * 400,
        [1] * 20 + [0] + [1] * 19 + [0] * 9 + [1] + [0] * 400,
        [1] * 20 + [0] * 200 + [1] * 20 + [0] * 200,
        [1] * 10 + [0] * 200 + [1, 0, 0, 0] * 10,
    ],
    ids=["first", "last", "asreview", "one", "corrected", "two exports", "continued"],
)
def test_grouped_labels_get_no_p_value_until_confirmed(labels):
    advice = advise_stopping(None, labels, total=500)
    assert advice.tested_recall is None and "order-unknown" in codes(advice)
    assert "grouped" in answers(advice, Goal())[2].sentence
    assert advise_stopping(None, labels, total=500, file_order=True).tested_recall


def test_a_list_of_only_what_was_read_is_not_a_finished_review():
    scores, labels = review()
    advice = advise_stopping(scores, labels)
    assert advice.tested_recall is None and verdict(advice, Goal()).kind == "unknown"
    assert advise_stopping(scores, labels, total=500).tested_recall.passed
    larger = advise_stopping(scores, labels, total=5000)
    assert not larger.tested_recall.passed
    assert (larger.cheapest, larger.estimated_recall) == (None, None)


def test_only_the_test_can_say_stop():
    scores, labels = review()
    advice = advise_stopping(scores, read_to(labels, 300))
    assert advice.cheapest.more == advice.estimated_recall.more == 0
    assert verdict(advice, Goal()).kind == "continue"


@pytest.mark.parametrize(
    ("labels", "code"),
    [
        ([0] * 99, "none-relevant"),
        ([0] * 400 + [1, 0] * 30 + [0] * 200, "worse-than-random"),
        ([1, 0, None, 1] + [0] * 96, "order-doubtful"),
    ],
)
def test_a_doubt_withholds_the_pass(labels, code):
    advice = advise_stopping(None, labels, total=max(100, len(labels) + 2))
    assert advice.tested_recall.p_value < 0.05 and not advice.tested_recall.passed
    assert advice.withheld == (code,) and verdict(advice, Goal()).sentence.startswith("Do not stop")


def test_a_falling_slope_or_an_unscored_document_gives_no_estimate():
    scores, labels = review()
    labels = read_to(labels, 200)
    for changed, code in [(-scores, "no-calibration"), ([*scores[:-1], None], "unscored")]:
        advice = advise_stopping(changed, labels)
        assert (advice.cheapest, advice.estimated_recall) == (None, None)
        assert code in codes(advice) and advice.tested_recall
    assert advise_stopping([None, *scores[1:]], labels).cheapest


def test_nothing_read_yet():
    advice = advise_stopping([3, 2, 1], [None] * 3)
    assert (advice.tested_recall.p_value, advice.tested_recall.more) == (1, 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"recall": 95}, "recall is 95"),
        ({"recall": 0}, "recall is 0"),
        ({"confidence": 0.05}, "confidence is 0.05"),
        ({"confidence": 1}, "confidence is 1"),
        ({"miss": -1}, "miss"),
        ({"total": 2}, "3 are listed"),
        ({"total": 4.5}, "whole"),
        ({"total": 10**12}, "limit"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(InputError, match=message):
        advise_stopping([3, 2, 1], [1, 0, None], **options)


def test_recall_is_never_rounded_up_to_the_target():
    assert [recall_percent(share) for share in (0.94999, 0.95, 0.57)] == ["94.9%", "95.0%", "57.0%"]
