"""Where responses come from. Each module turns one kind of source into `queued.Response` objects.

`named` takes what a user typed. `recording` opens the shipped recordings and users' files,
`captured` finds the responses in a log or an HTTP capture, and `saved` reads a message kept as JSON
and the marks that `record` writes. `compose` builds a test's `reply`, with `resumption` for a turn
that the token limit cut.
"""
