"""Where the costs of mistakes say to stop."""

from explorer.scenarios import costs
from explorer.ui.kit import page, uploads
from explorer.ui.kit.page import Tab

RULE = (
    "Returning a document that is not relevant is a **false alarm**, and costs C0. Leaving out "
    "a relevant one is a **miss**, and costs C1. A document's **net cost**, shown on its card, "
    "is what returning it adds to the expected loss. It falls as the probability rises, so "
    "costs never change the best order. They only say where to stop: return a document while "
    "its net cost is below 0. With equal costs that is the Bayes rule, p > 0.5."
)

page.enter()
page.heading("Costs", "Raise the cost of a miss, and watch the threshold slide across the cards.")
page.panel("main", room=480)
page.tabs(Tab("The rule", "rule", RULE), Tab("Other scores", "scores"))
page.challenges()
page.references(
    "Robertson (1977), *The probability ranking principle in IR*.",
    "Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, section 11.2.",
)
uploads.offer(uploads.probabilities(costs.read))
