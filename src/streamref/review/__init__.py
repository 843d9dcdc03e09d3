"""Keeps the reference true: against its past, the SDK and live recordings."""
