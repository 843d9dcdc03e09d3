"""Holds a request to the rules under `send_back` in reference.yaml, with no I/O.

The table has each rule's source, the API's words, and whether breaking it gets a 400. The
conditions are here: `results` pairs calls with results, `served` compares what came back with what
was sent, and `content` looks for what is empty or out of place. `judge` runs them all on the turns
that `history` reads. Where a source leaves doubt, a request passes.
"""
