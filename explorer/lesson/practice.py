"""An exercise, laid out as a step is: its words on one side and its cards on the other."""

from explorer.exercises import live
from explorer.exercises.givens import Document
from explorer.lesson.parts import arrival, cards, group, moral, passage
from explorer.lesson.step import Practice
from explorer.stage.exercise.attempt import Attempt, Board
from explorer.stage.exercise.view import answer_form, feedback
from explorer.stage.parts import Part, Parts


def _note(document: Document) -> str:
    if document.sample:
        relevant, judged = document.sample
        return f"scored {document.score:.2f} · {relevant} of {judged} were relevant"
    if document.relevance:
        return f"helps {max(document.relevance):.0%}"
    if document.grade is not None:
        return "✓ relevant" if document.grade else "useless"
    return f"probability {document.probability:.2f}"


def halves(step: Practice, attempt: Attempt) -> tuple[Parts, Part]:
    question, finished = attempt.question, attempt.finished
    shown = live.on_board(question, attempt.board.scenario)
    if finished and not attempt.right:
        shown = question.applied(question.solution)
    cutoff = question.givens.cutoff
    board = cards(
        Board(live.cards(question, shown)),
        attempt.name,
        [_note(document) for document in shown.documents],
        {cutoff: f"top {cutoff}"} if 0 < cutoff < len(shown) else {},
        movable=question.kind == "order" and not finished,
        editable=question.kind == "build" and not finished,
    )
    form, said = None if finished else answer_form(attempt), feedback(attempt)
    working = (f"{line.words}: {line.equation}" for line in question.working[-step.working :])
    words = [
        passage(question.task, "question"),
        group("asking exercise", form or said, key=attempt.name),
        arrival("late", step.id, moral(step.moral, *working)) if finished else None,
    ]
    advice = None if finished else group("hands exercise", said, key=f"advice {attempt.name}")
    return words, group("scene", group("picture given", board, key=attempt.name), advice)
