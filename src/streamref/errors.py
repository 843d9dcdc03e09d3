"""The one exception that reaches users."""


class StreamrefError(Exception):
    """A mistake in the user's input. Its text is the whole report: no traceback is shown."""
