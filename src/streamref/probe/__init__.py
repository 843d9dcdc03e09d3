"""Tries a program or a gateway against each way in which a stream can go wrong.

cases.yaml lists what is tried, `cases` reads it, and `model` says what a case is. `program` runs
someone's command on each case, and `gateway` stands on both sides of a gateway. `suite` takes
either through all its cases, each of which gives a `result`, and works out the exit status.
"""
