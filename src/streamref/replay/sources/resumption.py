"""What the API does to a reply when its request enables the beta `resumption`.

A block that the token limit cut leaves the content. The response that resumes the turn starts that
block again, and marks the part that the client already has as `replayed`.
"""

from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json
from streamref.stream.schema import UNKNOWN_BLOCK, UNKNOWN_STOP_REASON, Spec

# The field that holds a cut block's text so far, in `incomplete_content` and in a delta.
_TEXT_FIELDS = ("partial_json", "text", "thinking")


def as_resumable(message: Json, spec: Spec) -> Json:
    """Every stop gets details, which offer no token unless the test gave one."""
    message, reason = dict(message), str(message["stop_reason"])
    if fields := spec["types"]["StopDetails"]["variants"].get(reason):
        no_token = {"resumption": {"type": "unavailable"}} if "resumption" in fields else {}
        message["stop_details"] = {"type": reason} | no_token | as_dict(message["stop_details"])
    cuts = spec["stop_reasons"].get(reason, UNKNOWN_STOP_REASON)["cuts"]
    if cuts and message["content"] and "partial_json" in (last := message["content"][-1]):
        keeps = spec["blocks"].get(last["type"], UNKNOWN_BLOCK)["incomplete_keeps"]
        kept = {name: last[source] for name, source in keeps.items() if source in last}
        message["incomplete_content"] = [{"type": f"incomplete_{last['type']}"} | kept]
        message["content"] = message["content"][:-1]
    return message


def token_of(holder: object) -> str:
    """The token in a request, or in the `stop_details` of a message."""
    return str(as_dict(as_dict(holder).get("resumption")).get("token") or "")


def with_replayed_start(events: list[Json], cut: Json) -> list[Json]:
    """Marks how much of the first block repeats `cut`, an item of `incomplete_content`.

    If the test's block does not start with that text, nothing is marked.
    """
    field = next((name for name in _TEXT_FIELDS if name in cut), "")
    places = [
        at
        for at, event in enumerate(events)
        if event.get("index") == 0 and field in event.get("delta", {})
    ]
    had, whole = str(cut.get(field) or ""), "".join(events[at]["delta"][field] for at in places)
    if not (had and whole.startswith(had)):
        return events
    first = events[places[0]]
    deltas = [first | {"delta": first["delta"] | {field: had}, "replayed": True}]
    if rest := whole.removeprefix(had):
        deltas.append(first | {"delta": first["delta"] | {field: rest}})
    return events[: places[0]] + deltas + events[places[-1] + 1 :]
