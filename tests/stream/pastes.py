"""The ways in which a stream gets pasted.

Each takes a line and its number, and gives the lines that stand in its place.
"""

import json
import textwrap

from tests.stream.streams import compact

LEVELS = ("INFO", "WARNING", "DEBUG")
BEFORE = """Hi! My gateway never sends event: message_stop, though its data: looks right {I think}.
I expected data: {"type":"message_stop"} after {"type":"message_start", ...} but
event: message_stop is what the docs promise...
    yield f"event: ping\\ndata: {json.dumps(event)}\\n\\n"

```text
"""
AFTER = """```

Any idea? The client says data: [DONE] is missing, and metadata: {"a": 1} too.
Thanks...
"""
CURL_BEFORE = """$ curl -vN $URL -d '{"stream": true, "tools": [{"type": "custom"}]}'
*   Trying 127.0.0.1:4000...
> POST /v1/messages HTTP/1.1
>
} [97 bytes data]
< HTTP/1.1 200 OK
< content-type: text/event-stream
<
{ [5 bytes data]
"""
CURL_AFTER = "* Connection #0 to host localhost left intact\n$ "


def around(prefix, suffix=""):
    def paste(line, n):
        values = {"n": n, "big": 7 ** (n % 9), "level": LEVELS[n % 3]}
        return [prefix % values + line + suffix % values]

    return paste


def folded(width):
    return lambda line, n: [line[at : at + width] for at in range(0, len(line) or 1, width)]


def word_wrapped(line, n):
    return textwrap.wrap(line, 72, drop_whitespace=False) or [""]


def pretty(line, n):
    head = "data: " if line.startswith("data: ") else ""
    try:
        value = json.loads(line.removeprefix(head))
    except ValueError:
        return [line]
    return (head + json.dumps(value, indent=2, ensure_ascii=False)).split("\n")


def both(first, second):
    return lambda line, n: [
        out for i, part in enumerate(first(line, n)) for out in second(part, n + i)
    ]


def framed(before, after):
    """Leaves each line alone, and has text to stand before and after them."""

    def paste(line, n):
        return [line]

    paste.before, paste.after = before, after
    return paste


LOG = around("2026-03-02 9:15:%(n)d,120 %(level)s [relay-%(big)d] ")
PASTES = {
    "log": LOG,
    "padded log": around("%(level)-8s %(big)8d | "),
    "level alone": around("%(level)s "),
    "docker": around("gateway-1  | "),
    "address": around("::1 - - [02/Mar/2026] "),
    "line numbers": around("%(n)6d\t"),
    "grep": around("out.log:%(n)d:"),
    "braces": around("INFO request{id=%(big)d}: {thread %(n)d} "),
    "JSON in the prefix": around('INFO {"req":%(big)d} '),
    "data in the prefix": around("DEBUG recv data: "),
    "data and more in the prefix": around('DEBUG data: {"n":%(n)d} '),
    "event in the prefix": around("DEBUG event: sse "),
    "long prefix": around("x" * 600 + " %(big)d: "),
    "colour": around("\x1b[2m9:15:%(n)d\x1b[0m \x1b[1;32m%(level)s\x1b[0m \x1b[36m", "\x1b[0m"),
    "suffix": around("", " (%(big)d ms)"),
    "fields as suffix": around("INFO - ", ' {"req":%(n)d} took=%(big)dms'),
    "brackets": around("line [", "]"),
    "table": around("| ", " |"),
    "cat -A": around("", "^M$"),
    "trailing space": around("", " \t"),
    "indent": around("    "),
    "tab": around("\t"),
    "no-break spaces": around("\xa0\xa0"),
    "quote": around("> > "),
    "comment": around("# "),
    "diff": around("+"),
    "Windows": around("", "\r"),
    "double spaced": lambda line, n: [line, ""],
    "no blank lines": lambda line, n: [line] if line else [],
    "other logs between": lambda line, n: [f"[sse] {line}", f'[db] query {{"rows":{n}}} done'],
    "prose": framed(BEFORE, AFTER),
    "curl -v": framed(CURL_BEFORE, CURL_AFTER),
    "folded at 40": folded(40),
    "folded at 80": folded(80),
    "folded at 121": folded(121),
    "word wrap": word_wrapped,
    "log, folded": both(LOG, folded(60)),
    "folded, quoted": both(folded(72), around("> ")),
    "pretty": pretty,
    "pretty, quoted": both(pretty, around("> ")),
    "pretty, in a log": both(pretty, LOG),
    "log, no blank lines": lambda line, n: LOG(line, n) if line else [],
}


def paste(name, body):
    """The pasted text, and for each line of the body the line on which it now starts."""
    how = PASTES[name]
    lines, moved = getattr(how, "before", "").split("\n")[:-1], {}
    for number, line in enumerate(body.removesuffix("\n").split("\n"), 1):
        moved[number] = len(lines) + 1
        lines += how(line, number)
    return "\n".join([*lines, getattr(how, "after", "")]), moved


def _each(template):
    return lambda events: "".join(template % compact(event) for event in events)


AS_JSON = {
    "lines": _each("%s\n"),
    "no separator": _each("%s"),
    "labelled data": _each("Received data: %s\n"),
    "labelled event": _each("INFO event: %s\n"),
    "named": lambda events: "".join(f"event: {e['type']}\n{compact(e)}\n" for e in events),
    "developer tools": lambda events: "".join(f"{e['type']}\t{compact(e)}\t9:15\n" for e in events),
    "envelope": _each('{"type":"stream_event","event":%s,"session_id":"s"}\n'),
    "array": json.dumps,
    "pretty array": lambda events: json.dumps(events, indent=2),
    "array in an object": lambda events: json.dumps({"events": events}, indent=1),
    "sorted keys": lambda events: "\n".join(
        json.dumps(e, indent=2, sort_keys=True) for e in events
    ),
}
