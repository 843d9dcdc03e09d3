"""What reading a capture yields."""

from dataclasses import dataclass
from typing import Any, Literal

Form = Literal["sse", "json", "broken", "unfinished", "no-data", "done", "gap", "response"]


@dataclass(slots=True)
class Record:
    """One event, or a mark where something else stood in the stream."""

    form: Form
    line: int
    name: str | None = None
    data: Any = None
    raw: str = ""
    prefix: str = ""
    # No blank line comes before it.
    crowded: bool = False
    # One of its strings was broken across lines.
    rejoined: bool = False
