"""Where responses come from: recordings, saved files and composed replies."""
