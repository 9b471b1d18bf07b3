"""Whether a file may join those in use, or must wait for its owner's word."""

from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from explorer.errors import InputError
from explorer.evaluation.pairing import paired, pairing_notices
from explorer.files.arrays import Texts, pick, to_texts
from explorer.files.columns import doubts
from explorer.files.qrels import Qrels
from explorer.files.runs import Run
from explorer.files.segments import Segments
from explorer.scenarios.runs.file import Content, Hold, Lookup
from explorer.text import counted, listed, quoted


def hold_for(
    new: Content, staying: Sequence[Content], replaced: Content | None, *, confirmed: bool
) -> Hold | None:
    """``staying`` holds the judgments and runs that it would be used with."""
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
    if replaced is not None and not isinstance(new, Segments):
        reasons += _loss(new, replaced)
    return Hold("doubt", tuple(dict.fromkeys(reasons))) if reasons else None


def _unknown_ids(texts: Lookup | Segments, files: Sequence[Qrels | Run]) -> Iterator[str]:
    ids = _keys(texts)
    known = (column for f in files for column in (to_texts(f.rows.queries), f.rows.documents))
    if files and not any(pc.any(pc.is_in(column, ids)).as_py() for column in known):
        some = listed([quoted(id_) for id_ in ids.to_pylist()], 3)
        yield f"None of the ids in {texts.name} ({some}) is in your judgments or runs."


def _loss(new: Content, old: Content) -> Iterator[str]:
    """A corrected or enlarged file still covers most of what the old one did."""
    keys = _keys(old)
    lost = len(keys) - pc.sum(pc.is_in(keys, _keys(new))).as_py()
    if 2 * lost >= len(keys):
        held = counted(len(keys), "text" if isinstance(old, Lookup) else "judgment")
        yield f"It would replace {old.name}, and it lacks {lost:,} of that file's {held}."


def _keys(content: Content) -> Texts:
    if isinstance(content, Lookup):
        return to_texts(list(content.by_id))
    if isinstance(content, Segments):
        return to_texts(sorted(content.queries))
    rows = content.rows
    queries = pick(to_texts(rows.queries), rows.query)
    return pc.binary_join_element_wise(queries, rows.documents, to_texts(["\n"])[0])
