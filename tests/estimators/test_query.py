from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.estimators.index import build_index
from explorer.estimators.models import all_models
from explorer.estimators.query import Node, parse_query
from explorer.estimators.scoring import rank
from explorer.estimators.words import terms_of


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The cats were HUNTING", ["cat", "hunt"]),
        ("Don’t touch the tiger’s tail", ["touch", "tiger", "tail"]),
        ("thin fire systems", ["thin", "fire", "system"]),
        ("free-flight snake_case 3D", ["free", "flight", "snake", "case", "3d"]),
        ("naïve_plan", ["naiv", "plan"]),
        ("cafe\u0301 CAFÉ", ["cafe", "cafe"]),
        ("ﬂow hy\u00adphen", ["flow", "hyphen"]),
        ("Москва, हिन्दी भाषा", ["москва", "हिन्दी", "भाषा"]),
        ("信息检索abc", ["信", "息", "检", "索", "abc"]),
    ],
)
def test_words(text, terms):
    assert terms_of(text, plain=False) == terms


def test_plain_tokens_drop_and_stem_nothing():
    assert terms_of("The Café's 2 cats_", plain=True) == ["the", "caf", "s", "2", "cats"]


@given(st.text(st.characters(max_codepoint=127)))
def test_one_accent_elsewhere_does_not_change_how_a_text_splits(text):
    assert terms_of(text + " é", plain=False) == [*terms_of(text, plain=False), "e"]


def test_the_index_counts_stems_and_leaves_out_stop_words():
    index = build_index(["a", "b", "c"], ["the cat and the cats", "", "dog cat"])
    assert [part.tolist() for part in index.postings("cat")] == [[0, 2], [2, 1]]
    assert index.lengths.tolist() == [2, 0, 2]


@pytest.mark.parametrize(
    "text",
    [
        "kinetic theory . (chapman-enskog theory) .",
        "flow (the ?transverse effect",
        "a) lift b) drag",
        "C# or F#(sharp), bug #5 and #metoo (movement)",
        "#android #order #nothing #summer #not-for-profit",
    ],
)
def test_ordinary_text_is_never_malformed(text):
    query = parse_query(text)
    assert (query.fault, query.has_operators) == (None, False)
    assert query.network == Node("sum", tuple(terms_of(text, plain=False)))


def test_operators_nest_and_other_models_leave_out_negated_words():
    query = parse_query("#AND (jaguars, the #not(#or(cars (old guitars))))")
    unwanted = Node("not", (Node("or", ("car", "old", "guitar")),))
    assert query.network == Node("and", ("jaguar", unwanted))
    assert query.terms == Counter(["jaguar"])
    assert parse_query("cat #not(dog)").network == Node("sum", ("cat", Node("not", ("dog",))))


@pytest.mark.parametrize(
    ("text", "character", "cause"),
    [
        ("#and(cat #or(dog bee)", 1, 'has no ")"'),
        ("#and(cat dog))", 14, "closes nothing"),
        ("cat #near(dog bee)", 5, "no such operator"),
        ("cat #3(dog bee)", 5, "no such operator"),
        ("cat #and dog", 5, "needs brackets"),
        ("#or(cat #and())", 9, "is empty"),
        ("#or(cat #not(the))", 9, "only stop words"),
        ("#not(cat dog)", 1, "takes one"),
    ],
)
def test_a_malformed_query_is_told_where(text, character, cause):
    query = parse_query(text)
    assert query.fault.startswith(f"At character {character},")
    assert cause in query.fault
    assert "cat" in query.terms


def test_limits():
    assert "query nesting" in parse_query("#not(" * 5000 + "cat" + ")" * 5000).fault
    assert parse_query("#not(" * 50 + "cat" + ")" * 50).fault is None
    with pytest.raises(InputError, match="query length"):
        parse_query("cat " * 30_000)


PIECES = ["#and(", "#or(", "#not(", "#sum", "#", "(", ")", ")", " cat ", " the ", "dog"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join))
def test_any_text_ranks_or_has_a_fault(text):
    index, query = build_index(["a", "b"], ["cat dog", "dog"]), parse_query(text)
    for key, model in all_models().items():
        if key == "inference" and query.fault:
            with pytest.raises(InputError, match="At character"):
                rank(index, query, model)
        else:
            assert set(rank(index, query, model).documents) <= {0, 1}


def test_accents_do_not_count_unless_they_make_another_letter_or_tokens_are_plain():
    accented, bare = "Café Łódź Ångström İzmir Αθήνα", "cafe lodz angstrom izmir αθηνα"
    assert terms_of(accented, plain=False) == terms_of(bare, plain=False)
    assert terms_of("Café", plain=True) != terms_of("cafe", plain=True)
    assert terms_of("мой が thé", plain=False) == ["мой", "が", "the"]
