"""Turns events into a message and findings. It knows nothing of files or pastes."""
