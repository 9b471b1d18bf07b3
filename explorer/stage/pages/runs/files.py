"""The visitor's files: what was read from each, and the questions about those held back."""

from functools import partial

from explorer import text
from explorer.files.columns import NONE
from explorer.scenarios.runs import Runs, judging, wording
from explorer.scenarios.runs.edits import (
    ChooseColumn,
    DoWithout,
    ReadAsOtherKind,
    RemoveAllFiles,
    RemoveFile,
    ReplaceWith,
    SetParent,
    SetRepeats,
    StartAfresh,
    TakeAs,
    UseAnyway,
)
from explorer.scenarios.runs.file import File
from explorer.scenarios.runs.files import Files
from explorer.scenarios.runs.saving import KEPT_BYTES
from explorer.stage import controls, parts
from explorer.stage.parts import Part, Parts
from explorer.stage.stage import Stage

_REPEATS = {"refuse": "Is an error", "first": "Counts at its best rank"}
_TONES: dict[str, parts.Tone] = {
    "unreadable": "error",
    "clash": "warning",
    "doubt": "warning",
    "choice": "info",
}
_KEPT = (
    f"This browser keeps your grades, and files up to {KEPT_BYTES // 1000} kB in all when "
    "compressed. Remove all files clears both."
)
_INSTEAD = {"judgments": "It is a run", "runs": "It is judgments"}
_AS_WELL = {"judgments": "Score its ranking too", "runs": "Use its grades too"}


def questions(stage: Stage[Runs]) -> Part:
    files = stage.scenario.files
    missing = parts.box(
        parts.note("warning", text.markdown(wording.to_bring_again(stage.scenario))),
        controls.button("Do without them", DoWithout(), removes=True),
        key="missing",
    )
    held = (_question(stage, file) for file in files.held)
    return parts.stack(missing if files.missing else None, *held, key="held")


def _question(stage: Stage[Runs], file: File) -> Part:
    assert file.hold is not None
    files, cause = stage.scenario.files, file.hold.cause
    press, rival = partial(controls.button, removes=True), files.rival_of(file)
    reasons, conflicts, answers = list(file.hold.reasons), None, []
    if files.can_add(file):
        inputs = (files, file, stage.scenario.grades)
        overlap = stage.kept("overlap", inputs, partial(judging.overlap, stage.scenario, file))
        if cause == "clash":  # only in that it knows the queries by their text
            cause, rival, reasons = "choice", None, ["It knows your queries by their text."]
        reasons.append(wording.overlapping(overlap))
        add = {"Add to your judgments": TakeAs(file.id, "additions")}
        if overlap.conflicts["query"]:
            conflicts = parts.table("conflicts", "Conflicts", overlap.conflicts, digits=2)
            conflicts.hidden = None  # it is no answer
            add = {
                "Add, and take the new grades": TakeAs(file.id, "additions"),
                "Add, and keep your grades": TakeAs(file.id, "fillers"),
            }
        answers += [press(label, edit) for label, edit in add.items()]
        if overlap.same or conflicts:
            answers.append(press("It is a second judge", TakeAs(file.id, "second judge")))
    if cause in ("doubt", "choice") and rival and file.kind in _INSTEAD:
        answers.append(press(f"Replace {text.short(rival.name)}", ReplaceWith(file.id)))
        answers += [press("Keep both", UseAnyway(file.id))] * (file.kind == "runs")
    elif cause == "doubt":
        answers.append(press("Use it anyway", UseAnyway(file.id)))
    answers.insert(len(answers) * (cause == "choice"), press("Leave it out", RemoveFile(file.id)))
    answers[0].data["primary"] = True
    heading = f"**{text.markdown(file.upload)} is waiting for your choice.**"
    if cause != "choice":
        heading = f"**{text.markdown(file.name)} is held back.**"
        reasons += ["Your other files are as they were."] * bool(files.in_use)
        if cause != "unreadable" and files.in_use:
            answers.append(press("Start afresh, without the files in use", StartAfresh(file.id)))
        if file.kind in _INSTEAD:
            answers.append(press(_INSTEAD[file.kind], ReadAsOtherKind(file.id, instead=True)))
    words = text.markdown(wording.for_the_page(" ".join(reasons)))
    return parts.box(
        parts.note(_TONES[cause], f"{heading} {words}"),
        parts.row(*answers),
        conflicts,
        *(_columns(file) if cause != "choice" else []),
        _options(files) if cause != "choice" and (file.kind == "runs" or files.runs) else None,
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
        parts.plain(_KEPT, "small"),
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
