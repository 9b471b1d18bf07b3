"""Invented reviews as rows, and the command's answer for them."""

import csv
import io
import json
import random
from math import comb

from click.testing import CliRunner

from explorer.cli import main

WORDS = ("Sleep", "Diet", "Statins", "Walking", "Fasting", "Yoga", "Insulin")


def labels_of(seed=0, size=240):
    """In reading order, from a ranking under which the relevant thin out."""
    chance = random.Random(seed)
    return [int(chance.random() < 0.75 * 0.99**place * (place < 120)) for place in range(size)]


def rows_of(read, seed=0, size=240):
    """The whole collection, of which the first ``read`` have a label and a place."""
    return [
        {
            "id": f"s{n}",
            "title": f"{WORDS[n % 7]} and recovery after surgery in cohort {n}",
            "label": label if n <= read else "",
            "order": n if n <= read else "",
        }
        for n, label in enumerate(labels_of(seed, size), 1)
    ]


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def run(given, *options):
    text = given if isinstance(given, str | bytes) else as_csv(given)
    return CliRunner().invoke(main, ["stopping", "-", *map(str, options)], input=text)


def advice(given, *options):
    result = run(given, *options, "--format", "json")
    assert result.exit_code == 0, result.stderr or result.exception
    return json.loads(result.stdout)


def reading_list(given, *options):
    text = run(given, *options, "--format", "csv").stdout_bytes.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def passed(answer):
    return bool(answer["tested_recall"] and answer["tested_recall"]["passed"])


def codes(answer):
    return {notice["code"] for notice in answer["notices"]}


def counts(answer):
    return answer["total"], answer["read"], answer["found"]


def exact_p(labels, total):
    """The published test at 95% recall, by whole-number binomials over every last stretch."""
    found, unread = sum(labels), total - len(labels)
    missed = found * 100 // 95 + 1 - found
    chances = []
    for length in range(1, len(labels) + 1):
        held = sum(labels[-length:])
        urn, relevant = length + unread, held + missed
        ways = sum(comb(relevant, k) * comb(urn - relevant, length - k) for k in range(held + 1))
        chances.append(ways / comb(urn, length))
    return min(chances)
