"""Says, while it lasts, that a response has been silent for long."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from streamref.relay.call import Call

# A notice comes after this long, and again each time that the silence has doubled. It is sooner
# than the finding `long-silence`, since it blames nobody, and somebody is waiting.
NOTICE_SECONDS = 15.0
_LOOKS_PER_NOTICE = 30


@contextmanager
def noticing_silence(open_calls: Mapping[int, Call], say: Callable[[str], None]) -> Iterator[None]:
    stop = threading.Event()

    def look() -> None:
        # For each call and the start of its silence, the length that was last given a notice.
        noticed: dict[tuple[int, float], float] = {}
        while not stop.wait(NOTICE_SECONDS / _LOOKS_PER_NOTICE):
            calls = list(open_calls.values())
            silences = {(call.number, call.last_progress_at): call for call in calls}
            noticed = {silence: noticed.get(silence, 0) for silence in silences}
            for (number, since), call in silences.items():
                due = max(NOTICE_SECONDS, 2 * noticed[number, since])
                if (seconds := call.now() - since) >= due:
                    say(f"watch #{number}: {_notice(call, since, seconds)}")
                    noticed[number, since] = due

    thread = threading.Thread(target=look, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()


def _notice(call: Call, since: float, seconds: float) -> str:
    if not call.status:
        return f"still waiting, no headers after {seconds:.0f} s"
    if call.last_heard_at == since:
        return f"still open, silent for {seconds:.0f} s"
    last_ping = call.now() - call.last_heard_at
    return f"still open, only pings for {seconds:.0f} s, the last one {last_ping:.0f} s ago"
