"""Says why the page does not behave as a terminal would, at the moment when that matters.

The page has the words, under `advice_TOPIC` in strings/playground.yaml.
"""

from collections.abc import Callable
from functools import wraps
from traceback import walk_tb
from typing import Any

from streamref.browser.playground.threads import NeedsThreads

Tell = Callable[..., None]
# The standard library's packages that need a real operating system.
_NEED_A_SYSTEM = {"subprocess", "multiprocessing", "socket", "ssl", "http", "urllib", "asyncio"}


class Adviser:
    def __init__(self, tell: Tell) -> None:
        self._tell = tell
        self.given: set[str] = set()

    def advise(self, topic: str, *values: object) -> None:
        """`values` fill in the topic's sentence. A run hears of each topic once."""
        if topic not in self.given:
            self.given.add(topic)
            self._tell("advice", topic=topic, values=[str(value)[:200] for value in values])

    def on_call(self, topic: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """For a function that cannot work here, and whose failure a program may well ignore."""

        @wraps(function)
        def advising(*arguments: object, **options: object) -> Any:
            self.advise(topic)
            return function(*arguments, **options)

        return advising

    def explain(self, error: BaseException | None) -> None:
        """Looks for a limit of the page in the error that ended a run, and in its causes."""
        seen: list[BaseException] = []
        while error and not any(error is other for other in seen):
            if advice := _advice_on(error):
                self.advise(*advice)
                self._tell("cause", topic=advice[0], values=[text[:200] for text in advice[1:]])
            seen.append(error)
            error = error.__cause__ or error.__context__


def _advice_on(error: BaseException) -> tuple[str, ...] | None:
    match error:
        case NeedsThreads():
            return ("threads",)
        case ModuleNotFoundError(name=str(name)):
            return "module", name
        case FileNotFoundError(filename=str(name)):
            return "file", name
        case EOFError(args=("EOF when reading a line",)):
            return ("input",)
        case RuntimeError(args=(str(text),)) if "no current event loop" in text:
            return ("event_loop",)
        case AttributeError(name="alarm" | "setitimer"):  # Of the module `signal`.
            return ("system",)
        case TimeoutError():  # An OSError too, but one that a terminal would raise as well.
            return None
        case OSError() | NotImplementedError() if _raised_in(error) in _NEED_A_SYSTEM:
            return ("system",)
    return None


def _raised_in(error: BaseException) -> str:
    """The top-level package of the innermost frame."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    return str(frames[-1].f_globals.get("__name__")).partition(".")[0] if frames else ""
