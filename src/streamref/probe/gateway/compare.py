"""Judges one case, by what the upstream sent and what the client got.

Only what harms a client fails. Ids, the model's name and the way in which text is cut into
deltas and blocks are never compared.

Each check yields what it finds, the most telling first, and only the first counts. If it yields
nothing, the case has passed.
"""

from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from streamref.probe.gateway.history import lost_from
from streamref.probe.gateway.seen import Seen, essence, in_words
from streamref.probe.model import ANSWER
from streamref.probe.result import GRADES, Result, quoted
from streamref.replay.queued import json_object
from streamref.replay.send_back.history import blocks_of
from streamref.stream.assemble import as_dict
from streamref.stream.jsontext import Json

_LISTED_FINDINGS = 3


class Verdict(NamedTuple):
    outcome: str
    # For a pass, the whole sentence. For a failure, the words after "Came:", "Sent:" and "Fix:",
    # where they are not just what came, and the case's own answer and fix.
    text: str = ""
    sent: str = ""
    fix: str = ""


def compare(seen: Seen) -> Result:
    case = seen.case
    found = _CHECKS[case.check](seen) if seen.upstream.requests else iter([_refused(seen)])
    outcome, text, sent, fix = next(found, Verdict("arrived", case.passed))
    if GRADES[outcome] == "fail":
        sent = sent or _what_was_sent(seen)
        text = f"Sent: {sent}\nCame: {text or seen.what_came}\nFix: {fix or case.fix}"
    return Result(case.name, outcome, text, seen.evidence)


def _refused(seen: Seen) -> Verdict:
    case = seen.case
    added = case.headers | case.body | {f"?{name}": value for name, value in case.query.items()}
    added |= {"thinking": thinking} if (thinking := seen.client.request.get("thinking")) else {}
    asked = case.asks or (quoted(added) if added else "nothing more")
    sent = f"a request with {asked}, which never reached the upstream."
    fix = "" if case.check == "accepted" else "Accept such a request and pass it on."
    return Verdict("refused", sent=sent, fix=fix)


def spoilt(seen: Seen) -> Iterator[Verdict]:
    yield from _changed(seen)
    yield from _faults(seen, seen.warnings - seen.plain_warnings)


def _changed(seen: Seen) -> Iterator[Verdict]:
    yield from _broken(seen)
    ideal = seen.ideal["messages"][0]
    # Half a tool call may be kept, mended or left out: the stop reason says not to run it.
    has_cut_call = "partial_json" in ideal["content"][-1]
    excused = has_cut_call, seen.upstream.is_openai
    if essence(seen.message, *excused) != essence(ideal, *excused):
        yield Verdict("changed")
    if lost := list(_lost(list(map(_server_part, ideal["content"])), seen.content, "content")):
        yield Verdict("changed", f"{' and '.join(lost)} missing or changed.")
    ids = [None, *(block.get("id") for block in seen.content)]
    if any(block.get("tool_use_id") not in ids for block in seen.content):
        yield Verdict("changed", "a result whose tool_use_id is no longer its call's id.")


def _server_part(block: Json) -> Json:
    """What a server tool put in a block. The API needs it back unchanged."""
    names = () if block["type"] == "tool_use" else ("input", "content", "citations")
    part = {name: block[name] for name in names if block.get(name)}
    return part and part | {"type": block["type"]}


def _history(seen: Seen) -> Iterator[Verdict]:
    came = blocks_of(seen.upstream.requests[0].body.get("messages"))
    if lost := "; ".join(lost_from(seen.client.request["messages"], came, seen.upstream.is_openai)):
        sent = f"a request with {seen.case.asks}."
        yield Verdict("not-forwarded", f"at the upstream, {lost}.", sent)


def _wire(seen: Seen) -> Iterator[Verdict]:
    yield from _broken(seen)
    yield from _faults(seen, seen.warnings)


def _usage(seen: Seen) -> Iterator[Verdict]:
    sent = seen.upstream.api.usage
    came = {name: as_dict(seen.message.get("usage")).get(name) for name in sent}
    if came == sent:
        return
    if seen.upstream.is_openai and '"usage"' not in seen.upstream.sent:
        fix = 'Ask with "stream_options": {"include_usage": true}, and pass the counts on.'
        yield Verdict("changed", quoted(came), "no counts, as the gateway asked for none.", fix)
    yield from _broken(seen)
    yield Verdict("changed", quoted(came), quoted(sent))


def _held_back(seen: Seen) -> Iterator[Verdict]:
    """Why something that the upstream waited for did not reach the client."""
    if seen.upstream.got_through:
        return
    if not seen.upstream.requests[0].body.get("stream"):
        sent = "the whole answer at once, as the gateway did not ask for a stream."
        fix = 'Ask the upstream with "stream": true, and send each event as it comes.'
        yield Verdict("held-back", "nothing until the answer was whole.", sent, fix)
    piece = f"the text {quoted(text)}" if (text := seen.upstream.held_back) else "some text"
    sent = seen.case.waits["sent"].format(piece=piece)
    if not text:
        yield Verdict("broken-off", sent=sent)
    yield from _broken(seen)
    yield Verdict("held-back", seen.case.waits["came"], sent)


def _client_leaves(seen: Seen) -> Iterator[Verdict]:
    if seen.client.ending:
        fix = "Keep the response open for as long as the upstream writes."
        yield Verdict("broken-off", sent="an answer with no end.", fix=fix)
    if seen.has_closed:
        yield Verdict("upstream-closed", "The gateway closed its request.")
    sent = "an answer with no end. The client hung up after its start."
    yield Verdict("upstream-left-open", "the gateway kept its request open.", sent)


def _headers(seen: Seen) -> Iterator[Verdict]:
    for name in seen.case.headers:
        value = seen.client.sent_headers[name]
        came = seen.upstream.requests[0].headers.get(name, "")
        if not set(map(str.strip, value.split(","))) <= {item.strip() for item in came.split(",")}:
            got = f"{name}: {quoted(came)}" if came else "no such header."
            yield Verdict("not-forwarded", f"at the upstream, {got}", f"{name}: {quoted(value)}")


def _answer_headers(seen: Seen) -> Iterator[Verdict]:
    if wrong := _wrong_in_head(seen):
        yield Verdict("not-forwarded", wrong, f"an answer with {quoted(seen.case.answer_headers)}")


def _body(seen: Seen) -> Iterator[Verdict]:
    if lost := list(_lost(seen.case.body, seen.upstream.requests[0].body, "")):
        came = f"at the upstream, {' and '.join(lost)} missing or changed."
        yield Verdict("not-forwarded", came, f"a request with {quoted(seen.case.body)}")


def _lost(sent: object, came: object, path: str) -> Iterator[str]:
    """The paths, such as `tools[0].name`, at which `came` lacks what was sent."""
    if isinstance(sent, dict) and isinstance(came, dict):
        for name, value in sent.items():
            yield from _lost(value, came.get(name), f"{path}.{name}".removeprefix("."))
    elif isinstance(sent, list) and isinstance(came, list) and came:
        for at, value in enumerate(sent):
            # A gateway may add items of its own, so the one that fits best is taken.
            yield from min((list(_lost(value, item, f"{path}[{at}]")) for item in came), key=len)
    elif sent != came:
        yield path


def _failure(seen: Seen) -> Iterator[Verdict]:
    client = seen.client
    if client.status == 200 and len(seen.upstream.requests) > 1:
        yield from _retried(seen)
    if client.status == 200 and client.looks_finished():
        yield Verdict("finished")
    if not client.ending and not client.error_event:
        yield Verdict("hung", fix="End the response when the upstream has failed.")
    if seen.case.status:
        yield _http_error(seen)
    if client.error_event:
        yield Verdict("error-sent", "The client got an error event.")
    if client.status and client.status >= 400:
        yield Verdict("error-sent", f"The client got status {client.status}.")
    if client.ending != "end":
        yield Verdict("dropped", "The client's connection dropped, so it gets an error.")
    if seen.case.fault == "error":
        unseen = [f["text"] for f in seen.report["findings"] if f["rule"] == "error-not-an-event"]
        yield Verdict("error-lost", " ".join([seen.what_came, *(unseen or ["No error."])]))
    text = "The stream ended with no stop reason. An error event would tell more clients."
    yield Verdict("left-unfinished", text)


def _retried(seen: Seen) -> Iterator[Verdict]:
    """A retry is fine, unless the client sees both attempts."""
    first, *_, last = (request.body.get("messages") for request in seen.upstream.requests)
    if first != last and seen.client.looks_finished():
        yield Verdict("not-reached", "The gateway asked the model to go on, which is not judged.")
    if seen.upstream.has_recovered and not any(_changed(seen)) and not any(_faults(seen, set())):
        yield Verdict("asked-again", "The gateway asked again, and the answer arrived whole.")
    if not ANSWER.startswith(seen.client.text):
        came = f"the text {quoted(seen.client.text)}, from more than one attempt."
        yield Verdict("changed", came, fix="Ask again only while the client has got no content.")


def _http_error(seen: Seen) -> Verdict:
    if seen.client.status is None:
        return Verdict("error-changed")
    if seen.client.status == 200:
        came = f"status 200, {seen.what_came}" if seen.message else seen.what_came
        return Verdict("error-changed" if seen.client.error_event else "error-lost", came)
    if wrong := _wrong_in_head(seen):
        return Verdict("error-changed", wrong)
    return Verdict("error-sent", "The error arrived as sent.")


def _wrong_in_head(seen: Seen) -> str:
    """How the status, the error's type and the headers differ from those that the case names."""
    case, client = seen.case, seen.client
    kind = as_dict(as_dict(json_object(client.body)).get("error")).get("type")
    parts = [
        ("status", client.status, case.status),
        ("error.type", kind, case.error_type),
        *((name, client.headers.get(name), sent) for name, sent in case.answer_headers.items()),
    ]
    wrong = [
        f"no {name}" if came is None else f"{name} {quoted(came)} in place of {quoted(sent)}"
        for name, came, sent in parts
        if sent and came != sent
    ]
    return f"{', '.join(wrong)}." if wrong else ""


def _broken(seen: Seen) -> Iterator[Verdict]:
    """What keeps a whole answer from reaching the client as a complete stream."""
    if not seen.client.ending:
        yield Verdict("hung", fix="End the response when the upstream's ends.")
    if seen.client.status != 200 or seen.client.ending != "end" or seen.client.error_event:
        yield Verdict("broken-off")
    if seen.report["verdict"] != "complete":
        yield from _faults(seen, seen.warnings)
        yield Verdict("broken-off")


def _faults(seen: Seen, warnings: Set[str]) -> Iterator[Verdict]:
    """The checker's errors, and those of its warnings that are named."""
    found: dict[str, str] = {}
    for finding in seen.report["findings"]:
        if finding["severity"] == "error" or finding["rule"] in warnings:
            found.setdefault(finding["rule"], finding["text"])
    if lines := [f"Found {rule}: {text}" for rule, text in found.items()]:
        yield Verdict("malformed", "\n".join([seen.what_came, *lines[:_LISTED_FINDINGS]]))


def _what_was_sent(seen: Seen) -> str:
    case = seen.case
    if case.status:
        late = f" after {seen.upstream.patience:.2g} s of silence" if case.style == "late" else ""
        headers = "".join(f", with {name}: {value}" for name, value in case.answer_headers.items())
        return f"status {case.status}{late}{headers}."
    if case.sends and not seen.upstream.requests[0].body.get("stream"):
        return "a failure in place of the answer, as the gateway did not ask for a stream."
    return case.sends or f"{in_words(seen.ideal['messages'][0])}."


_CHECKS: dict[str, Callable[[Seen], Iterator[Verdict]]] = {
    "content": spoilt,
    "history": _history,
    "wire": _wire,
    "usage": _usage,
    "buffering": _held_back,
    "pings": _held_back,
    "client-leaves": _client_leaves,
    "accepted": lambda seen: iter(()),
    "headers": _headers,
    "answer-headers": _answer_headers,
    "body": _body,
    "failure": _failure,
}
