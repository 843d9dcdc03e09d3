"""Locks and installs one folder's packages, and checks its programs' types against them.

`python -m compatibility.measure.packages ACTION [FOLDER]...` does one of the three.
"""

import json
import os
import sys
from pathlib import Path

import click

from compatibility.measure.manifest import NotMeasuredError, Software, find_software
from compatibility.measure.workspace import TOOLS, search_path
from streamref import paths
from streamref.process.command import run_command

_UV = (sys.executable, "-m", "uv", "--quiet")
_LOCK_OPTIONS = (
    "--upgrade",
    "--universal",
    "--python-version=3.11",
    "--no-header",
    "--no-annotate",
)
_NPM_OPTIONS = ("--ignore-scripts", "--no-audit", "--no-fund", "--omit-lockfile-registry-resolved")


def lock(software: Software) -> None:
    """Locks the newest versions."""
    manifest = software.manifest
    packages = {*manifest.packages, *(name for each in manifest.measure for name in each.packages)}
    if manifest.installer == "pip":
        wanted = _own_folder(software) / "requirements.in"
        wanted.write_text("\n".join(packages), "utf-8")
        options = (*_LOCK_OPTIONS, "--output-file", software.lock)
        _run(software, *_UV, "pip", "compile", wanted, *options)
    elif manifest.installer == "npm":
        software.lock.unlink(missing_ok=True)
        (software.folder / "package.json").write_text('{\n  "private": true\n}\n', "utf-8")
        newest = [*(f"{name}@latest" for name in packages), "@types/node@22"]
        _npm(software, "install", "--package-lock-only", "--save-exact", *newest)


def install(software: Software) -> None:
    """Does nothing while the lock is the one that was installed."""
    installer = software.manifest.installer
    if installer == "apt":
        return
    target = _own_folder(software) if installer == "pip" else software.folder / "node_modules"
    installed = target / "installed.lock"
    if installed.is_file() and installed.read_bytes() == software.lock.read_bytes():
        return
    if installer == "pip":
        _run(software, sys.executable, "-m", "venv", "--clear", "--without-pip", target)
        _run(software, *_UV, "pip", "install", "--python", target, "-r", software.lock)
    else:
        _npm(software, "ci")
    installed.write_bytes(software.lock.read_bytes())


def check_types(software: Software) -> None:
    """Only the installed libraries can tell these. `make lint` does the rest."""
    if programs := [file for file in software.files if file.suffix == ".py"]:
        install(software)
        own = _own_folder(software)
        options = ("--python-executable", own / "bin" / "python", "--cache-dir", own / "mypy")
        _run(software, sys.executable, "-m", "mypy", "--strict", *options, *programs)
    elif software.manifest.installer == "npm":
        install(software)
        project = _own_folder(software) / "tsconfig.json"
        types = {"types": ["node"], "typeRoots": [f"{software.folder}/node_modules/@types"]}
        settings = {
            "extends": str(paths.PROJECT / "tsconfig.json"),
            "compilerOptions": types | {"maxNodeModuleJsDepth": 0},
            "include": [f"{software.folder}/*"],
        }
        project.write_text(json.dumps(settings), "utf-8")
        _run(software, paths.PROJECT / "node_modules" / ".bin" / "tsc", "--project", project)


def _own_folder(software: Software) -> Path:
    folder = TOOLS / software.folder.name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _npm(software: Software, *arguments: str) -> None:
    _run(software, "npm", "--prefix", software.folder, *arguments, *_NPM_OPTIONS)


def _run(software: Software, *command: str | Path) -> None:
    """With the user's variables, which may name a package index."""
    words = list(map(str, command))
    if run_command(words, {**os.environ, "PATH": search_path(software)}):
        raise NotMeasuredError(f"`{' '.join(words)}` failed.")


_ACTIONS = {"lock": lock, "install": install, "check-types": check_types}


@click.command()
@click.argument("action", type=click.Choice(list(_ACTIONS)))
@click.argument("folders", nargs=-1)
def main(action: str, folders: tuple[str, ...]) -> None:
    """Do ACTION for each of FOLDERS, or for every folder."""
    try:
        found = {software.folder.name: software for software in find_software()}
        for name in folders or found:
            if name not in found:
                raise click.UsageError(f"{name!r} has no manifest. These do: {', '.join(found)}")
            _ACTIONS[action](found[name])
    except NotMeasuredError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
