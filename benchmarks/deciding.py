"""Time and peak memory of `cutoff` beside `evaluate`, and how the list to judge grows.

Method. The run is the "plain" one of scoring.py: 6,980 queries with 1,000 results each. The two
commands take turns, as whole processes, and each one's median wall time and peak resident memory
are reported. The list to judge is `compare --format unjudged` on two seeded runs of 10 results a
query, of which 9 are unjudged, at 10,000 queries and at ten times that.

Needs Linux or macOS. Exits 1 if `cutoff` takes over twice the time or 1.5 times the memory of
`evaluate`, or if ten times the queries make the list take more than ten times as long.
"""

import argparse
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from scoring import Cost, write_files


def measure(*words: object) -> Cost:
    command = [sys.executable, "-m", "explorer", *map(str, words)]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes)


def write_shallow(folder: Path, queries: int) -> None:
    draw, lines = random.Random(0), {"qrels": [], "old": [], "new": []}
    for query in range(queries):
        ids = draw.sample(range(8_841_823), 15)
        lines["qrels"].append(f"{query} 0 {ids[7]} 1\n")
        for name, own in (("old", ids[:10]), ("new", ids[5:])):
            draw.shuffle(own)
            lines[name] += [f"{query} Q0 {d} {r} {20 - r}.5 x\n" for r, d in enumerate(own, 1)]
    for name, own in lines.items():
        (folder / name).write_text("".join(own))


def apart(write: Callable[..., None], *arguments: object) -> None:
    """A child's peak memory starts at its parent's, so this process must stay small."""
    writer = multiprocessing.Process(target=write, args=arguments)
    writer.start()
    writer.join()


def race(commands: dict[str, list[object]], repeats: int) -> list[Cost]:
    turns = [[measure(*words) for words in commands.values()] for _ in range(repeats)]
    medians = []
    for label, costs in zip(commands, zip(*turns, strict=True), strict=True):
        medians.append(cost := Cost(*map(statistics.median, zip(*costs, strict=True))))
        print(f"| {label} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.megabytes:,.0f} |", flush=True)
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--queries", type=int, default=6980)
    parser.add_argument("--listed", type=int, default=100_000, help="queries for the list to judge")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| Command | Wall s | CPU s | Peak MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder, lists = Path(name), {}
        apart(write_files, folder, "plain", options.queries, False)
        both = {job: [job, folder / "qrels", folder / "run"] for job in ("evaluate", "cutoff")}
        scoring, cutting = race(both, options.repeats)
        for queries in (options.listed // 10, options.listed):
            (own := folder / str(queries)).mkdir()
            apart(write_shallow, own, queries)
            files = [own / "qrels", own / "old", own / "new"]
            lists[f"list to judge, {queries:,} queries"] = ["compare", *files, "--format=unjudged"]
        short, long = race(lists, options.repeats)
    slower, larger = cutting.wall / scoring.wall, cutting.megabytes / scoring.megabytes
    print(f"\ncutoff takes {slower:.2f} times the time and {larger:.2f} times the memory.")
    print(f"Ten times the queries make the list take {long.wall / short.wall:.1f} times as long.")
    if slower > 2 or larger > 1.5 or long.wall > 10 * short.wall:
        sys.exit("A requirement is not met.")


if __name__ == "__main__":
    main()
