"""Puts a finished build in place of an earlier one: all of it, or none of it.

The folder itself stays, with any file that a build did not write, since it may be a mount point
or a checkout of a gh-pages branch.
"""

import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from streamref.errors import StreamrefError
from streamref.process.command import catching_signals

# Lists what a build wrote, so that the next one replaces that and nothing else.
MANIFEST = ".streamref-build"


@contextmanager
def signals_held() -> Iterator[None]:
    """A signal that would end the process takes effect only after the block."""
    try:
        with catching_signals() as caught:
            yield
    finally:
        if caught:
            signal.raise_signal(caught[0])


def earlier_build(out: Path) -> list[Path]:
    if (out / MANIFEST).is_file():
        listed = (out / name for name in (out / MANIFEST).read_text("utf-8").splitlines())
        return [file for file in listed if file.resolve().is_relative_to(out.resolve())]
    if out.exists() and any(out.iterdir()):
        raise StreamrefError(
            f"{out} holds files that streamref did not write. Choose an empty folder with --out."
        )
    return []


def publish(draft: Path, out: Path, earlier: list[Path]) -> None:
    written = sorted(f.relative_to(draft).as_posix() for f in draft.rglob("*") if f.is_file())
    (draft / MANIFEST).write_text("\n".join(written) + "\n", "utf-8")
    with signals_held():
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f"{MANIFEST}-", dir=out) as folder:
            _replace(draft, [*written, MANIFEST], out, earlier, Path(folder))
        folders = {parent for file in earlier for parent in file.parents if out in parent.parents}
        for emptied in sorted(folders, reverse=True):
            with suppress(OSError):
                emptied.rmdir()


def _replace(draft: Path, names: list[str], out: Path, earlier: list[Path], scratch: Path) -> None:
    # The slow part, which can fill the disk, touches nothing. What follows it only renames.
    for number, name in enumerate(names):
        try:
            shutil.copyfile(draft / name, scratch / f"new-{number}")
        except OSError as error:
            error.filename = str(out / name)
            raise
    with ExitStack() as undo:
        for number, file in enumerate(dict.fromkeys([*earlier, *(out / n for n in names)])):
            if file.is_file() or file.is_symlink():
                _move(file, scratch / f"old-{number}", undo)
        for number, name in enumerate(names):
            for parent in reversed(Path(name).parents[:-1]):
                if not (out / parent).is_dir():
                    (out / parent).mkdir()
                    undo.callback((out / parent).rmdir)
            _move(scratch / f"new-{number}", out / name, undo)
        undo.pop_all()


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    try:
        source.rename(target)
    except OSError as error:
        # The reader of the message knows the site's path, not the temporary one.
        error.filename = str(min(source, target, key=lambda path: f"{MANIFEST}-" in str(path)))
        raise
    undo.callback(target.rename, source)
