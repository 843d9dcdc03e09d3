"""Passes real traffic on, for `record` and `watch`.

`server` listens on loopback. Each `connection` reads a client's requests with h11, sends them to
the `upstream` with httpx2, and passes each piece of the response back as it comes. What was seen of
a request and its response is a `Call`. `profile` finds the upstream that an SDK profile names.

`recorder` saves calls as the `turns` of a recording. `watcher` hands them to `reporter`, a second
process, so that judging never delays the traffic. There each gets a `report` and a `har` file.
"""
