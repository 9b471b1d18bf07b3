"""Where the principle breaks, and what its proof assumed."""

from explorer.lesson.retold import retold
from explorer.lesson.scenes import jaguar
from explorer.lesson.step import Chapter, Drag, Guess, Option, Practice, Step, Task, wrong

_MIXED = (0, 3, 1, 2)
_DIVERSITY = Step(
    id="diversity",
    title="One word, two meanings",
    story="A new crowd arrives. Their **query**, the text that they type, is “jaguar”. Of the "
    "hundred, {start.car} mean the car and {start.cat} mean the big cat. You have room for two "
    "results, so you show the two likeliest.",
    scene=jaguar.two_meanings,
    start=jaguar.JAGUAR,
    guess=Guess(
        "How many people leave with nothing?",
        [
            wrong(
                "{goal.left}",
                "probabilities-added",
                "Probabilities were added for “at least one”",
                "{start.car} + {start.car} seems enough for everyone. But it is the same "
                "{start.car} people twice.",
            ),
            wrong(
                "{start.if_unrelated}",
                "treated-as-independent",
                "Dependent documents were treated as independent",
                "That would be right if the second page gave everyone a fresh chance. But "
                "it is no use to anyone who wants the cat.",
            ),
            Option("{start.left}"),
        ],
        answer="Both pages are about the car, so they fail the same {start.left} people.",
        blind=True,
    ),
    task=Task(
        "Drag one card so that nobody leaves with nothing.",
        Drag(),
        done=lambda now: not now.left,
        solution=_MIXED,
        hint="The grey people want the cat. Is there a page for them?",
    ),
    moral="Now all {goal.served} find a relevant page. And you did it by breaking the rule, with a "
    "less likely page above a likelier one.",
)
_PRICE = Step(
    id="price",
    title="Is there a catch?",
    story="Making room for another meaning is called **diversifying**. Go back to the two car "
    "pages. The squares under each person are the two pages that they read: {start.car} people "
    "like both, which makes {start.useful} useful reads.",
    scene=jaguar.both_reads,
    start=jaguar.JAGUAR,
    guess=Guess(
        "Swap one for the cat page. How many useful reads then?",
        [
            Option("Fewer"),
            wrong(
                "The same",
                "diversity-is-free",
                "Diversifying was thought to be free",
                "One page goes and one comes. But they do not help equally many people.",
            ),
            wrong(
                "More",
                "people-for-reads",
                "People were counted, not reads",
                "More people are helped. But each gets one useful page, where some had two.",
            ),
        ],
    ),
    task=Task(
        "Bring the cat page into the top two, and watch “Useful reads”.",
        Drag(),
        done=lambda now: not now.left,
        solution=_MIXED,
        hint="Drag “Jaguars of the Amazon” above the dashed line.",
    ),
    moral="Useful reads fall from {start.useful} to {goal.useful}, while the people helped rise "
    "from {start.served} to {goal.served}.\nSo your proof stands: likeliest first gives the most "
    "useful reads. It does not promise to help the most people.",
)
_ASSUMPTIONS = Step(
    id="assumptions",
    title="The small print",
    story="Your proof took four things for granted:\n"
    "- The probabilities are right.\n"
    "- A page helps a person fully, or not at all.\n"
    "- A page is worth the same, whatever came before it.\n"
    "- People read from the top, at a steady pace.",
    scene=jaguar.two_meanings,
    start=jaguar.JAGUAR,
    guess=Guess(
        "Which one did “jaguar” break?",
        [
            wrong(
                "The probabilities are right",
                "probabilities-blamed",
                "The probabilities were blamed",
                "A bad list suggests bad numbers. But these were exactly right.",
            ),
            wrong(
                "Fully, or not at all",
                "yes-or-no-blamed",
                "Yes-or-no relevance was blamed",
                "Each page helps only part of the crowd. But for any one person, it is a clear "
                "yes or no.",
            ),
            Option("Worth the same, whatever came before"),
            wrong(
                "From the top, at a steady pace",
                "reading-blamed",
                "The reading order was blamed",
                "People did stop early. But they read from the top, as the proof expects.",
            ),
        ],
        answer="If one good page is all that people need, a second car page is worth nothing "
        "after the first.",
    ),
    moral="The other three can fail too. Next: a page that takes far longer to read.",
)
_TIME = Step(
    id="reading-time",
    title="When one page takes longer",
    story="A hundred cyclists have a flat tyre. Each reads down your list, and "
    "stops at the first page that helps. The likeliest is a video, {start.video} minutes long.",
    scene=jaguar.reading_time,
    start=jaguar.FLAT_TYRE,
    guess=Guess(
        "To get them riding soonest, where should the video go?",
        [
            wrong(
                "First",
                "prp-regardless",
                "Ranked by probability alone",
                "That is the rule you proved. But it makes everyone sit through the video.",
            ),
            wrong(
                "Second",
                "time-underrated",
                "Time was given too little weight",
                "It seems too good to bury. But even the forum helps more people per minute.",
            ),
            Option("Last"),
        ],
    ),
    task=Task(
        "Drag the cards to make the average time as short as you can.",
        Drag(),
        done=lambda now: now.quickest,
        solution=(1, 2, 3, 0),
        hint="For each page, divide the people it helps by its minutes. Put the highest first.",
    ),
    moral="The average falls from {start.time:.1f} minutes to {goal.time:.1f}, and just as many "
    "are helped. When pages take different times, sort them by people helped per minute.",
)
_PRACTICE = Practice(
    id="diversity-exercise",
    title="Leave the fewest with nothing",
    story="This time a page helps only some of the people who want its meaning. Its card says "
    "what share of them.",
    exercise=retold(
        "serve-everyone",
        "Put the best page for the commoner meaning first. Who is still without help?",
        "The second page matters only to them. Which page helps most of them?",
        titles=[
            f"{{meaning}}: {kind}" for kind in ("a guide", "ten facts", "in pictures", "a history")
        ],
    ),
    moral="A second page on the same meaning mostly helps people who are helped already. Everyone "
    "whom the other page helps is new.",
    working=1,
)
CHAPTER = Chapter("Where the rule breaks", (_DIVERSITY, _PRICE, _ASSUMPTIONS, _TIME, _PRACTICE))
