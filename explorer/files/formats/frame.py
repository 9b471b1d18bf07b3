"""A pandas DataFrame. A named index counts as a column."""

from explorer.files.formats.json_place import Nested
from explorer.files.table import Table, Wanted
from explorer.files.values import Values


def read(given: Nested, wanted: Wanted) -> Table | None:
    frame = given.value
    if not (hasattr(frame, "columns") and hasattr(frame, "iloc")):
        return None
    if named := [level for level in frame.index.names if level is not None and level not in frame]:
        frame = frame.reset_index(named)
    columns = tuple(
        Values(
            series.to_numpy()
            if series.dtype.kind in "iuf" and not series.hasnans
            else series.to_numpy(object, na_value=None)
        )
        for _, series in frame.items()
    )
    header = tuple(map(str, frame.columns))
    return Table(given.place.name, header, columns, range(len(frame)), unit="row")
