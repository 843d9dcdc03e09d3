"""Answers requests to the Messages API from recordings and scripted replies.

`core` decides what a request gets. It does no I/O and needs only the standard library, as do the
modules that it imports, so it runs in a browser too. `server` puts it on a loopback port.

The pytest fixture starts in `pytest_plugin`. A test calls the methods in `fixture`, `protection`
hides the user's variables, and `guard` with `patches` redirects clients that have read them.

Nothing is imported here, so that each of these loads only its own parts.
"""
