"""What the runs page works on, and the visitor's choices."""

from typing import ClassVar

import msgspec

from explorer.errors import InputError
from explorer.evaluation.comparison import DEFAULT_MEASURE, one_measure
from explorer.evaluation.conventions import MEANINGS, Conventions, whole_number
from explorer.evaluation.cutoff import checked_costs
from explorer.evaluation.cuts import Costs
from explorer.evaluation.gate import checked_margin
from explorer.evaluation.leverage import LAST_KEY
from explorer.evaluation.merging import Grades
from explorer.evaluation.scoring import DEFAULT_MEASURES
from explorer.evaluation.study import USUAL_DEPTH
from explorer.scenarios.base import Example, Scenario
from explorer.scenarios.runs.examples import COLLECTIONS
from explorer.scenarios.runs.files import Files
from explorer.text import quoted

USUAL_MEASURES = (*DEFAULT_MEASURES, "R@100", "nDCG", "Success@10", "Rprec", "Bpref")
_MORE_MEASURES = ("AP@10", "ERR@20", "RBP(p=0.8)", "IPrec11", "SetF")
_SUBTOPIC_MEASURES = ("alpha_nDCG@10", "ERR_IA@10", "nERR_IA@10", "StRecall@10")
_MOST_MEASURES = 20
_GRADE_BYTES = 150_000  # they go back to the server in one message, with the kept files
_USUAL = Conventions()
NO_FILES = Files()


class Runs(Scenario, frozen=True):
    """Files are too large for a link, so `saving` stores this and not the codec.

    A run that the files lack stands for the default one.
    """

    page: ClassVar[str] = "runs"

    example: str = ""  # the one on show; empty for the visitor's own files
    own: Files = NO_FILES
    put_aside: "Runs | None" = None  # the choices for those files, while an example is on show
    measure: str = DEFAULT_MEASURE
    baseline: str = ""
    rival: str = ""  # the run that the charts hold against the baseline
    min_grade: float = _USUAL.min_grade
    gain: str = _USUAL.gain
    ideal: str = _USUAL.ideal
    order: str = _USUAL.order
    ties: str = _USUAL.ties
    raters: str = _USUAL.raters
    queries: str = _USUAL.queries
    alpha: float = _USUAL.alpha
    unjudged: str = _USUAL.unjudged
    ap_divisor: str = _USUAL.ap_divisor
    no_relevant: str = _USUAL.no_relevant
    precision: str = _USUAL.precision
    max_retrieved: int | None = _USUAL.max_retrieved
    cut: str = ""  # the run to cut
    false_alarm: float = 1.0
    miss: float = 9.0
    max_k: int | None = None
    more_measures: tuple[str, ...] = ("AP", "RR", "P@10")  # on which to decide whether to ship
    margin: float = 0.01
    # Query, document and grade, in the order given on the page. None is one that was skipped.
    grades: tuple[tuple[str, str, int | None], ...] = ()

    def __post_init__(self) -> None:
        one_measure(self.measure)
        _ = self.conventions, self.costs, checked_margin(self.margin)
        if len(self.more_measures) > _MOST_MEASURES:
            raise InputError(f"The page takes up to {_MOST_MEASURES} measures at once.")
        for name in self.more_measures:
            one_measure(name)
        if not all(grade is None or 0 <= grade <= LAST_KEY for *_, grade in self.grades):
            raise InputError(f"A grade given here is a whole number from 0 to {LAST_KEY}.")
        if len(msgspec.json.encode(self.grades)) > _GRADE_BYTES:
            raise InputError(
                "The browser can keep no more grades. Download the merged judgments, press Remove "
                "all files, and load them with your runs."
            )
        if self.max_k is not None:
            whole_number(self.max_k, "The largest k")
        if self.example and self.example not in COLLECTIONS:
            raise InputError(f"There is no example called {quoted(self.example)}.")

    @property
    def conventions(self) -> Conventions:
        return Conventions.of({name: getattr(self, name) for name in MEANINGS})

    @property
    def costs(self) -> Costs:
        return checked_costs(self.false_alarm, self.miss)

    def under(self, conventions: Conventions) -> "Runs":
        return self.changed(**conventions.as_dict())

    @property
    def files(self) -> Files:
        return COLLECTIONS[self.example].files if self.example else self.own

    @property
    def run_names(self) -> list[str]:
        """With the baseline first."""
        return sorted(self.files.runs, key=lambda name: name != self.baseline)

    @property
    def run_to_cut(self) -> str:
        """By default, the one that the charts hold against the baseline."""
        baseline, *rivals = self.run_names
        wanted = (self.cut, self.rival if self.rival in rivals else "", *rivals, baseline)
        return next(name for name in wanted if name in self.files.runs)

    @property
    def has_subtopics(self) -> bool:
        return any(file.has_subtopics for file in self.files.judgments[:1])

    @property
    def given(self) -> Grades:
        """The grades given on the page, which outrank those of any file."""
        return {(query, doc): grade for query, doc, grade in self.grades if grade is not None}

    @property
    def depth(self) -> int:
        return one_measure(self.measure).cutoff or USUAL_DEPTH

    @property
    def measure_names(self) -> list[str]:
        """The usual measures that these judgments allow, and the chosen one."""
        usual = [*USUAL_MEASURES, *_MORE_MEASURES, *_SUBTOPIC_MEASURES * self.has_subtopics]
        return list(dict.fromkeys([*usual, self.measure]))

    def showing(self, example: str) -> "Runs":
        """An example as it opens. The visitor's files stay, and their choices wait with them."""
        put_aside = self.put_aside if self.example else self.changed(own=NO_FILES)
        measure = COLLECTIONS[example].measure
        return Runs(example, self.own, put_aside, measure)

    def with_own(self, files: Files) -> "Runs":
        """With no files left and no grades, the page is as it opened."""
        own = (self.put_aside or Runs()) if self.example else self
        return own.changed(own=files) if files.every or files.missing or own.grades else START


EXAMPLES = [Example(name, c.about, Runs().showing(name)) for name, c in COLLECTIONS.items()]
START = EXAMPLES[0].scenario
