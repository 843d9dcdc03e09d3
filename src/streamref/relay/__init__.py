"""Passes real traffic on, to record it."""
