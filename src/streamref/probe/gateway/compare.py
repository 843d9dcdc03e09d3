"""Judges one case, by what the upstream sent and what the client got.

Only what harms a client fails. Ids, the model's name and the way in which text is cut into
deltas and blocks are never compared.
"""

from collections.abc import Callable, Iterator, Set
from typing import NamedTuple

from streamref.probe.gateway.cases import Check
from streamref.probe.gateway.history import from_openai, lost_from
from streamref.probe.gateway.seen import Seen, essence, in_words, looks_finished, warnings_in
from streamref.probe.model import ANSWER
from streamref.probe.result import GRADES, Result, quoted
from streamref.replay.queued import json_object
from streamref.replay.send_back.history import blocks_of
from streamref.stream.assemble import as_dict
from streamref.stream.findings import Finding
from streamref.stream.jsontext import Json

_LISTED_FINDINGS = 3
_FAULTS_IN_WORDS = {
    "cut": "half of the answer, and then the response ended with no stop reason",
    "drop": "half of the answer, and then the connection dropped",
    "error": "half of the answer, and then an error",
}


class Verdict(NamedTuple):
    outcome: str
    # For a pass, the whole sentence. For a failure, the words after "Came:".
    text: str
    # The words after "Sent:" and "Fix:", where they are not the case's own answer and fix.
    sent: str | None = None
    fix: str | None = None


def compare(seen: Seen, plain_warnings: Set[str]) -> Result:
    """`plain_warnings` are the checker's on the plain answer. They fail only the case `wire`."""
    case = seen.case
    if not seen.upstream.requests:
        sent = f"a request with {_what_was_asked(seen)}, which never reached the upstream."
        fix = case.fix if case.check == "accepted" else "Accept such a request and pass it on."
        verdict = Verdict("refused", seen.what_came, sent, fix)
    else:
        verdict = _CHECKS[case.check](seen)
        if case.check in ("content", "wire") and GRADES[verdict.outcome] == "pass":
            excused = plain_warnings if case.check == "content" else set()
            verdict = _faults(seen, warnings_in(seen) - excused) or verdict
    text = verdict.text
    if GRADES[verdict.outcome] == "fail":
        sent = verdict.sent or _what_was_sent(seen)
        text = f"Sent: {sent}\nCame: {text}\nFix: {verdict.fix or case.fix}"
    return Result(case.name, verdict.outcome, text, seen.evidence)


def _content(seen: Seen) -> Verdict:
    if broken := _broken(seen):
        return broken
    ideal = seen.ideal["messages"][0]
    # Half a tool call may be kept, mended or left out: the stop reason says not to run it.
    has_cut_call = "partial_json" in ideal["content"][-1]
    excused = has_cut_call, seen.is_translated
    if essence(seen.message, *excused) != essence(ideal, *excused):
        return Verdict("changed", seen.what_came)
    if lost := list(_lost(list(map(_server_part, ideal["content"])), seen.content, "content")):
        return Verdict("changed", f"{' and '.join(lost)} missing or changed.")
    ids = [None, *(block.get("id") for block in seen.content)]
    if any(block.get("tool_use_id") not in ids for block in seen.content):
        return Verdict("changed", "a result whose tool_use_id is no longer its call's id.")
    return Verdict("arrived", "It arrived as sent.")


def _server_part(block: Json) -> Json:
    """What a server tool put in a block. The API needs it back unchanged."""
    names = () if block["type"] == "tool_use" else ("input", "content", "citations")
    part = {name: block[name] for name in names if block.get(name)}
    return part and part | {"type": block["type"]}


def _history(seen: Seen) -> Verdict:
    came = blocks_of(seen.upstream.requests[0].body.get("messages"))
    came = from_openai(came) if seen.is_translated else came
    if lost := list(lost_from(seen.client.request["messages"], came, seen.is_translated)):
        sent = f"a request with {_what_was_asked(seen)}."
        return Verdict("not-forwarded", f"at the upstream, {'; '.join(lost)}.", sent)
    return Verdict("arrived", "The history reached the upstream.")


def _wire(seen: Seen) -> Verdict:
    return _broken(seen) or Verdict("arrived", "The checker found no fault.")


def _usage(seen: Seen) -> Verdict:
    sent = seen.upstream.dialect.usage
    came = {name: as_dict(seen.message.get("usage")).get(name) for name in sent}
    if came == sent:
        return Verdict("arrived", "The counts arrived as sent.")
    if seen.is_translated and '"usage"' not in seen.upstream.sent:
        fix = 'Ask with "stream_options": {"include_usage": true}, and pass the counts on.'
        return Verdict("changed", quoted(came), "no counts, as the gateway asked for none.", fix)
    return _broken(seen) or Verdict("changed", quoted(came), quoted(sent))


def _buffering(seen: Seen) -> Verdict:
    if seen.upstream.got_through:
        return Verdict("arrived", "Each piece arrived before the next.")
    piece = (
        f"the text {quoted(seen.upstream.held_back)}" if seen.upstream.held_back else "some text"
    )
    sent = f"{piece}, and then nothing while the upstream waited."
    return _held_back(seen, sent, "that text only after more was sent.")


def _pings(seen: Seen) -> Verdict:
    if seen.upstream.got_through:
        return Verdict("arrived", "A ping arrived during the pause.")
    sent = "a piece of text, and then only pings while the upstream waited."
    return _held_back(seen, sent, "no ping during that pause.")


def _held_back(seen: Seen, sent: str, came: str) -> Verdict:
    """Why something that the upstream waited for did not reach the client."""
    if not seen.upstream.requests[0].body.get("stream"):
        sent = "the whole answer at once, as the gateway did not ask for a stream."
        fix = 'Ask the upstream with "stream": true, and send each event as it comes.'
        return Verdict("held-back", "nothing until the answer was whole.", sent, fix)
    if not seen.upstream.held_back:
        return Verdict("broken-off", seen.what_came, sent)
    return _broken(seen) or Verdict("held-back", came, sent)


def _client_leaves(seen: Seen) -> Verdict:
    if seen.client.ending:
        fix = "Keep the response open for as long as the upstream writes."
        return Verdict("broken-off", seen.what_came, "an answer with no end.", fix)
    if seen.has_closed:
        return Verdict("upstream-closed", "The gateway closed its request.")
    sent = "an answer with no end. The client hung up after its start."
    return Verdict("upstream-left-open", "the gateway kept its request open.", sent)


def _headers(seen: Seen) -> Verdict:
    for name in seen.case.headers:
        value, came = (
            seen.client.sent_headers[name],
            seen.upstream.requests[0].headers.get(name, ""),
        )
        if not set(map(str.strip, value.split(","))) <= {item.strip() for item in came.split(",")}:
            got = f"{name}: {quoted(came)}" if came else "no such header."
            return Verdict("not-forwarded", f"at the upstream, {got}", f"{name}: {quoted(value)}")
    return Verdict("arrived", "The header reached the upstream.")


def _answer_headers(seen: Seen) -> Verdict:
    if wrong := _wrong_in_head(seen):
        return Verdict("not-forwarded", wrong, f"an answer with {quoted(seen.case.answer_headers)}")
    return Verdict("arrived", "The header reached the client.")


def _body(seen: Seen) -> Verdict:
    if lost := list(_lost(seen.case.body, seen.upstream.requests[0].body, "")):
        came = f"at the upstream, {' and '.join(lost)} missing or changed."
        return Verdict("not-forwarded", came, f"a request with {quoted(seen.case.body)}")
    return Verdict("arrived", "The fields reached the upstream.")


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


def _failure(seen: Seen) -> Verdict:
    client, upstream = seen.client, seen.upstream
    if client.status == 200 and len(upstream.requests) > 1 and (retried := _retried(seen)):
        return retried
    if client.status == 200 and looks_finished(client):
        return Verdict("finished", seen.what_came)
    if not client.ending and not seen.has_error:
        return Verdict("hung", seen.what_came, fix="End the response when the upstream has failed.")
    if seen.case.status:
        return _http_error(seen)
    if seen.has_error:
        return Verdict("error-sent", "The client got an error event.")
    if client.status and client.status >= 400:
        return Verdict("error-sent", f"The client got status {client.status}.")
    if client.ending != "end":
        return Verdict("dropped", "The client's connection dropped, so it gets an error.")
    if seen.case.fault and seen.case.fault.kind == "error":
        unseen = [f["text"] for f in seen.report["findings"] if f["rule"] == "error-not-an-event"]
        return Verdict("error-lost", " ".join([seen.what_came, *(unseen or ["No error."])]))
    return Verdict(
        "left-unfinished",
        "The stream ended with no stop reason. An error event would tell more clients.",
    )


def _retried(seen: Seen) -> Verdict | None:
    """A retry is fine, unless the client sees both attempts."""
    upstream = seen.upstream
    first, last = upstream.requests[0].body, upstream.requests[-1].body
    if first.get("messages") != last.get("messages") and looks_finished(seen.client):
        return Verdict("not-reached", "The gateway asked the model to go on, which is not judged.")
    is_whole = GRADES[_content(seen).outcome] == "pass" and not _faults(seen, set())
    if upstream.has_recovered and is_whole:
        return Verdict("asked-again", "The gateway asked again, and the answer arrived whole.")
    if ANSWER.startswith(upstream.arrived_text):
        return None
    came = f"the text {quoted(upstream.arrived_text)}, from more than one attempt."
    return Verdict("changed", came, fix="Ask again only while the client has got no content.")


def _http_error(seen: Seen) -> Verdict:
    client = seen.client
    if client.status is None:
        return Verdict("error-changed", seen.what_came)
    if client.status == 200:
        outcome = "error-changed" if seen.has_error else "error-lost"
        return Verdict(
            outcome, seen.what_came if not seen.message else f"status 200, {seen.what_came}"
        )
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


def _broken(seen: Seen) -> Verdict | None:
    """What keeps a whole answer from reaching the client as a complete stream, if anything does."""
    if not seen.client.ending:
        return Verdict("hung", seen.what_came, fix="End the response when the upstream's ends.")
    if seen.client.status != 200 or seen.client.ending != "end" or seen.has_error:
        return Verdict("broken-off", seen.what_came)
    if seen.report["verdict"] == "complete":
        return None
    return _faults(seen, warnings_in(seen)) or Verdict("broken-off", seen.what_came)


def _faults(seen: Seen, warnings: Set[str]) -> Verdict | None:
    """The checker's errors, and those of its warnings that are named."""
    found: dict[str, Finding] = {}
    for finding in seen.report["findings"]:
        if finding["severity"] == "error" or finding["rule"] in warnings:
            found.setdefault(finding["rule"], finding)
    if not found:
        return None
    lines = [f"Found {rule}: {finding['text']}" for rule, finding in found.items()]
    return Verdict("malformed", "\n".join([seen.what_came, *lines[:_LISTED_FINDINGS]]))


def _what_was_asked(seen: Seen) -> str:
    case = seen.case
    if case.check == "history":
        return "an earlier answer, the results of its two calls, and more text"
    if case.moves_key:
        return "the key in Authorization: Bearer"
    added = case.headers | case.body | {f"?{name}": value for name, value in case.query.items()}
    added |= {"thinking": thinking} if (thinking := seen.client.request.get("thinking")) else {}
    return quoted(added) if added else "nothing more"


def _what_was_sent(seen: Seen) -> str:
    case = seen.case
    if case.status:
        late = f" after {seen.upstream.patience:.2g} s of silence" if case.style == "late" else ""
        headers = "".join(f", with {name}: {value}" for name, value in case.answer_headers.items())
        return f"status {case.status}{late}{headers}."
    if case.fault and case.fault.breaks:
        if not seen.upstream.requests[0].body.get("stream"):
            return "a failure in place of the answer, as the gateway did not ask for a stream."
        return f"{_FAULTS_IN_WORDS[case.fault.kind]}."
    return f"{in_words(seen.ideal['messages'][0])}."


_CHECKS: dict[Check, Callable[[Seen], Verdict]] = {
    "content": _content,
    "history": _history,
    "wire": _wire,
    "usage": _usage,
    "buffering": _buffering,
    "pings": _pings,
    "client-leaves": _client_leaves,
    "accepted": lambda seen: Verdict("arrived", "The request reached the upstream."),
    "headers": _headers,
    "answer-headers": _answer_headers,
    "body": _body,
    "failure": _failure,
}
