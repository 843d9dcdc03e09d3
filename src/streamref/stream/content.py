"""Judges what a message holds, once its events have come: things that are legal but suspect."""

from collections.abc import Iterable

from streamref.stream.assemble import Block, Message, totals
from streamref.stream.fields import DOTS
from streamref.stream.findings import Findings
from streamref.stream.jsontext import starts_with_two_objects
from streamref.stream.schema import UNKNOWN_BLOCK, Spec


def judge_blocks(
    blocks: Iterable[Block], interrupted: Block | None, spec: Spec, findings: Findings
) -> None:
    """`interrupted` is the last block of an answer that stopped short, which may lack anything."""
    call_ids = set()
    for block in blocks:
        entry, value = spec["blocks"].get(block.type, UNKNOWN_BLOCK), block.value()
        line, index = block.line, block.index
        if "partial_json" in value:
            findings.add("tool-input-invalid", line, index=index)
            if starts_with_two_objects(str(value["partial_json"])):
                findings.add("tool-inputs-joined", line, index=index)
        if entry["client_runs"]:
            for name in ("id", "name"):
                if value.get(name) == "":
                    findings.add("tool-field-empty", line, index=index, field=name)
            if isinstance(call_id := value.get("id"), str) and call_id.strip(".…"):
                if call_id in call_ids:
                    findings.add("tool-id-repeated", line, index=index, id=call_id)
                call_ids.add(call_id)
        if block is interrupted:
            continue
        if (needs := entry["needs"]) and value.get(needs) in (None, ""):
            findings.add("signature-missing", line, index=index, block=block.type, field=needs)
        if entry["client_runs"] and not block.deltas and value.get("input") == {}:
            findings.add("tool-without-delta", line, index=index)
        if entry["kind"] == "text" and value.get("text") == "":
            findings.add("text-block-empty", line, index=index)


def looks_shortened(block: Block) -> bool:
    """Whether its input fails to parse, and has a fragment that a person may have ended in dots."""
    dotted = any(piece.rstrip(' "}').endswith(DOTS) for piece in block.pieces("parse"))
    return dotted and "partial_json" in block.value()


def judge_usage(message: Message, end_line: int, findings: Findings) -> None:
    tokens_in, tokens_out = totals(message.fields.get("usage"))
    if any(block.deltas for block in message.blocks) and not (tokens_in and tokens_out):
        findings.add("usage-zero", end_line, tokens_in=tokens_in, tokens_out=tokens_out)
    elif tokens_in and not totals(message.first_usage)[0]:
        findings.add("input-tokens-late", message.line, count=tokens_in)
