"""The parts of the lesson's page. Nothing that answers a guess is drawn before the guess."""

from typing import TYPE_CHECKING

from explorer.figures.style import MUTED
from explorer.lesson.course import CHAPTERS, INTRODUCED, ORDER, STEPS
from explorer.lesson.desk import Adjust, Desk
from explorer.lesson.edits import Answer, Explore, Go, Hint, Solve, StartOver
from explorer.lesson.passage import passage
from explorer.lesson.step import Buttons, Drag, Guess, Option, Practice, Slider, Step, Swap, Task
from explorer.scenarios.edits import Move
from explorer.stage import controls, parts
from explorer.stage.exercise import view as exercises
from explorer.stage.parts import Part, Parts
from explorer.stage.stage import Stage

if TYPE_CHECKING:
    from explorer.lesson.stage import LessonStage

_ONE_ROW = 38  # letters, of all the options together


def _group(look: str, *children: Part | None, key: str = "") -> Part:
    return Part("group", {"look": look}, children, key or look)


def _keyed(key: str, part: Part) -> Part:
    part.key = key
    return part


def main(stage: "LessonStage") -> Parts:
    if not stage.copy.ready:
        return [exercises.LOOKING, exercises.storage(stage)]
    step, place = STEPS[stage.at], ORDER.index(stage.at)
    if isinstance(step, Practice):
        exercise = exercises.exercise(stage.attempt(step.id, stage.alias))
        story, words, scene = step.story, [exercise], None
    else:
        story, words, scene = step.filled(step.story), _words(stage, step), _scene(stage, step)
    opening = [Part("heading", {"text": step.title}), passage(story, "story")]
    back, onward = ORDER[max(place - 1, 0)], ORDER[min(place + 1, len(ORDER) - 1)]
    way = [
        controls.button("Back", Go(back), disabled=back == step.id),
        controls.button(
            "Next", Go(onward), primary=stage.finished(step), disabled=onward == step.id
        ),
    ]
    children = [
        _top(stage),
        _group("telling", Part("announced", {"look": "opening"}, opening), *words),
        _group("way", *way),
        scene,
    ]
    return [Part("lesson", {"step": step.id}, children), exercises.storage(stage)]


def _top(stage: "LessonStage") -> Part:
    """Where the reader is, and the way to every chapter and every term met so far."""
    here = ORDER.index(stage.at)
    number, chapter = next(
        (n, c) for n, c in enumerate(CHAPTERS, 1) if any(step.id == stage.at for step in c.steps)
    )
    dots = [[(s.id == stage.at, stage.finished(s)) for s in c.steps] for c in CHAPTERS]
    contents = {f"{n}. {c.title}": Go(c.steps[0].id) for n, c in enumerate(CHAPTERS, 1)}
    met = [term for name in ORDER[:here] for term in INTRODUCED[name]]
    met += INTRODUCED[stage.at] if stage.finished(STEPS[stage.at]) else []
    terms = [(term.name, term.meaning) for term in reversed(met)]
    return _group(
        "top",
        controls.menu(f"{number}. {chapter.title}", contents | {"Start again": StartOver()}),
        Part("progress", {"chapters": dots, "step": here + 1, "steps": len(ORDER)}),
        parts.disclosure("Glossary", Part("glossary", {"terms": terms})),
    )


def _words(stage: "LessonStage", step: Step) -> Parts:
    guess, chosen, finished = step.guess, stage.guessed(step), stage.finished(step)
    if guess and not chosen:
        options = [
            _keyed(
                option.code,
                controls.button(step.filled(option.label), Answer(step.id, option.code)),
            )
            for option in guess.options
        ]
        long = sum(len(option.data["label"]) for option in options) > _ONE_ROW
        answers = Part("answers", {"label": "Your answer", "long": long}, options, step.id)
        return [_group("asking", passage(step.filled(guess.question), "question"), answers)]
    asked = verdict = None
    if guess and chosen:
        verdict = _verdict(step, guess, chosen) if guess.answer or finished else None
        said = f"You said: {step.filled(chosen.label)}"
        waiting = None if verdict else passage("Now try it, and see.", "verdict open", said)
        asked = _group("asked", passage(step.filled(guess.question), "question"), waiting)
    formula = step.filled(step.formula, stage.shown(step).facts)
    moral = _group(
        "moral",
        passage(step.filled(step.moral), "moral-words"),
        Part("text", {"text": formula, "look": "sum"}) if formula else None,
    )
    # On a phone, what a drag brings must come below the cards, or they would move under the hand.
    early = verdict if guess and guess.answer else None
    late = [None if early else verdict, moral]
    return [
        asked,
        Part("arrival", {"look": "early"}, [early], f"early {step.id}") if early else None,
        Part("arrival", {"look": "late"}, late, f"late {step.id}") if finished else None,
    ]


def _verdict(step: Step, guess: Guess, chosen: Option) -> Part:
    said = step.filled(chosen.label)
    if chosen.mistake is None:
        return passage(step.filled(guess.answer), "verdict right", f"Right: {said}")
    right = step.filled(next(option.label for option in guess.options if not option.mistake))
    words = step.filled(f"You said “{said}”. {chosen.mistake.advice}\n{guess.answer}")
    return passage(words, "verdict tempting", f"The answer is: {right}")


def _scene(stage: "LessonStage", step: Step) -> Part:
    shown, desk = stage.shown(step), stage.desk(step)
    guessing = bool(step.guess and not stage.guessed(step))
    task = None if guessing else step.task
    numbers = () if guessing else shown.numbers
    figure = shown.veiled if guessing and shown.veiled else shown.figure
    picture = Part("illustration", {"name": step.id, "figure": figure})
    cards = None
    if shown.notes:
        holder: Stage[Desk] = _Cards(desk)
        cards = controls.board(
            holder,
            step.id,
            kind="plain",
            notes=shown.notes.__getitem__,
            lines=shown.lines,
            tools=(),
            editable=False,
            movable=bool(task and task.control == Drag()),
        )
        cards.data["form"]["colours"] = (MUTED,)
    turn = _turn(stage, step, task) if task else None
    explore = (
        None
        if guessing
        else _keyed("explore", controls.button("Open in the explorer", Explore(step.id)))
    )
    return _group(
        "scene",
        _group("picture", picture, _group("key", parts.readout(numbers))),
        _group("hands", turn, cards, key=step.id),
        _group("foot", *(_help(stage, step, task) if task else ()), explore),
    )


class _Cards(Stage[Desk]):
    def __init__(self, desk: Desk) -> None:
        self.start = desk
        super().__init__()


def _turn(stage: "LessonStage", step: Step, task: Task) -> Part:
    desk, done, control = stage.desk(step), stage.finished(step), None
    match task.control:
        case Slider(label, low, high, notch):
            control = controls.dials(
                controls.Dial(label, Adjust(step.id, desk.setting), low, high, notch)
            )
        case Buttons(labels):
            alone = len(labels) == 1
            control = parts.row(
                *(
                    controls.button(
                        label,
                        Adjust(step.id, value),
                        primary=alone and not done,
                        pressed=None if alone else value == desk.setting,
                    )
                    for value, label in labels.items()
                )
            )
        case Swap(ranks):
            ids = desk.documents.ids
            control = parts.row(
                *(
                    controls.button(f"Swap {rank} and {rank + 1}", Move(step.id, ids[rank], rank))
                    for rank in ranks
                )
            )
    ask = passage(step.filled(task.ask), "ask", "Done" if done else "Your turn")
    return _group("turn done" if done else "turn", ask, control, key="turn")


def _help(stage: "LessonStage", step: Step, task: Task) -> Parts:
    if stage.finished(step):
        return []
    if not stage.record(step).hints:
        return [controls.button("Hint", Hint(step.id), removes=True)]
    hint = Part("arrival", {"look": "hinted"}, [passage(step.filled(task.hint), "hint")], step.id)
    return [controls.button("Show me", Solve(step.id), removes=True), hint]
