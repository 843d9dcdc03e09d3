"""Runs a program once for each case, and judges what it did.

The plain run comes first, and shows how the program behaves when nothing is wrong: how many
requests it makes, and what it prints. Every other run is judged against that one.

`plan` decides which runs a case needs. `trial` answers the requests of one run, and `call` is the
tool call that the user named. `text` judges a run by its exit status and its `output`, and `agent`
by its next request. These do no I/O, so they run in a browser too. `command` makes real runs.
"""
