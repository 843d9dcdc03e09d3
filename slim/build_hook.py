"""Adds spec.json to a wheel. Both manifests use it, so that the file need not be committed."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SpecHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        root, included = Path(self.root), build_data["force_include"]
        # In a clone, slim/ borrows the source beside it. Its sdist has a copy of its own.
        project = root if (root / "src").is_dir() else root.parent
        if project != root:
            package = "src/streamref" if self.target_name == "sdist" else "streamref"
            included[str(project / "src" / "streamref")] = package
            included[str(project / "LICENSE")] = f"{package}/LICENSE"
        if self.target_name == "wheel" and version != "editable":
            spec = Path(self.scratch.name, "spec.json")
            _write_spec(project, spec)
            included[str(spec)] = "streamref/spec.json"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def _write_spec(project: Path, file: Path) -> None:
    sys.path.insert(0, str(project / "src"))
    from streamref.errors import StreamrefError
    from streamref.stream.shipped import spec_from_yaml, write_spec

    try:
        write_spec(spec_from_yaml(), file)
    except StreamrefError as mistake:
        raise SystemExit(str(mistake)) from None
