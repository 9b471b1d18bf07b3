"""RIS, and Rayyan's notes, laid out as ASReview's RIS writer and Rayyan's help pages have them."""

import pytest

from explorer import InputError
from explorer.files.reviews import read_review
from tests.stopping.screening import advice, codes, counts, passed


def record(title, *notes, tag="TI"):
    lines = ["TY  - JOUR", f"{tag}  - {title}", *(f"N1  - {note}" for note in notes), "ER  - "]
    return "\n".join(lines) + "\n\n"


def test_asreviews_notes_give_labels_times_and_groups():
    text = (
        "1.\n"
        + record("B", "ASReview_irrelevant", 'asreview_time: "2026-03-02 10:05:00"', "Cited by 3")
        + "2.\n"
        + record("A", "<p>ASReview_relevant</p>", 'asreview_time: "2026-03-02 10:00:00"', tag="T1")
        + record("C", "ASReview_not_seen", "asreview_group_id: 7")
        + record("C, as\nanother database has it", "asreview_group_id: 7")
    )
    for content in (
        text.encode(),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.rstrip().encode(),
    ):
        review = read_review(content)
        assert review.ids == ("B", "A", "C", "C, as another database has it")
        assert review.order[0] - review.order[1] == 300
    assert counts(advice(text)) == (3, 2, 1) and "order-unknown" not in codes(advice(text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (record("A", "ASReview_relevant") + "TY  - JOUR\nTI  - B\n", "line 6.*cut short"),
        ("TY  - JOUR\nTI  - B\n" + record("A", "ASReview_relevant"), "line 1.*does not end"),
        (record("A", "ASReview_relevant") + "TI  - B\nER  - \n", "line 7.*does not begin"),
        (record("A") + record("B"), "no column of labels"),
    ],
)
def test_no_record_is_lost_silently(text, message):
    with pytest.raises(InputError, match=message):
        read_review(text.encode())


NOTES = (
    'Export Date: 2 March | RAYYAN-INCLUSION: {"R1"=>"Excluded", "R2"=>"Included"}',
    'RAYYAN-INCLUSION: {"Included"=>"Excluded"} | RAYYAN-LABELS: Included',
    'RAYYAN-INCLUSION: {"R1" => "Maybe", "R2" => "Excluded"}',
    'RAYYAN-LABELS: trial | USER-NOTES: {"R1"=>["Included"]}',
)


@pytest.mark.parametrize("form", ["csv", "ris"])
def test_rayyans_decisions(form):
    text = "key,title,keywords,notes\n" + "".join(
        f'rayyan-{n},Trial {n},k{n},"{note.replace(chr(34), chr(34) * 2)}"\n'
        for n, note in enumerate(NOTES)
    )
    if form == "ris":
        text = "".join(record(f"Trial {n}", note) for n, note in enumerate(NOTES))
    answer = advice(text)
    assert counts(answer) == (4, 2, 1) and answer["tested_recall"] is None
    assert codes(answer) == {"order-unknown", "undecided", "no-scores"}
    assert not passed(advice(text, "--total", 4, "--file-order", "--recall", 0.3))
