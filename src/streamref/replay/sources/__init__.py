"""Where responses come from. Each module turns one kind of source into `queued.Response` objects.

`recording` opens what a user names: a shipped recording or a file. `captured` finds the responses
in a log or an HTTP capture, and `saved` reads a message kept as JSON and the marks that `record`
writes. `compose` builds a test's `reply`, with `resumption` for a turn that the token limit cut.
"""
