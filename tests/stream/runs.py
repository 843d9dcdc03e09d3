"""Runs of deltas, each with one thing in it that the shortcut in `repeats` must not swallow."""

from tests.stream.streams import TEXT, THINKING, TOOL, compact, fragment, message, text, wire

BLOCKS = {
    "text": (TEXT, *map(text, ["High ", "tide ", "is ", "at ", "six."])),
    "thinking": (
        THINKING,
        *({"type": "thinking_delta", "thinking": piece} for piece in "abcde"),
        {"type": "signature_delta", "signature": "c2ln"},
    ),
    "tool": (TOOL, *map(fragment, ['{"port"', ":", '"Na', 'tal"', "}"])),
}
# The third delta of the second block, whose index is 1.
THIRD = 8


def _in_place_of(event):
    delta, data = event["delta"], compact(event)
    _, key = delta
    changes = {
        "nothing": {},
        "index true": {"index": True},
        "index as text": {"index": "1"},
        "index of a closed block": {"index": 0},
        "index of no block": {"index": 2},
        "extra field": {"extra": 1},
        "extra field in the delta": {"delta": delta | {"extra": 1}},
        "delta as a list": {"delta": [delta]},
        "unknown delta": {"delta": delta | {"type": "other_delta"}},
        "another block's delta": {"delta": fragment("1") if key == "text" else text("x")},
        "no piece": {"delta": {"type": delta["type"]}},
        "empty piece": {"delta": delta | {key: ""}},
        "null piece": {"delta": delta | {key: None}},
        "number as piece": {"delta": delta | {key: 7}},
        "replacement character": {"delta": delta | {key: "\ufffd"}},
    }
    return {name: [event | change] for name, change in changes.items()} | {
        "no name": [f"data: {data}\n\n"],
        "wrong name": [f"event: ping\ndata: {data}\n\n"],
        "broken JSON": [f"event: content_block_delta\ndata: {data}}}\n\n"],
        "hole": [f"event: content_block_delta\ndata: {data[:-1]}, ...}}\n\n"],
        "dots before": ["...\n\n", event],
        "ping before": [{"type": "ping"}, event],
        "stop before": [{"type": "content_block_stop", "index": 1}, event],
        "error before": [{"type": "error", "error": {"type": "api_error", "message": "x"}}, event],
        "start before": [message()[0], event],
        "end before": [*message()[1:], event],
    }


def runs():
    """Each stream by its name."""
    found = {}
    for kind, block in BLOCKS.items():
        reason = "tool_use" if kind == "tool" else "end_turn"
        events = message((TEXT, text("One ")), block, (TEXT, text("Two")), reason=reason)
        events.insert(2, events[2])
        for name, middle in _in_place_of(events[THIRD]).items():
            found[f"{kind}: {name}"] = wire([*events[:THIRD], *middle, *events[THIRD + 1 :]])
    return found
