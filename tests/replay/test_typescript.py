"""Each fault, as the TypeScript SDK meets it."""

import json
import shutil

import pytest

from streamref.replay.faults import FAULT_KINDS
from tests.conftest import require
from tests.support import REQUEST, ROOT, run

SCRIPT = """
import Anthropic from "@anthropic-ai/sdk";

const [baseURL, request, ...faults] = process.argv.slice(1);
const client = new Anthropic({ baseURL, apiKey: "dummy", maxRetries: 0 });

async function outcome(fault, stream) {
  const signal = AbortSignal.timeout(fault.startsWith("stall") ? 3000 : 60_000);
  const body = { ...JSON.parse(request), stream, system: fault };
  try {
    const response = await client.messages.create(body, { signal });
    let last = response.type;
    if (stream) for await (const event of response) last = event.type;
    return signal.aborted ? "silent" : last;
  } catch (error) {
    const kind = error.status ?? error.type ?? error.constructor.name;
    return signal.aborted ? "silent" : `throws ${kind}`;
  }
}

const both = (fault) => Promise.all([outcome(fault, true), outcome(fault, false)]);
console.log(JSON.stringify(await Promise.all(faults.map(both))));
"""
# With streaming, and without.
OUTCOMES = {
    "error": ["throws overloaded_error", "throws 529"],
    "cut": ["content_block_delta", "throws APIConnectionError"],
    "drop": ["throws APIConnectionError", "throws APIConnectionError"],
    "stall": ["silent", "silent"],
    "stall-pings": ["silent", "silent"],
    "bytes": ["message_stop", "message"],
}


@pytest.mark.exhaustive
def test_each_fault_shows_as_itself(anthropic_replay):
    folder = ROOT / "compatibility" / "typescript-sdk"
    require((folder / "node_modules").is_dir(), "the TypeScript SDK: run `make tools`")
    node = require(shutil.which("node"), "Node")
    for fault in FAULT_KINDS * 2:
        anthropic_replay.reply(
            "High tide is at 14:05.", fault=fault, when=lambda r, f=fault: r["system"] == f
        )
    arguments = (anthropic_replay.url, json.dumps(REQUEST), *FAULT_KINDS)
    result = run(node, "--input-type=module", "-e", SCRIPT, *arguments, cwd=folder)
    assert result.returncode == 0, result.stderr
    assert dict(zip(FAULT_KINDS, json.loads(result.stdout), strict=True)) == OUTCOMES
    left = [call.body["system"] for call in anthropic_replay.calls if call.client_left]
    assert sorted(left) == ["stall", "stall", "stall-pings", "stall-pings"]
