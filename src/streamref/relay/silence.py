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
        while not stop.wait(NOTICE_SECONDS / _LOOKS_PER_NOTICE):
            for call in list(open_calls.values()):
                since = call.last_progress_at
                due = since + max(NOTICE_SECONDS, 2 * (call.noticed_at - since))
                if call.now() >= due:
                    say(f"{call.label} {_notice(call, since, call.now() - since)}")
                    call.noticed_at = due

    threading.Thread(target=look, daemon=True).start()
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
