"""Passes real traffic on, for `record` and `watch`.

`proxy` listens on loopback, and each `connection` copies bytes between a client and the `upstream`.
It never rebuilds a response, so a broken one stays broken in the same way. `framing` reads along to
tell where each request and response ends, and what was seen of the two is a `Call`.

`recorder` saves calls as the `turns` of a recording. `watcher` hands them to `reporter`, a second
process, so that judging never delays the traffic. There each gets a `report` and a `har` file.
"""
