"""Where the scores come from: four retrieval models on real text."""

from explorer.ui.estimators import dialog
from explorer.ui.kit import page
from explorer.ui.kit.page import Tab

page.enter()
page.heading(
    "Estimators",
    "Type a query, then move a slider or mark a result (☆) and watch the order change.",
)
page.panel("main", room=520)
page.tabs(
    Tab("Parts of a score", "score_parts"),
    Tab("Learning from marks", "learning"),
    Tab("The network", "network"),
    Tab("Why these scores", "derivation"),
    Tab("Calibrate and cut", "calibration"),
)
page.panel("source")
page.challenges()
page.references(
    "Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, "
    "chapters 11 and 12.",
    "Turtle and Croft (1990), *Inference networks for document retrieval*.",
    "Robertson (1977), *The probability ranking principle in IR*.",
)
dialog.offer()
