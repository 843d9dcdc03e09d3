"""Inputs of the shapes that break parsers."""

from tests.stream.streams import TEXT, TOOL, fragment, frame, message, text, wire

START = frame(message()[0])
PIECES = (
    *("\n", " ", "-", "{", '{"', '{"\n', '{""}', '"', '\\"', "...\n", "\x1b[", "> ", "🌊"),
    *("data:", "data: {", "data: {}", "data: [DONE]", "event:", "event: ping ", "event: ping\n"),
    *('{"type":"ping"}', '{"type":"ping"} x', "HTTP/1.1 200\n"),
    *(
        "/*",
        "{/*",
        "f(",
        "f(#\n",
        "{<",
        "{a:[\n",
        "0 ",
        "type ",
        "b'\\n'\n",
        '"a""',
        "message_start,",
    ),
)


def repeated(size):
    for piece in PIECES:
        run = piece * (size // len(piece))
        yield from (run, START + run, f'{START}event: ping\ndata: {{"a":"{run}')


def nested_event(depth):
    return wire(message()).replace('"msg_1"', f'"msg_1","x":{"[" * (depth - 2)}{"]" * (depth - 2)}')


def nested_input(depth):
    return wire(message((TOOL, fragment('{"a":' * depth + "1" + "}" * depth)), reason="tool_use"))


def with_input(source):
    return wire(message((TOOL, fragment(source)), reason="tool_use"))


def saying(source):
    """A stream whose text is written as this JSON source."""
    return wire(message((TEXT, text("?")))).replace("?", source)


ODD_INPUTS = (
    '{"__proto__":{"a":1},"constructor":2,"10":1,"2":0}',
    '{"id":12345678901234567890123,"x":-9007199254740993,"y":1.0,"z":1e999,"w":1e21}',
    '{"n":' + "9" * 5000 + "}",
    '{"a":NaN}',
    "null",
    "[]",
    " ",
)
