"""What the library's results share: their JSON, and how a notebook shows them."""

from dataclasses import fields, is_dataclass
from html import escape
from typing import Any

from explorer.errors import Notice

Columns = dict[str, list[Any]]


class Result:
    """A dataclass whose public fields are its JSON."""

    notices: list[Notice]

    def _table(self) -> Columns:
        """A few rows of text."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        table = self._table()
        head = "".join(f"<th>{escape(name)}</th>" for name in table)
        rows = "".join(
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>"
            for row in zip(*table.values(), strict=True)
        )
        notices = "".join(
            f"<li><code>{notice.code}</code> {escape(notice.message)}</li>"
            for notice in self.notices
        )
        verdict = escape(getattr(self, "verdict", ""))
        # These classes keep a notebook from reading the text between two dollars as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            + (verdict and f"<p><strong>{verdict}</strong></p>")
            + f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
            + (notices and f"<ul>{notices}</ul>")
            + "</div>"
        )


def as_json(value: Any) -> Any:
    """A result as plain values, without its private fields."""
    if is_dataclass(value):
        public = (field.name for field in fields(value) if not field.name.startswith("_"))
        return {name: as_json(getattr(value, name)) for name in public}
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value
