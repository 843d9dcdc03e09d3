"""Runs `streamref probe` against other people's software, for the pages that compare it.

manifest.py finds what there is to measure, and inputs.py hashes all that a result depends on.
packages.py installs a folder's packages, runs.py measures in a workspace.py, evidence.py keeps
what is the same in every run, and changes.py compares that with what is stored.
"""
