"""An older name for `Spec`."""

from streamref.stream.schema import Spec

ReplaySpec = Spec
