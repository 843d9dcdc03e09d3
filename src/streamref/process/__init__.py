"""Running someone's command against a local address, and stopping all that it started."""
