"""When a response's events came, as `streamref watch` saves it, and what the waits mean."""
