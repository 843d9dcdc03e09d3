"""Runs every case against both checkers: Python's, and its twin in the browser.

A test calls `check` from here. When the test ends, the `twins_agree` fixture gives the same inputs
to Chromium, and fails unless the reports are the same.
"""

import base64
import json

import streamref

# Larger inputs take long to cross into the browser. test_parity.py builds some there.
MAX_CROSSING = 1_000_000
NEEDS_THE_COMMAND = (["cassette-needs-command"], ["bedrock-binary"])
pending = []

# Text crosses as JSON both ways, which keeps lone surrogates and large integers.
LOAD = """async (spec) => {
  Object.assign(window, await import("./judge.js"), await import("../stream/tokens.js"));
  window.spec = JSON.parse(spec);
}"""
JUDGE = """async (cases) => {
  const reports = [];
  for (const { text, base64, wire } of JSON.parse(cases)) {
    const capture = text ?? Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    reports.push((await judge(capture, spec, wire)).report);
  }
  return JSON.stringify(reports);
}"""


def check(capture, wire=False):
    report = streamref.check(capture, wire)
    # A browser reads UTF-16 only after its byte order mark, and no UTF-32.
    encoding = "utf-8" if isinstance(capture, str) else json.detect_encoding(capture)
    if len(capture) <= MAX_CROSSING and encoding in ("utf-8", "utf-8-sig", "utf-16"):
        pending.append((capture, wire, json.dumps(report)))
    return report


def rules(report):
    return [finding["rule"] for finding in report["findings"]]


def judged(report):
    """What a report says of the stream, and not of how it was read."""
    return report["verdict"], report["messages"], report["findings"]


def assert_same_in(page, cases):
    sent = [
        {"wire": wire}
        | ({"text": c} if isinstance(c, str) else {"base64": base64.b64encode(c).decode()})
        for c, wire, _ in cases
    ]
    reports = json.loads(page.evaluate(JUDGE, json.dumps(sent)))
    for (capture, wire, expected), report in zip(cases, reports, strict=True):
        if rules(report) in NEEDS_THE_COMMAND:
            assert json.loads(expected)["reader"] in ("container", "message")
        else:
            assert report == json.loads(expected), f"wire={wire} {capture[:4000]!a}"
