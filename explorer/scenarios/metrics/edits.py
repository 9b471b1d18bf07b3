"""Edits of the metrics page. Each names its query by id."""

import itertools

from msgspec.structs import replace

from explorer.errors import InputError
from explorer.scenarios.base import Edit, Gone, position
from explorer.scenarios.documents import Documents
from explorer.scenarios.metrics.grades import parse_grades, typed_query
from explorer.scenarios.metrics.model import Metrics


class ShowQuery(Edit, frozen=True):
    value: int

    def apply(self, scenario: Metrics) -> Metrics:
        return scenario.changed(current=position(scenario.query_ids, self.value))


class SetGrades(Edit, frozen=True):
    """Typed grades, for the documents in their present order. The names stay.

    On a blank page the cutoff goes to the end of the list.
    """

    query: int
    value: str

    def apply(self, scenario: Metrics) -> Metrics:
        grades, old = parse_grades(self.value), scenario.query_with(self.query).documents
        if not grades:
            raise InputError("Type at least one grade, as in 3 2 0 1 or RNRN.")
        added = range(old.next_id, old.next_id + len(grades) - len(old))
        names = (*old.names[: len(grades)], *(f"D{i + 1}" for i in added))
        documents = Documents(names, (grades,), (*old.ids[: len(grades)], *added))
        typed = scenario.with_query(self.query, documents=documents)
        return typed if len(old) else typed.changed(cutoff=len(grades))


class SetUnretrieved(Edit, frozen=True):
    query: int
    value: str

    def apply(self, scenario: Metrics) -> Metrics:
        judged = tuple(grade for grade in parse_grades(self.value) if grade is not None)
        return scenario.with_query(self.query, unretrieved=judged)


class RenameQuery(Edit, frozen=True):
    query: int
    value: str

    def apply(self, scenario: Metrics) -> Metrics:
        if not self.value.strip():
            raise InputError("A query needs a name.")
        return scenario.with_query(self.query, name=self.value.strip())


class AddQuery(Edit, frozen=True):
    def apply(self, scenario: Metrics) -> Metrics:
        queries, taken = scenario.by_id(), {query.name for query in scenario.queries}
        names = (f"Query {number}" for number in itertools.count(len(queries) + 1))
        new = typed_query(next(name for name in names if name not in taken), "RNRNN")
        return scenario.with_queries(queries | {max(queries) + 1: new}, len(queries))


class AddSystem(Edit, frozen=True):
    """A second ranking for the only query. It starts as a copy of the first."""

    def apply(self, scenario: Metrics) -> Metrics:
        if len(scenario.queries) > 1:
            raise Gone
        [(own, first)] = scenario.by_id().items()
        both = {own + i: replace(first, name=f"System {i + 1}") for i in range(2)}
        return scenario.with_queries(both, 1).changed(systems=True)


class RemoveQuery(Edit, frozen=True):
    query: int

    def apply(self, scenario: Metrics) -> Metrics:
        place, rest = position(scenario.query_ids, self.query), scenario.by_id()
        del rest[self.query]
        return scenario.with_queries(rest, max(scenario.current - (place <= scenario.current), 0))
