"""Break each assumption of the proof, and see what the PRP order loses."""

from explorer.ui.kit import page, uploads

page.enter()
page.heading(
    "Assumptions",
    "The proof rests on four assumptions. Pick one, and slide it from “holds” to “broken”.",
)
page.panel("main", room=540)
page.panel("working")
page.challenges()
page.references(
    "Robertson (1977), *The probability ranking principle in IR*.",
    "Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, section 11.2.",
)
uploads.offer()
