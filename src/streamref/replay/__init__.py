"""Recordings, and the loopback servers that replay and record them."""
