"""An ambiguous query, on which sorting by probability can leave users with nothing."""

from explorer.scenarios import diversity
from explorer.ui.kit import page, uploads
from explorer.ui.kit.page import Tab

READER = uploads.Reader(
    "One row for each document: its name, then its probability of relevance to each intent. "
    "The header names the intents. A row named *share* may give their shares; else they are equal.",
    "name\tcar\tanimal\nshare\t60%\t40%\nDealer\t0.9\t0\nZoo\t0\t0.8",
    diversity.read,
)

page.enter()
page.heading(
    "Diversity", "A query like “jaguar” has several meanings. Drag until every user gets a hit."
)
page.panel("main", room=520)
page.tabs(
    Tab("Why it fails", "why"),
    Tab("Best order", "optimum"),
    Tab("Intents", "intents"),
    Tab("Diversify", "diversify"),
    Tab("Measures", "measures"),
    Tab("Simulate", "simulation"),
)
page.challenges()
page.references(
    "Robertson (1977), *The probability ranking principle in IR*.",
    "Carbonell and Goldstein (1998), *The use of MMR, diversity-based reranking for reordering "
    "documents and producing summaries*.",
    "Agrawal, Gollapudi, Halverson and Ieong (2009), *Diversifying search results*: IA-Select.",
    "Santos, Macdonald and Ounis (2010), *Exploiting query reformulations for web search result "
    "diversification*: xQuAD.",
)
uploads.offer(READER)
