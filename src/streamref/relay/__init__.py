"""Passes real traffic on, for `record` and `watch`.

`proxy` copies bytes between a client and the upstream. It never rebuilds a response, so a broken
one stays broken in the same way. `framing` reads along to tell where each message ends, and what
it saw of one request and its response is a `Call`. `recorder` turns calls into a recording.
`watcher` hands them to `reporter`, a second process, so that judging never delays the traffic.
"""
