"""What trec_eval's ``-m`` takes beyond one plain name: sets, lists and parameters."""

import re
from collections.abc import Iterator

from explorer.errors import InputError
from explorer.measures.interpolated_precision import ELEVEN_LEVELS
from explorer.text import quoted

RUN_ID = "runid"  # a line of trec_eval's output that is no measure

_OFFICIAL = (
    *(RUN_ID, "num_q", "num_ret", "num_rel", "num_rel_ret", "map", "gm_map", "Rprec", "bpref"),
    *("recip_rank", "iprec_at_recall", "P"),
)
_USUAL_CUTOFFS = (5, 10, 15, 20, 30, 100, 200, 500, 1000)
_DEFAULTS = {
    **dict.fromkeys(("P", "recall", "ndcg_cut", "map_cut"), _USUAL_CUTOFFS),
    "success": (1, 5, 10),
    "iprec_at_recall": tuple(f"{level:.2f}" for level in ELEVEN_LEVELS),
}
_LIST = re.compile(r"([A-Za-z_]+\.)([0-9.]+(?:,[0-9.]+)+)")
_LACKING = re.compile(
    r"(relstring|infAP|gm_bpref|Rprec_mult|utility|binG|G|ideal_dcg|ndcg_rel|Rndcg|relative_P"
    r"|set_relative_P|set_map|num_nonrel_judged_ret|yaap|rbp_resid|unj|prefs_\w+|\w+_avgjg)"
    r"(?:[._@][-0-9.,=p]*)?",
    re.IGNORECASE,
)
_SETS_LACK = {
    "all_trec": "infAP, gm_bpref, utility, Rndcg and others",
    "set": "utility, set_relative_P and set_map",
    "prefs": "the preference measures",
    "all_prefs": "the preference measures",
    "qrels_jg": "the measures over groups of judges",
}


def expanded(spelled: str) -> Iterator[str]:
    """``P.5,10`` is ``P.5`` and ``P.10``; ``P`` and ``official`` are what trec_eval prints."""
    if spelled == "official":
        for member in _OFFICIAL:
            yield from expanded(member)
    elif spelled in _DEFAULTS:
        yield from (f"{spelled}_{at}" for at in _DEFAULTS[spelled])
    elif (found := _LIST.fullmatch(spelled)) and not _LACKING.fullmatch(spelled):
        yield from (found[1] + at for at in found[2].split(","))
    else:
        yield spelled


def refuse_lacking(spelled: str) -> None:
    """Name what trec_eval has and this lacks, where a guess at a typing slip would mislead."""
    if spelled in _SETS_LACK:
        raise InputError(
            f"trec_eval's set {quoted(spelled)} holds measures that are not offered here: "
            f"{_SETS_LACK[spelled]}. Use official, or name the measures one by one."
        )
    if found := _LACKING.fullmatch(spelled):
        raise InputError(f"trec_eval's measure {quoted(found[1])} is not offered here.")
    if found := re.fullmatch(r"(ndcg|dcg|rbp)[._].*[0-9]=.*|(11pt_avg)[._].+", spelled[:100]):
        raise InputError(
            f"{quoted(spelled)} sets parameters of trec_eval's {found[1] or found[2]} that are not "
            "offered here."
        )
