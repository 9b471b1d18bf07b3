"""Which run is better, can it be believed, and why does another tool print a different number?"""

from explorer.stage.pages.runs.results import QUERY_TAB
from explorer.ui.kit import page
from explorer.ui.kit.page import Tab
from explorer.ui.runs import uploads

CONVENTIONS = "Tools differ on these. The defaults are those of `trec_eval -c`."
EXPORT = (
    "Each file records the means, the tests and the conventions. The report is one HTML file that "
    "also has the charts, the notices and every query."
)

page.enter()
page.heading("Runs", "Click a bar to see both rankings, or bring your own judgments and runs.")
page.panel("main", room=500)
page.tabs(
    Tab(QUERY_TAB, "one_query"),
    Tab("Whether to ship", "whether_to_ship"),
    Tab("Where to cut", "where_to_cut"),
    Tab("What to judge next", "to_judge"),
    Tab("Two judges", "two_judges"),
    Tab("All queries", "all_queries"),
    Tab("Statistics", "statistics"),
    Tab("Notices", "notices"),
    Tab("Files", "in_use"),
    Tab("Conventions", "conventions", CONVENTIONS),
    Tab("Why is my number different?", "matches"),
    Tab("Export", "export", EXPORT),
)
page.challenges()
page.references(
    "Manning, Raghavan and Schütze (2008), *Introduction to Information Retrieval*, chapter 8.",
)
uploads.offer()
