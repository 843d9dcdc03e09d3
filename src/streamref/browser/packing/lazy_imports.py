"""Makes the SDK's packages import a name when it is first used, and not all at once.

`import anthropic` loads some 3,800 modules, which is half of a page's wait for its first output.
Most are loaded only because an `__init__.py` lists them. Those lists are all that changes here:
every name is still there, and is the same object.
"""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path

from streamref.errors import StreamrefError

# Their `__init__.py` files hold nothing but such lists.
_LISTS = ("types", "resources")
# Each of these clients imports every beta resource, and needs a network that a page lacks.
_CLOUD_CLIENTS = "_cloud_clients."

_LOOK_UP = """
def __getattr__(name, names={names!r}):
    from importlib import import_module
    from importlib.util import find_spec

    if name == "__all__":
        return list(names)
    if name in names:
        module, original = names[name]
        globals()[name] = getattr(import_module(module, __name__), original)
        return globals()[name]
    if name.isidentifier() and find_spec(f"{{__name__}}.{{name}}"):
        return import_module(f"{{__name__}}.{{name}}")
    raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")


def __dir__():
    return sorted({{*globals(), *__getattr__("__all__")}})
"""


def make_lazy(sdk: Path) -> None:
    """Fails on an SDK that is laid out otherwise, where the page would just become slow."""
    for folder in _LISTS:
        lists = list((sdk / folder).rglob("__init__.py"))
        if not lists:
            raise _changed(f"it has no package `{folder}`")
        for file in lists:
            _defer(file, [each for each in _imports_in(file) if each.level and each.module])
    root = sdk / "__init__.py"
    clouds = [each for each in _statements(root) if _loads_a_cloud_client(each)]
    if not any(_CLOUD_CLIENTS in ast.unparse(each) for each in clouds):
        raise _changed(f"{root} imports nothing from `{_CLOUD_CLIENTS}`")
    _defer(root, clouds)
    # So that `anthropic.lib.bedrock` still works with no import of its own.
    _defer(sdk / "lib" / "__init__.py", [])


def _defer(file: Path, statements: Sequence[ast.stmt]) -> None:
    """Blanks the statements, so that the others keep their line numbers."""
    lines = file.read_text("utf-8").split("\n")
    names: dict[str, tuple[str, str]] = {}
    for statement in statements:
        for number in range(statement.lineno, (statement.end_lineno or 0) + 1):
            lines[number - 1] = ""
        if isinstance(statement, ast.ImportFrom):
            names |= _names_bound(statement, file.parent)
    public = {name: origin for name, origin in names.items() if not name.startswith("_")}
    file.write_text("\n".join(lines) + _LOOK_UP.format(names=public), "utf-8")


def _names_bound(statement: ast.ImportFrom, folder: Path) -> Iterator[tuple[str, tuple[str, str]]]:
    module = "." * statement.level + (statement.module or "")
    for alias in statement.names:
        if alias.name != "*":
            yield alias.asname or alias.name, (module, alias.name)
            continue
        package = folder.joinpath(*module.lstrip(".").split("."))
        for listed in _imports_in(package / "__init__.py"):
            yield from ((name, (module, name)) for name, _ in _names_bound(listed, package))


def _statements(file: Path) -> list[ast.stmt]:
    return ast.parse(file.read_bytes()).body


def _imports_in(file: Path) -> list[ast.ImportFrom]:
    """Any other statement in the file might use a name that is no longer there."""
    statements = [each for each in _statements(file) if not _sets_all(each)]
    imports = [each for each in statements if isinstance(each, ast.ImportFrom)]
    if imports != statements:
        raise _changed(f"{file} is more than a list of imports")
    return imports


def _changed(how: str) -> StreamrefError:
    return StreamrefError(f"{Path(__file__).name} does not fit this SDK: {how}.")


def _sets_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "__all__"


def _loads_a_cloud_client(statement: ast.stmt) -> bool:
    """The SDK also imports each one's older home in `lib`, under a name that it then deletes."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "lib" or (statement.module or "").startswith(_CLOUD_CLIENTS)
    return isinstance(statement, ast.Delete)
