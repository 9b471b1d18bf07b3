"""``ranking-explorer compare``: test runs against a baseline."""

import json
from dataclasses import asdict
from typing import Any

import click

from explorer.cli import streams
from explorer.cli.conventions import chosen, convention_options, reading_options
from explorer.cli.progress import terminal_progress
from explorer.evaluation import reports, tables, verdict
from explorer.evaluation.comparison import DEFAULT_MEASURE, read_and_study
from explorer.evaluation.study import Study
from explorer.files.pairs import Options, Progress

_DOCUMENTS = {"table": reports.as_text, "markdown": reports.as_markdown, "latex": reports.as_latex}
_FORMATS = ("table", "json", "csv", "trec", "markdown", "latex", "html", "unjudged")


@click.command("compare")
@click.argument("qrels")
@click.argument("runs", nargs=-1, required=True, metavar="BASELINE RUN [RUN]...")
@click.option(
    "-m",
    "--measure",
    multiple=True,  # so that a second one is refused, and not silently taken in place of the first
    default=[DEFAULT_MEASURE],
    show_default=True,
    metavar="NAME",
    help="The measure, as ir_measures or trec_eval spells it.",
)
@click.option("-q", "--per-query", is_flag=True, help="Give each query's values.")
@click.option("--seed", type=int, default=0, show_default=True, help="For the randomisation test.")
@click.option(
    "--depth",
    type=click.IntRange(1, 10**9),
    metavar="K",
    help="How far down to look for unjudged documents.  [default: the measure's cutoff, or 10]",
)
@streams.format_option(
    *_FORMATS,
    meaning="html is a whole report. unjudged lists what to judge next, in Quepid's form.",
)
@reading_options
@convention_options
def command(
    qrels: str,
    runs: tuple[str, ...],
    measure: tuple[str, ...],
    per_query: bool,
    seed: int,
    depth: int | None,
    form: str,
    columns: dict[str, str],
    repeats: str,
    parent: str | None,
    **conventions: Any,
) -> None:
    """Test whether each RUN is better or worse than BASELINE, by the judgments in QRELS.

    The files may be in any format that evaluate reads, and one may be - for standard input. A run
    goes by its file's name.
    """
    streams.check_one_pipe(qrels, *runs)
    checked = chosen(conventions)
    options = Options(columns, repeats, parent, checked.raters)
    with terminal_progress() as progress:
        study = read_and_study(qrels, runs, measure, checked, seed, depth, progress, options)
        progress("Writing", None)
        written = _written(study, form, per_query, progress)
    click.echo(written, nl=False)
    if form != "json":
        streams.echo_columns(study.columns)
    if form not in ("json", "markdown", "html"):
        streams.echo_notices(study.notices)


def _written(study: Study, form: str, per_query: bool, progress: Progress) -> str:
    if form in _DOCUMENTS:
        return _DOCUMENTS[form](study, per_query)
    if form == "html":
        return reports.as_html(study)
    if form == "json":
        return json.dumps(_as_json(study, per_query), indent=2) + "\n"
    if form == "trec":
        return _as_trec(study, per_query)
    if form == "unjudged":
        table = tables.quepid(tables.unjudged(study, study.depth, progress))
    else:
        table = tables.by_query(study) if per_query else tables.summary(study)
    return streams.plain_csv(tables.as_csv(table))


def _as_json(study: Study, per_query: bool) -> dict[str, Any]:
    entries = study.entries
    report = {
        "verdict": verdict.with_cautions(study),
        "measure": study.measure.name,
        "queries": len(study.queries),
        "mean": {name: entry.mean for name, entry in entries.items()},
        "ci95": {name: entry.ci95 for name, entry in entries.items()},
        "depth": study.depth,
        "judged": {name: entry.judged for name, entry in entries.items()},
        "pairs": [asdict(pair) for pair in study.pairs],
        "notices": [asdict(notice) for notice in study.notices],
        "conventions": study.conventions.as_dict(),
        "seed": study.seed,
        "columns": study.columns,
    }
    if per_query:
        report["per_query"] = {
            query: {name: float(entry.values[row]) for name, entry in entries.items()}
            for row, query in enumerate(study.queries)
        }
    return report


def _as_trec(study: Study, per_query: bool) -> str:
    """Each run as trec_eval would print it, after its ``runid`` line."""
    lines, measure = [], study.measure.trec_name
    for name, entry in study.entries.items():
        values = sorted(zip(study.queries, entry.values, strict=True)) if per_query else []
        lines.append(streams.trec_line("runid", "all", name))
        lines += [streams.trec_line(measure, *row) for row in [*values, ("all", entry.mean)]]
    return "\n".join(lines) + "\n"
