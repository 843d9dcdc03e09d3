"""Standard input: lines that the reader wrote before the run, or types while it waits."""

import getpass
import io
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from streamref.browser.playground import threads

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


def install() -> None:
    """`getpass` would open the terminal itself, and the page has none."""

    def read_secret(prompt: str = "Password: ", *_: object, **__: object) -> str:
        return input(prompt)

    getpass.getpass = read_secret


def from_text(text: str, echo: Callable[[str], None]) -> io.TextIOWrapper:
    lines = iter(io.StringIO(text if text.endswith("\n") or not text else text + "\n"))
    return _opened(_Lines(lambda: next(lines, ""), echo, is_typed=False))


def from_prompts(ask: Callable[[], str], echo: Callable[[str], None]) -> io.TextIOWrapper:
    """`ask` waits for a line, and returns "" when the reader ends the input."""

    def next_line() -> str:
        threads.before_waiting(math.inf)
        return ask()

    return _opened(_Lines(next_line, echo, is_typed=True))


def _opened(lines: "_Lines") -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedReader(lines), encoding="utf-8")


class _Lines(io.RawIOBase):
    """Gives one line for each read, so that a line shows in the output when it is used."""

    name = "<stdin>"

    def __init__(
        self, next_line: Callable[[], str], echo: Callable[[str], None], is_typed: bool
    ) -> None:
        self._next_line, self._echo, self._is_typed = next_line, echo, is_typed
        self._unread = b""

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_typed

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if not self._unread and (line := self._next_line()):
            self._echo(line)
            self._unread = line.encode(errors="replace")
        view = memoryview(buffer)
        given, self._unread = self._unread[: len(view)], self._unread[len(view) :]
        view[: len(given)] = given
        return len(given)
