"""Time and peak memory of `ranking-explorer evaluate`, beside trec_eval and ir_measures.

Method. A seeded generator writes a run of 6,980 queries with 1,000 results each, the size of MS
MARCO's development set, with its judgments. Each tool scores AP, nDCG@10, RR and P@10 as a whole
command, start-up and every input check included. The tools take turns, and each one's median
wall time, CPU time and peak resident memory are reported. Their means must agree to four decimals.
ir_measures is slow, so it runs once, on the first shape only.

Shapes. "plain" is in rank order with numeric ids and about one judgment a query. The others change
one thing: lines in random order; 20 distinct scores; ids of 45 characters; 200 judgments a query.
"JSON Lines" is the plain run with a record on each line, which trec_eval cannot read. The last row
is "plain" with a tenth of the queries.

trec_eval is taken from the TREC_EVAL variable, or from PATH. Needs Linux or macOS. Exits 1 if, on
"plain", the time is above 0.3 or the memory above 0.85 of trec_eval's, if JSON Lines take over four
times as long as text, or if ten times the lines take more than twelve times as long.
"""

import argparse
import multiprocessing
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SHAPES = ("plain", "shuffled", "tied", "long ids", "deep judgments")
DEPTH = 1000
MEASURES = {"AP": "map", "nDCG@10": "ndcg_cut_10", "RR": "recip_rank", "P@10": "P_10"}
OURS = "ranking-explorer"
JSON_LINES = "ranking-explorer, JSON Lines"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def write_files(folder: Path, shape: str, queries: int, json_lines: bool) -> None:
    import numpy as np

    draw = np.random.default_rng(0)
    judgments, results = [], []
    for query in draw.choice(1_100_000, queries, replace=False).tolist():
        ids = draw.choice(8_841_823, DEPTH + 1, replace=False).tolist()
        if shape == "long ids":
            ids = [f"https://example.org/archive/passages/{id_:08}" for id_ in ids]
        # Steps of 1/4096 stay distinct in the single precision that trec_eval 9 reads scores in.
        steps = (
            draw.integers(0, 20, DEPTH) * 4096
            if shape == "tied"
            else draw.integers(0, 10**5, DEPTH)
        )
        scores = (5 + np.sort(steps)[::-1] / 4096).tolist()
        results += [
            f"{query} Q0 {id_} {rank} {score:.6f} bm25\n"
            for rank, (id_, score) in enumerate(zip(ids, scores, strict=False), 1)
        ]
        judged = {min(int(draw.geometric(0.05)) - 1, DEPTH): 1}
        if draw.random() < 0.07:
            judged[DEPTH] = 1  # not retrieved
        if shape == "deep judgments":
            places, grades = draw.choice(DEPTH, 200, replace=False), draw.integers(0, 4, 200)
            judged |= dict(zip(places.tolist(), grades.tolist(), strict=True))
        judgments += [f"{query} 0 {ids[place]} {grade}\n" for place, grade in judged.items()]
    if shape == "shuffled":
        results = [results[line] for line in draw.permutation(len(results)).tolist()]
    for name, lines in (("qrels", judgments), ("run", results)):
        with (folder / name).open("w") as file:
            file.writelines(lines)
    if json_lines:
        record = '{{"qid": "{0}", "doc_id": "{2}", "rank": {3}, "score": {4}}}\n'
        with (folder / "run.jsonl").open("w") as file:
            file.writelines(record.format(*line.split()) for line in results)


def measure(command: list[str]) -> tuple[Cost, dict[str, float]]:
    """What a command cost, and the means that it printed, under trec_eval's names."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
        means = {
            MEASURES.get(words[0], words[0]): float(words[-1]) for words in map(str.split, output)
        }
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes), means


def race(trec_eval: str, shape: str, queries: int, repeats: int, everyone: bool) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts at its parent's, so this process must stay small.
        arguments = Path(folder), shape, queries, everyone
        writer = multiprocessing.Process(target=write_files, args=arguments)
        writer.start()
        writer.join()
        files = [f"{folder}/qrels", f"{folder}/run"]
        flags = [f"-m{name.replace('_10', '.10')}" for name in MEASURES.values()]
        commands = {
            "trec_eval": [trec_eval, "-c", *flags, *files],
            OURS: [sys.executable, "-m", "explorer", "evaluate", *files, "--format", "trec"],
        }
        if everyone:
            commands[JSON_LINES] = [w + ".jsonl" * (w == files[1]) for w in commands[OURS]]
        turns = [*commands] * repeats
        if everyone:
            commands["ir_measures"] = [sys.executable, "-m", "ir_measures", *files, *MEASURES]
            turns.append("ir_measures")
        costs: dict[str, list[Cost]] = {tool: [] for tool in commands}
        printed = {}
        for tool in turns:
            cost, printed[tool] = measure(commands[tool])
            costs[tool].append(cost)
            if printed[tool] != printed["trec_eval"]:
                sys.exit(f"The tools disagree on {shape}: {printed}")
    return {t: Cost(*map(statistics.median, zip(*c, strict=True))) for t, c in costs.items()}


def print_rows(label: str, costs: dict[str, Cost]) -> None:
    for tool, cost in costs.items():
        ratios = (f"{own / base:.2f}" for own, base in zip(cost, costs["trec_eval"], strict=True))
        figures = f"{cost.wall:.2f} | {cost.cpu:.2f} | {cost.megabytes:,.0f}"
        print(f"| {label} | {tool} | {figures} | {' | '.join(ratios)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--queries", type=int, default=6980)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--shapes", nargs="*", choices=SHAPES[1:], default=SHAPES[1:])
    options = parser.parse_args()
    trec_eval = shutil.which(os.environ.get("TREC_EVAL", "trec_eval"))
    if trec_eval is None:
        sys.exit("Put trec_eval on PATH (conda-forge has it), or set TREC_EVAL to its path.")

    print("| Run | Tool | Wall s | CPU s | Peak MB | Wall ratio | CPU ratio | Memory ratio |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    plain = race(trec_eval, "plain", options.queries, options.repeats, everyone=True)
    print_rows("plain", plain)
    for shape in options.shapes:
        print_rows(shape, race(trec_eval, shape, options.queries, options.repeats, everyone=False))
    tenth = race(trec_eval, "plain", options.queries // 10, options.repeats, everyone=False)
    print_rows("a tenth", tenth)
    growth = plain[OURS].wall / tenth[OURS].wall
    print(f"\nTen times the lines take {growth:.1f} times as long.")
    ours, theirs = plain[OURS], plain["trec_eval"]
    slower = plain[JSON_LINES].wall / ours.wall
    print(f"JSON Lines take {slower:.1f} times as long as text.")
    lean = ours.wall <= 0.3 * theirs.wall and ours.megabytes <= 0.85 * theirs.megabytes
    if not lean or slower > 4 or growth > 12:
        sys.exit("A requirement is not met.")


if __name__ == "__main__":
    main()
