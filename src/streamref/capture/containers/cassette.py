"""Reads a YAML cassette, as vcrpy, Ruby's VCR and go-vcr write them."""

import base64
import re
from typing import Any

import yaml

from streamref.capture.containers.exchange import MAX_BYTES, MAX_MEGABYTES, Exchange, entries_of
from streamref.capture.lines import Lines
from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import MAX_DEPTH, UnreadableError

_BODY_KEYS = ("string", "base64_string", "body", "content")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Mapping(dict[Any, Any]):
    """A mapping that knows where it starts, and on which lines each of its scalars stands."""

    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.spans: dict[Any, tuple[int, int]] = {}


class _Expansion:
    """Measures the file as if each alias were written out in full.

    Nine aliases of nine aliases, nine times over, take 600 bytes and stand for gigabytes.
    """

    def __init__(self, size: int) -> None:
        self._room = MAX_BYTES - size
        # The characters that aliases have added so far.
        self._added = 0
        # The anchor and the start of each open node, and the size of each anchored one.
        self._open: list[tuple[str | None, int]] = []
        self._sizes: dict[str | None, int] = {}

    def count(self, event: yaml.Event) -> None:
        assert event.start_mark and event.end_mark
        if isinstance(event, yaml.AliasEvent):
            self._added += self._sizes.get(event.anchor, 0)
            if self._added > self._room:
                raise UnreadableError("too-large", event.start_mark.line + 1, limit=MAX_MEGABYTES)
        elif isinstance(event, yaml.NodeEvent):
            self._open.append((event.anchor, event.start_mark.index + self._added))
            # An alias inside the node that it names would expand without end.
            self._sizes[event.anchor] = MAX_BYTES
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent):
            anchor, start = self._open.pop()
            self._sizes[anchor] = event.end_mark.index + self._added - start


def yaml_exchanges(lines: Lines) -> list[Exchange]:
    try:
        document = _load("\n".join(lines.texts))
    except (yaml.YAMLError, ValueError, TypeError) as error:
        # The parser's own message quotes the file, which may hold a key.
        mark = getattr(error, "problem_mark", None)
        raise UnreadableError(
            "archive-damaged", min(mark.line + 1, len(lines.texts)) if mark else 1
        ) from error
    exchanges = []
    for number, entry in enumerate(entries_of(document), 1):
        if isinstance(response := entry.get("response"), _Mapping):
            holder = body if isinstance(body := response.get("body"), _Mapping) else response
            spans = (holder.spans[key] for key in _BODY_KEYS if key in holder.spans)
            first, last = next(spans, (response.line, response.line))
            request, source = as_dict(entry.get("request")), lines.texts[first - 1 : last]
            exchanges.append(Exchange(number, request, response, response.line, first, source))
    return exchanges


def _load(text: str) -> Any:
    """Builds plain data from the parser's events: no tag runs code, and no depth is fatal."""
    root: list[Any] = []
    # Each open collection, with the key that waits for its value.
    stack: list[tuple[Any, list[Any]]] = [(root, [])]
    anchors: dict[str | None, Any] = {}
    expansion = _Expansion(len(text))
    for event in yaml.parse(text, _Loader):
        expansion.count(event)
        if isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        assert event.start_mark and event.end_mark
        span = event.start_mark.line + 1, event.end_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            value = anchors.get(event.anchor)
        elif isinstance(event, yaml.ScalarEvent):
            value = anchors[event.anchor] = _scalar(event)
        else:
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            value = anchors[event.anchor] = _Mapping(span[0]) if is_mapping else []
        holder, key = stack[-1]
        if isinstance(holder, list):
            holder.append(value)
        elif key:
            holder.spans[key[0]] = span
            holder[key.pop()] = value
        else:
            key.append(value)
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append((value, []))
        if len(stack) > MAX_DEPTH:
            raise UnreadableError("too-deep", span[0], limit=MAX_DEPTH)
    return root[0] if root else None


def _scalar(event: yaml.ScalarEvent) -> Any:
    text: str = event.value
    if (event.tag or "").endswith("binary"):
        return base64.b64decode(text)
    if event.style:
        return text
    is_number = re.fullmatch(r"[0-9]{1,9}", text)
    return int(text) if is_number else {"true": True, "null": None}.get(text, text)
