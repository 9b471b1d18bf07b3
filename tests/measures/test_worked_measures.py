"""Textbook figures (Manning, Raghavan and Schütze 2008, exercises 8.1, 8.8 and 8.9), and others."""

import pytest

from explorer import InputError
from explorer.measures.single import (
    Confusion,
    confusion,
    ideal_grades,
    precision_recall_curve,
    score_ranking,
    score_subtopics,
)

SIX_OF_EIGHT = [int(rank in (1, 2, 9, 11, 15, 20)) for rank in range(1, 21)]
GRADED = [3, 2, 3, 0, 1, 2]


def near(figure):
    return pytest.approx(figure, abs=5e-5)


def test_precision_and_recall_of_a_set():
    returned, missed = [1] * 8 + [0] * 10, [1] * 12
    assert score_ranking("SetP", returned, missed).value == near(0.4444)
    assert score_ranking("SetR", returned, missed).value == near(0.4)
    assert confusion(returned, missed) == Confusion(8, 10, 12)


@pytest.mark.parametrize(
    ("marks", "ap", "r_precision"), [("RNRNNNNNRR", 0.6, 0.5), ("NRNNRRRNNN", 0.4929, 0.25)]
)
def test_two_systems(marks, ap, r_precision):
    grades = [int(mark == "R") for mark in marks]
    assert score_ranking("AP", grades).value == near(ap)
    assert score_ranking("Rprec", grades).value == near(r_precision)


@pytest.mark.parametrize(
    ("measure", "figure"),
    [("P@20", 0.3), ("R@20", 0.75), ("F1@20", 0.4286), ("SetF", 0.4286), ("AP", 0.4163)],
)
def test_six_of_eight_found(measure, figure):
    assert score_ranking(measure, SIX_OF_EIGHT, [1, 1]).value == near(figure)


@pytest.mark.parametrize(
    ("measure", "figure"),
    [
        ("SetF(beta=2)", 0.4082),
        ("F@18(beta=2)", 0.4082),
        ("set_F.4", 0.4082),
        ("SetF(beta=0.5)", 0.4348),
    ],
)
def test_f_beta(measure, figure):
    assert score_ranking(measure, [1] * 8 + [0] * 10, [1] * 12).value == near(figure)


def test_interpolated_precision_at_eleven_levels():
    levels = [score_ranking(f"IPrec@{n / 10}", SIX_OF_EIGHT, [1, 1]).value for n in range(11)]
    assert levels == near([1, 1, 1, 0.3636, 0.3636, 0.3636, 0.3333, 0.3, 0, 0, 0])
    assert score_ranking("IPrec@0.33", SIX_OF_EIGHT, [1, 1]).value == near(0.3636)
    assert score_ranking("IPrec11", SIX_OF_EIGHT, [1, 1]).value == near(0.4295)


def test_a_level_of_recall_that_is_met_exactly_is_reached():
    assert score_ranking("IPrec@0.07", [1] * 7, [1] * 93).value == 1


def test_err_refuses_a_grade_beyond_its_scale():
    assert score_ranking("ERR@2", [4, 1]).value == near(15 / 16 + 1 / 16 / 16 / 2)
    with pytest.raises(InputError, match="up to 4"):
        score_ranking("ERR@2", [1], [5])


def test_ap_shows_its_terms_and_divides_by_all_relevant():
    score = score_ranking("AP", SIX_OF_EIGHT, [1, 1])
    assert score.terms[[0, 1, 2, 8]] == near([1, 1, 0, 3 / 9])
    assert score.normaliser == 8
    assert score.terms.sum() / 6 == near(0.5551)


def test_interpolated_precision():
    curve = precision_recall_curve(SIX_OF_EIGHT, [1, 1])
    assert curve.interpolated_at([0, 0.25, 0.33, 0.75, 0.8]) == near([1, 1, 0.3636, 0.3, 0])
    assert (curve.recall[8], curve.precision[8], curve.interpolated[8]) == near(
        (0.375, 1 / 3, 0.3636)
    )
    assert curve.interpolated[4] == 1


def test_graded_ranking():
    assert score_ranking("DCG@6", GRADED, [3, 2]).value == near(6.8611)
    score = score_ranking("nDCG@6", GRADED, [3, 2])
    assert (score.value, score.normaliser) == near((0.7850, 8.7403))
    assert score_ranking("nDCG@6", GRADED, [3, 2], gain="exponential").value == near(0.7511)
    assert score_ranking("nDCG@6", GRADED, [3, 2], ideal="retrieved").value == near(0.9608)
    assert ideal_grades(GRADED, [3, 2]).tolist() == [3, 3, 3, 2, 2, 2, 1]


def test_unjudged_documents_are_not_relevant_at_any_least_grade():
    assert score_ranking("RR", [None, 0], min_grade=0).value == 0.5
    assert score_ranking("Judged@2", [None, -1]).value == 0.5
    assert confusion([None, 2, 1], [2], cutoff=2, min_grade=2) == Confusion(1, 1, 1)


def test_an_empty_ranking_scores_zero():
    assert score_ranking("nDCG", [], [1]).value == 0
    assert precision_recall_curve([]).interpolated_at([0.5]).tolist() == [0]


def test_a_gain_that_would_overflow_is_refused():
    with pytest.raises(InputError, match="5000 is too large"):
        score_ranking("nDCG", [5000], gain="exponential")


def test_jaguar_by_subtopic():
    car, animal = [1, 0], [0, 1]
    by_probability, diverse = [car, car, car, animal], [car, animal, car, car]
    assert score_subtopics("alpha_nDCG@2", by_probability).value == near(0.8066)
    assert score_subtopics("alpha_nDCG@2", diverse).value == near(1)
    assert score_subtopics("StRecall@2", by_probability).value == 0.5
    assert score_subtopics("StRecall@2", diverse).value == 1


@pytest.mark.parametrize("alpha", [0.1, 0.5, 1])
def test_a_deep_ideal_ranking_loses_nothing_by_ending_early(alpha):
    covers = [[1, 0]] * 400 + [[0, 1]] * 400
    whole = sum((1 - alpha) ** ((rank - 1) // 2) / rank for rank in range(1, 801))
    ideal = score_subtopics("nERR_IA@800", covers, alpha=alpha).normaliser
    assert ideal == pytest.approx(whole, rel=1e-14)
