"""Runs a program once for each case, and judges what it did.

The plain run comes first, and shows how the program behaves when nothing is wrong: how many
requests it makes, and what it prints. Every other run is judged against that one.

`trial` answers the requests of one run. `judge` says what a run proves, and `output` reads what it
printed. These do no I/O, so they run in a browser too. `command` runs a real command through them.
"""
