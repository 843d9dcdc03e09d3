"""Paths that mkdocs.yml cannot spell out, because they depend on the installation."""

from importlib.util import find_spec
from pathlib import Path

from mkdocs.exceptions import BuildError

from streamref import paths


def package_path() -> str:
    return str(paths.PACKAGE)


def sdk_helpers_path() -> str:
    """Lets mkdocstrings read the helpers alone. The whole SDK takes many times as long."""
    spec = find_spec("anthropic")
    if not spec or not spec.origin:
        raise BuildError("The anthropic package is not installed.")
    return str(Path(spec.origin).parent / "lib")
