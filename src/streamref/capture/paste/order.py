"""Undoes what a log does to the order of events: reversing, doubling and interleaving them."""

from streamref.stream.assemble import as_dict, type_of
from streamref.stream.events import ENDINGS, Event, Gap, Item, Notice


def in_order(items: list[Item], is_log: bool) -> list[Item]:
    # The SDK yields no pings, so a log that shows each event twice may show them once.
    events = [item for item in items if isinstance(item, Event) and item.name != "ping"]
    names = [type_of(event.data) or event.name for event in events]
    if len(names) < 3:
        return items
    if names[0] != "message_start" and (
        names[:2] == ["message_stop", "message_delta"]
        or names[-2:] == ["content_block_start", "message_start"]
    ):
        for event, name in zip(events, names, strict=True):
            event.name = name  # The name that stood above it was its neighbour's.
        return [Notice(events[0].line, "order-unknown"), *reversed(items)]
    # A program may print each event as it came, and again as the SDK's object.
    printed = [event for event in events if not event.raw]
    if _are_alike([event for event in events if event.raw], printed):
        return _without(items, printed, "text-skipped")
    if len(set(names)) > 1 and _are_alike(events[::2], events[1::2]):
        return _without(items, events[1::2], "order-unknown")
    return _without_overlaps(items, is_log) if names.count("message_start") > 1 else items


def _are_alike(these: list[Event], those: list[Event]) -> bool:
    return len(these) == len(those) and all(map(_is_copy, these, those))


def _is_copy(event: Event, other: Event) -> bool:
    def gist(data: dict[str, object]) -> list[object]:
        delta = as_dict(data.get("delta"))
        texts = sorted(value for value in delta.values() if isinstance(value, str))
        return [data.get("index"), as_dict(data.get("message")).get("id"), texts]

    return event.name == other.name and gist(event.data) == gist(other.data)


def _without(items: list[Item], copies: list[Event], rule: str) -> list[Item]:
    left_out = set(map(id, copies))
    return [Notice(copies[0].line, rule), *(item for item in items if id(item) not in left_out)]


def _without_overlaps(items: list[Item], is_log: bool) -> list[Item]:
    """Leaves out what comes while two messages are open: events do not say whose they are.

    Outside a log, that takes an ending for each message: a sender that starts twice ends once.
    """
    kept: list[Item] = []
    overlap: list[Item] = []
    open_ids: list[object] = []
    for item in items:
        name = item.name if isinstance(item, Event) else None
        if isinstance(item, Event) and name == "message_start":
            message_id = as_dict(item.data.get("message")).get("id")
            open_ids += [] if message_id in open_ids[-2:] else [message_id]
        elif isinstance(item, Gap) and item.cause != "other" and not overlap:
            open_ids.clear()
        (overlap if overlap or len(open_ids) > 1 else kept).append(item)
        if name in ENDINGS and open_ids:
            open_ids.pop()
        if overlap and not open_ids:
            kept += _left_out(overlap)
            overlap = []
    return kept + (_left_out(overlap) if overlap and is_log else overlap)


def _left_out(overlap: list[Item]) -> list[Item]:
    return [Notice(overlap[0].line, "requests-interleaved"), Gap(overlap[0].line, "damaged")]
