"""The visitor's files: what was read from each, and the questions about those held back."""

from explorer import text
from explorer.files.columns import NONE
from explorer.scenarios.runs import Runs, wording
from explorer.scenarios.runs.edits import (
    ChooseColumn,
    ReadAsOtherKind,
    RemoveAllFiles,
    RemoveFile,
    SetParent,
    SetRepeats,
    StartAfresh,
    UseAnyway,
)
from explorer.scenarios.runs.file import File
from explorer.scenarios.runs.files import Files
from explorer.stage import controls, parts
from explorer.stage.parts import Part, Parts
from explorer.stage.stage import Stage

_REPEATS = {"refuse": "Is an error", "first": "Counts at its best rank"}
_INSTEAD = {"judgments": "It is a run", "runs": "It is judgments"}
_AS_WELL = {"judgments": "Score its ranking too", "runs": "Use its grades too"}


def questions(files: Files) -> Part:
    return parts.stack(*(_question(file, files) for file in files.held), key="held")


def _question(file: File, files: Files) -> Part:
    assert file.hold is not None
    cause = file.hold.cause
    reasons = text.markdown(wording.for_the_page(" ".join(file.hold.reasons)))
    heading = f"**{text.markdown(file.name)} is held back.**"
    kept = " Your other files are as they were." if files.in_use else ""
    answers = [controls.button("Leave it out", RemoveFile(file.id), primary=True, removes=True)]
    if cause == "doubt":
        answers.append(controls.button("Use it anyway", UseAnyway(file.id), removes=True))
    if cause != "unreadable" and files.in_use:
        label = "Start afresh, without the files in use"
        answers.append(controls.button(label, StartAfresh(file.id), removes=True))
    if file.kind in _INSTEAD:
        other = ReadAsOtherKind(file.id, instead=True)
        answers.append(controls.button(_INSTEAD[file.kind], other, removes=True))
    return parts.box(
        parts.note("error" if cause == "unreadable" else "warning", f"{heading} {reasons}{kept}"),
        parts.row(*answers),
        *_columns(file),
        _options(files) if file.kind == "runs" or files.runs else None,
        key=str(file.id),
    )


def in_use(stage: Stage[Runs]) -> Parts:
    files = stage.scenario.files
    if stage.scenario.example:
        words = (
            "An example is on show. Once you load your own files with **Your data**, this tab "
            "shows the columns read from each, and lets you choose others."
        )
        return [parts.prose(words)]
    held = text.markdown(text.listed([file.name for file in files.held]))
    return [
        parts.note("warning", f"Held back: {held}. The top of the page says why.")
        if held
        else None,
        *(_listed(file) for file in files.in_use),
        _options(files),
        controls.button("Remove all files", RemoveAllFiles(), removes=True),
    ]


def _listed(file: File) -> Part:
    both = ReadAsOtherKind(file.id, instead=False)
    heading = parts.row(
        parts.prose(f"**{text.markdown(file.name)}**, {text.markdown(wording.summary(file))}"),
        controls.button("Remove", RemoveFile(file.id), removes=True),
        controls.button(_AS_WELL[file.kind], both, removes=True) if file.holds_both else None,
    )
    return parts.box(heading, *_columns(file), key=str(file.id))


def _columns(file: File) -> Parts:
    if file.reading is None:
        return []
    titles = {title: text.short(title) for title in (*file.reading.titles, NONE)}
    lists = [
        controls.choice(
            f"Column of the {role}", ChooseColumn(file.id, role, title), titles, look="select"
        )
        for role, title in file.column_choices.items()
    ]
    preview = parts.table(
        "preview", f"The first rows of {file.name}", wording.preview(file.reading)
    )
    preview.hidden = None  # it is no answer
    return [Part("group", {"look": "row narrow"}, lists), preview]


def _options(files: Files) -> Part:
    parent = SetParent(files.options.parent or "")
    return parts.row(
        controls.choice(
            "A document repeated in a ranking", SetRepeats(files.options.repeats), _REPEATS
        ),
        controls.field(
            "Parent: cut the runs' ids at their last", parent, placeholder="#", width=260
        ),
    )
