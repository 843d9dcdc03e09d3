"""Tries a program or a gateway against each way in which a stream can go wrong.

`cases` lists what is tried, and `result` is what comes of a case. `program` decides what a
program is sent and judges what it did; like `cases`, it does no I/O, so it runs in a browser too.
`process` runs a real command through it. `gateway` stands on both sides of a gateway.
`suite` takes either through all its cases, and gives the exit status.
"""
