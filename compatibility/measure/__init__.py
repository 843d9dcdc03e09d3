"""Runs `streamref probe` against other people's software, for the clients and gateways pages."""
