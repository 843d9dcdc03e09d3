"""Older names for `make_spec` and `shipped_spec`."""

from streamref.stream.shipped import shipped_spec
from streamref.stream.spec import make_spec

replay_spec, shipped_replay_spec = make_spec, shipped_spec
