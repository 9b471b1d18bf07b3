import pytest

from explorer import InputError
from explorer.measures.names import parse_measure


@pytest.mark.parametrize(
    ("spelled", "name", "trec_name"),
    [
        ("map", "AP", "map"),
        ("MAP@100", "AP@100", "map_cut_100"),
        ("map_cut.100", "AP@100", "map_cut_100"),
        ("ndcg_cut.10", "nDCG@10", "ndcg_cut_10"),
        ("NDCG_CUT_10", "nDCG@10", "ndcg_cut_10"),
        (" ndcg @ 10 ", "nDCG@10", "ndcg_cut_10"),
        ("P_5", "P@5", "P_5"),
        ("recall.1000", "R@1000", "recall_1000"),
        ("recip_rank", "RR", "recip_rank"),
        ("MRR@10", "RR@10", "RR@10"),
        ("f1@3", "F1@3", "F1@3"),
        ("success_1", "Success@1", "success_1"),
        ("R-precision", "Rprec", "Rprec"),
        ("R precision", "Rprec", "Rprec"),
        ("set_recall", "SetR", "set_recall"),
        ("AP(rel=2)", "AP(rel=2)", "AP(rel=2)"),
        ("p@10(REL = 1.5)", "P(rel=1.5)@10", "P(rel=1.5)@10"),
        ("nDCG(dcg='exp-log2')@5", "nDCG(dcg=exp-log2)@5", "nDCG(dcg=exp-log2)@5"),
        ("α-nDCG(alpha=0.9)@20", "alpha_nDCG(alpha=0.9)@20", "alpha_nDCG(alpha=0.9)@20"),
        ("nERR-IA@20", "nERR_IA@20", "nERR_IA@20"),
        ("strec@5", "StRecall@5", "StRecall@5"),
        ("ndcg_at_10", "nDCG@10", "ndcg_cut_10"),
        ("precision_at_1", "P@1", "P_1"),
        ("Accuracy@5", "Success@5", "success_5"),
        ("F@10(beta=2)", "F(beta=2)@10", "F(beta=2)@10"),
        ("set_F.4", "SetF(beta=2)", "set_F_4"),
        ("set_F.0.25", "SetF(beta=0.5)", "set_F_0.25"),
        ("iprec@0", "IPrec@0", "IPrec@0"),
        ("iprec_at_recall..25", "iprec_at_recall@0.25", "iprec_at_recall_0.25"),
        ("rbp(p=.5)", "RBP(p=0.5)", "RBP(p=0.5)"),
        ("rbp.p=0.5", "rbp_p=0.5", "rbp_p=0.5"),
        ("NumRelRet", "num_rel_ret", "num_rel_ret"),
    ],
)
def test_spellings(spelled, name, trec_name):
    measure = parse_measure(spelled)
    assert (measure.name, measure.trec_name) == (name, trec_name)
    assert parse_measure(name) == parse_measure(trec_name) == measure


@pytest.mark.parametrize(
    ("spelled", "says"),
    [
        ("ndgc@5", "Did you mean nDCG@5"),
        ("", "not a measure"),
        (None, "not a measure"),
        ("P", "needs a cutoff"),
        ("ndcg_cut", "needs a cutoff"),
        ("P@0", "whole number"),
        ("P@-1", "whole number"),
        ("P@2.5", "whole number"),
        ("P@" + "9" * 5000, "whole number"),
        ("Bpref@10", "takes none"),
        ("nDCG(rel=2)", "takes only dcg"),
        ("AP(rel=high)", "must be a number"),
        ("AP(rel=1,rel=2)", "twice"),
        ("ERR_IA(alpha=2)@5", "from 0 to 1"),
        ("IPrec", "needs a level of recall"),
        ("IPrec@30", "from 0 to 1"),
        ("RBP(p=1)", "below 1"),
        ("SetF(beta=-1)", "from 0 to"),
        ("F1(beta=2)@5", "F1 means beta=1"),
        ("utility.2,-1,0,0", 'measure "utility" is not offered'),
        ("ndcg.1=3,2=9", "parameters of trec_eval's ndcg"),
        ("11pt_avg..25,.5", "parameters of trec_eval's 11pt_avg"),
    ],
)
def test_refusals(spelled, says):
    with pytest.raises(InputError, match=says):
        parse_measure(spelled)


@pytest.mark.parametrize("spelled", ["AP nDCG@10", "AP,RR", "P(rel=2)@5, RR"])
def test_several_measures_in_one_name_are_told_apart_from_a_typing_slip(spelled):
    with pytest.raises(InputError, match="one by one"):
        parse_measure(spelled)
