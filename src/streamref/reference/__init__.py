"""reference.yaml as a typed model."""

from streamref.reference.load import load, parse
from streamref.reference.model import LANGUAGES, Language, Reference

__all__ = ["LANGUAGES", "Language", "Reference", "load", "parse"]
