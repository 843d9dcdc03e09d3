"""A tested reference for the events that Claude's Messages API streams."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from streamref.capture.judge import Report, check

__all__ = ["Report", "check"]


def __getattr__(name: str) -> object:
    """Loads the checker on first use, since pytest imports this package in every test run."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from streamref.capture import judge

    return getattr(judge, name)
