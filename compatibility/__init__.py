"""Other people's clients and gateways. See README.md."""
