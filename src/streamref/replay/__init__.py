"""Answers requests to the Messages API from recordings and scripted replies.

A response (`queued`) is what the API is to say, and waits in a queue; `sources` makes them. `core`
finds a request's route (`routes`), holds it to the rules in `send_back`, and picks its response
(`matching`). `delivery` says how that goes out: chunks, pauses and an ending, broken by `faults`
or reframed by `bedrock`. These do no I/O, so a browser runs them too.

`server` puts the core on a port, over the plain HTTP of `loopback`, and keeps `calls` or writes a
`request_log`. `environment` and `credentials` lead a client there. `fixture` is the pytest plugin.

Nothing is imported here, so that each of these loads only its own parts.
"""
