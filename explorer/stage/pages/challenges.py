from explorer.scenarios import orderings
from explorer.stage.stage import Stage


class ChallengesStage(Stage):
    start = orderings.FOUR_DOCUMENTS
    panels = dict.fromkeys(
        "orderings costs metrics diversity assumptions estimators stopping".split(), lambda s: []
    )
