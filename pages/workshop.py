"""Exercises for a class or for one learner, and the teacher's desk."""

from explorer.ui.kit import page
from explorer.ui.kit.page import Tab
from explorer.ui.workshop import uploads

SET_UP = "Name the class and choose its exercises, then give everyone the class link."
GRADE = (
    "Each learner presses **Hand in** and gives you the file. Add the files here to get a "
    "gradebook and the class's commonest mistakes."
)

page.enter()
page.heading(
    "Workshop",
    "Commit to an answer, then test it on the cards. A wrong answer is explained.",
    lecture=False,
)
page.tabs(
    Tab("Exercises", "main"), Tab("Set up a class", "set-up", SET_UP), Tab("Grade", "grade", GRADE)
)
uploads.offer()
