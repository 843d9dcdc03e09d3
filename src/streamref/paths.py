"""Where the project's files are, in a checkout and in an installed copy."""

from pathlib import Path

PACKAGE = Path(__file__).parent
IN_CHECKOUT = (PACKAGE.parents[1] / "mkdocs.yml").is_file()
PROJECT = PACKAGE.parents[1] if IN_CHECKOUT else PACKAGE / "_project"

REFERENCE = PACKAGE / "reference.yaml"
SPEC = (PROJECT / ".cache" if IN_CHECKOUT else PACKAGE) / "spec.json"
RECORDINGS = PACKAGE / "recordings"
EXAMPLES = PACKAGE / "examples"
DATA = PACKAGE / "data"
DOCS = PROJECT / "docs"
SNIPPETS = PROJECT / "snippets"
