"""How each stopping rule does on real reviews, and on simulated ones.

    python benchmarks/stopping_replay.py [FOLDER]

FOLDER holds the CLEF TAR 2017 test judgments and the AMC run (github.com/CLEF-TAR/tar). Each topic
is read by falling score with the default goal: costs of 1 and 9, 95% recall, 95% confidence. The
rules are checked after every 2% of a topic (10 documents at least), at the end of a tie, and see
only the labels read so far. Work saved is the share of a topic left unread.

The second table counts false passes in seeded collections, read in random order (the worst that
the test allows for) or by a ranking, with the same checks or one after every
document. The third calibrates each real topic on the labels of its top tenth alone, and counts the
refusals. Nothing here is timed, so every run prints the same figures.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from explorer import InputError, calibrate
from explorer.files.source import open_source
from explorer.stopping.goal import Goal
from explorer.stopping.hypergeometric import passes
from explorer.stopping.replay import replay
from explorer.stopping.wording import TITLES

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "clef-tar-2017"
REVIEWS = 1000
# By how many standard deviations relevant documents score higher (an AUC of 0.5, 0.64 and 0.76),
# and the numbers of relevant documents to try.
ORDERS = {
    "Random": (0, (10, 19, 39, 100, 400)),
    "Weak ranking": (0.5, (39, 100, 400)),
    "Fair ranking": (1, (400,)),
}


def fields(folder, pattern):
    (path,) = folder.glob(pattern)
    return [line.split() for _, line in open_source(path).lines() if line.strip()]


def topics(folder):
    """Each topic's scores and labels. Documents that the run leaves out come last, tied."""
    scores = {(row[0], row[2]): float(row[4]) for row in fields(folder, "amc.run*")}
    lowest = min(scores.values()) - 0.01
    pairs = defaultdict(list)
    for topic, _, document, label in fields(folder, "qrel*"):
        pairs[topic].append((scores.get((topic, document), lowest), float(label)))
    return {topic: np.array(rows).T for topic, rows in sorted(pairs.items())}


def real_reviews(folder):
    replays = [replay(scores, labels, Goal()) for scores, labels in topics(folder).values()]
    print(
        "| Rule | Reached 95% recall | Mean recall | Lowest recall | Mean work saved "
        "| Never stopped early |\n|---|---|---|---|---|---|"
    )
    for rule, title in TITLES.items():
        stops = [each.stops[rule] for each in replays]
        recalls = [stop.recall for stop in stops]
        print(
            f"| {title} | {sum(stop.reached for stop in stops)} of {len(stops)} "
            f"| {np.mean(recalls):.1%} | {min(recalls):.1%} "
            f"| {np.mean([stop.work_saved for stop in stops]):.1%} "
            f"| {sum(stop.work_saved == 0 for stop in stops)} |"
        )


def false_passes(labels):
    """Whether the test passes below 95% recall: looking after every 2%, and after every document.

    A non-relevant document can only lower the p-value, so whoever would pass at any look passes
    just before the next relevant document.
    """
    size, found = len(labels), np.append(0, np.cumsum(labels))

    def passes_at_any(depths):
        short = [depth for depth in depths if 20 * found[depth] < 19 * found[-1]]
        return any(passes(labels[:depth], size, 0.95, 0.95) for depth in reversed(short))

    always = passes_at_any(np.flatnonzero(labels))
    return always and passes_at_any(range(size // 50, size, size // 50)), always


def simulated_reviews(size=2000):
    print("| Order | Relevant, of 2,000 | Looking after every 2% | After every document |")
    print("|---|---|---|---|")
    rng = np.random.default_rng(0)

    def in_order(labels, lead):
        return labels[np.argsort(-rng.normal(lead * labels))] if lead else rng.permutation(labels)

    for title, (lead, counts) in ORDERS.items():
        for relevant in counts:
            labels = (np.arange(size) < relevant).astype(float)
            reviews = (in_order(labels, lead) for _ in range(REVIEWS))
            seldom, always = np.mean(list(map(false_passes, reviews)), axis=0)
            print(f"| {title} | {relevant} | {seldom:.1%} | {always:.1%} |", flush=True)


def top_tenths(folder):
    print("| Labels from | Topics with both labels | Slope of 0 or less |\n|---|---|---|")
    reviews = topics(folder).values()
    for title, least in ("The top tenth", 0), ("The top tenth, 20 documents at least", 20):
        mixed = falling = 0
        for scores, labels in reviews:
            top = np.argsort(-scores, kind="stable")[: max(least, len(scores) // 10)]
            mixed += 0 < labels[top].sum() < len(top)
            try:
                calibrate(scores[top], labels[top])
            except InputError as refusal:
                falling += "slope" in str(refusal)
        print(f"| {title} | {mixed} | {falling} |")


if __name__ == "__main__":
    given = Path(sys.argv[1]) if sys.argv[1:] else FOLDER
    real_reviews(given)
    print()
    simulated_reviews()
    print()
    top_tenths(given)
