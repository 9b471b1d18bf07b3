"""Whether a file may join those in use, or must wait for its owner's word."""

from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from explorer.errors import InputError
from explorer.evaluation.pairing import paired, pairing_notices
from explorer.files.arrays import to_texts
from explorer.files.columns import doubts
from explorer.files.qrels import Qrels
from explorer.files.runs import Run
from explorer.files.segments import Segments
from explorer.scenarios.runs.file import ADDED, OTHER_KIND, File, Hold, Lookup
from explorer.text import counted, listed, quoted


def hold_for(
    file: File, others: Sequence[File], rival: File | None, *, confirmed: bool
) -> Hold | None:
    """It would be used with ``others``, and could replace ``rival``."""
    if file.kind in (*ADDED, "second judge") or (new := file.content) is None:
        return None
    staying = [other.content for other in others if other.kind in OTHER_KIND]
    everything = [new, *staying]
    try:
        pairs = [
            (qrels, paired(qrels, run))
            for qrels in everything
            for run in everything
            if isinstance(qrels, Qrels) and isinstance(run, Run) and new in (qrels, run)
        ]
    except InputError as error:
        return Hold("clash", (str(error),))
    if confirmed:
        return None
    notices = [*new.notices, *(notice for pair in pairs for notice in pairing_notices(*pair))]
    reasons = [notice.message for notice in doubts(notices)]
    if isinstance(new, Lookup | Segments):
        reasons += _unknown_ids(new, [found for found in staying if isinstance(found, Qrels | Run)])
    if rival and isinstance(new, Lookup) and isinstance(rival.content, Lookup):
        reasons += _loss(new, rival.content)
    if reasons:
        return Hold("doubt", tuple(dict.fromkeys(reasons)))
    if rival and file.kind in OTHER_KIND:
        what = "a run called" if file.kind == "runs" else "the judgments in"
        return Hold("choice", (f"You already have {what} {rival.name}.",))
    return None


def _unknown_ids(texts: Lookup | Segments, files: Sequence[Qrels | Run]) -> Iterator[str]:
    ids = to_texts(list(texts.by_id) if isinstance(texts, Lookup) else sorted(texts.queries))
    known = (column for f in files for column in (to_texts(f.rows.queries), f.rows.documents))
    if files and not any(pc.any(pc.is_in(column, ids)).as_py() for column in known):
        some = listed([quoted(id_) for id_ in ids.to_pylist()], 3)
        yield f"None of the ids in {texts.name} ({some}) is in your judgments or runs."


def _loss(new: Lookup, old: Lookup) -> Iterator[str]:
    """A corrected or enlarged file still covers most of what the old one did."""
    lost = len(old.by_id.keys() - new.by_id.keys())
    if 2 * lost >= len(old.by_id):
        held = counted(len(old.by_id), "text")
        yield f"It would replace {old.name}, and it lacks {lost:,} of that file's {held}."
