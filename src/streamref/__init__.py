"""A tested reference for the events that Claude's Messages API streams."""

from streamref.stream import Report, check

__all__ = ["Report", "check"]
