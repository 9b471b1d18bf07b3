"""The changes that the runs page takes, besides setting a field."""

import re
from dataclasses import replace
from typing import Any, Literal

from explorer import limits
from explorer.errors import InputError
from explorer.evaluation.comparison import comparable
from explorer.evaluation.conventions import Conventions
from explorer.files.columns import NONE
from explorer.scenarios.base import Edit, Gone
from explorer.scenarios.runs.examples import COLLECTIONS
from explorer.scenarios.runs.file import OTHER_KIND
from explorer.scenarios.runs.files import Files
from explorer.scenarios.runs.model import START, Runs
from explorer.text import quoted


def whole_number(typed: str, what: str) -> int:
    digits = typed.strip().replace(",", "")
    if not (digits.isdecimal() and len(digits) < 10 and int(digits)):
        raise InputError(f"{what} is {quoted(typed)}; it must be a whole number, 1 or more.")
    return int(digits)


class ShowExample(Edit, frozen=True):
    name: str

    def apply(self, scenario: Runs) -> Runs:
        if self.name not in COLLECTIONS:
            raise Gone
        return scenario.showing(self.name)


class TypeMeasure(Edit, frozen=True):
    value: str

    def apply(self, scenario: Runs) -> Runs:
        return scenario.changed(measure=self.value.strip() or scenario.measure)


class TypeMeasures(Edit, frozen=True):
    """Parted by spaces or commas, except the commas in ``P.5,10`` and within brackets."""

    value: str

    def apply(self, scenario: Runs) -> Runs:
        limits.LABEL_LENGTH.check(len(self.value), "The list of measures")
        names = re.findall(r"(?:\([^()]*\)|,(?=\d+(?:[,\s]|$))|[^,;\s])+", self.value)
        return scenario.changed(more_measures=tuple(comparable(names)) if names else ())


class SetMaxRetrieved(Edit, frozen=True):
    value: str

    def apply(self, scenario: Runs) -> Runs:
        most = whole_number(self.value, "The cut") if self.value.strip() else None
        return scenario.changed(max_retrieved=most)


class SetMaxK(Edit, frozen=True):
    value: str

    def apply(self, scenario: Runs) -> Runs:
        most = whole_number(self.value, "The largest k") if self.value.strip() else None
        return scenario.changed(max_k=most)


class UseConventions(Edit, frozen=True):
    """All of them at once. Any that is not named takes its default."""

    conventions: dict[str, Any]

    def apply(self, scenario: Runs) -> Runs:
        return scenario.under(Conventions.of(self.conventions))


class FilesEdit(Edit, frozen=True):
    """Each also puts the visitor's own files on show."""

    def apply(self, scenario: Runs) -> Runs:
        return scenario.with_own(self.edited(scenario.own))

    def edited(self, files: Files) -> Files:
        raise NotImplementedError


class ShowOwnFiles(FilesEdit, frozen=True):
    def edited(self, files: Files) -> Files:
        return files


class RemoveFile(FilesEdit, frozen=True):
    file: int

    def edited(self, files: Files) -> Files:
        return files.without([files.find(self.file).id])


class RemoveAllFiles(Edit, frozen=True):
    """The grades given here go with them."""

    def apply(self, scenario: Runs) -> Runs:
        return START


class DoWithout(FilesEdit, frozen=True):
    """Stop waiting for the files that the browser could not keep."""

    def edited(self, files: Files) -> Files:
        return replace(files, missing=())


class ReplaceWith(FilesEdit, frozen=True):
    file: int

    def edited(self, files: Files) -> Files:
        return files.replacing(self.file)


class TakeAs(Edit, frozen=True):
    """Held judgments. Additions win their conflicts, with the grades given here too."""

    file: int
    kind: Literal["additions", "fillers", "second judge"]

    def apply(self, scenario: Runs) -> Runs:
        file = scenario.own.find(self.file)
        if file.hold is None or not scenario.own.can_add(file):
            raise Gone
        taken = scenario.with_own(scenario.own.taking_as(self.file, self.kind))
        new = scenario.own.by_id(file) if self.kind == "additions" else {}
        return taken.changed(grades=tuple(row for row in taken.grades if row[:2] not in new))


class Grade(Edit, frozen=True):
    """None skips the document."""

    query: str
    document: str
    value: int | None

    def apply(self, scenario: Runs) -> Runs:
        others = TakeBack(self.query, self.document).apply(scenario).grades
        return scenario.changed(grades=(*others, (self.query, self.document, self.value)))


class TakeBack(Edit, frozen=True):
    query: str
    document: str

    def apply(self, scenario: Runs) -> Runs:
        pair = (self.query, self.document)
        return scenario.changed(grades=tuple(row for row in scenario.grades if row[:2] != pair))


class BringBackSkipped(Edit, frozen=True):
    def apply(self, scenario: Runs) -> Runs:
        return scenario.changed(grades=tuple(row for row in scenario.grades if row[2] is not None))


class UseAnyway(FilesEdit, frozen=True):
    file: int

    def edited(self, files: Files) -> Files:
        return files.confirming(self.file)


class StartAfresh(FilesEdit, frozen=True):
    """Remove the files in use and the grades, to make way for those that are held."""

    file: int

    def apply(self, scenario: Runs) -> Runs:
        return scenario.with_own(self.edited(scenario.own)).changed(grades=())

    def edited(self, files: Files) -> Files:
        if files.find(self.file).hold is None:
            raise Gone
        return replace(files, missing=()).without(file.id for file in files.in_use)


class ReadAsOtherKind(FilesEdit, frozen=True):
    """Judgments as a run, or a run as judgments: as well, or ``instead``."""

    file: int
    instead: bool

    def edited(self, files: Files) -> Files:
        file = files.find(self.file)
        if file.kind not in OTHER_KIND:
            raise Gone
        rest = replace(files, every=tuple(f for f in files.every if f is not file))
        return (rest if self.instead else files).adding(file.as_other_kind(files.options))


class ChooseColumn(FilesEdit, frozen=True):
    file: int
    role: str
    value: str

    def edited(self, files: Files) -> Files:
        file = files.find(self.file)
        titles = (*file.reading.titles, NONE) if file.reading else ()
        if self.role not in file.column_choices or self.value not in titles:
            raise InputError(f"{file.name} has no column {quoted(self.value)} for that role.")
        return files.with_column(self.file, self.role, self.value)


class SetRepeats(FilesEdit, frozen=True):
    value: str

    def edited(self, files: Files) -> Files:
        return files.with_options(replace(files.options, repeats=self.value))


class SetParent(FilesEdit, frozen=True):
    value: str

    def edited(self, files: Files) -> Files:
        limits.LABEL_LENGTH.check(len(self.value), "The mark")
        mark = self.value.strip() or self.value or None
        return files.with_options(replace(files.options, parent=mark))


EDITS = (
    *(ShowExample, TypeMeasure, SetMaxRetrieved, UseConventions, ShowOwnFiles, RemoveFile),
    *(RemoveAllFiles, UseAnyway, StartAfresh, ReadAsOtherKind, ChooseColumn, SetRepeats, SetParent),
    *(SetMaxK, TypeMeasures, DoWithout, ReplaceWith, TakeAs, Grade, TakeBack, BringBackSkipped),
)
