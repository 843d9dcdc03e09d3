# Uses every key of format 1. Never edit it: later releases must still open it.
version: 1
sources:
  - {name: sdk, title: SDK, url: "https://example.com"}
events:
  - {name: ping, kind: other, status: stable, source: sdk, anywhere: true, next: [ping], helper_adds: [x], sdk_exception: Why, when: {en: a, pt-BR: b}, summary: {en: a, pt-BR: b}, advice: {en: a, pt-BR: b}}
deltas:
  - name: text_delta
    status: stable
    source: sdk
    blocks: [text]
    merge: append
    into: {text: text}
    summary: {en: a, pt-BR: b}
    fields:
      - {name: text, type: str | None, optional: true, status: beta, values: [a], sdk_exception: Why, summary: {en: a, pt-BR: b}}
blocks:
  - name: text
    kind: text
    status: stable
    source: sdk
    include: [Named]
    needs: text
    client_runs: false
    sets: {model: to.model}
    incomplete_keeps: {text: text}
    send_back: {en: a, pt-BR: b}
    summary: {en: a, pt-BR: b}
    fields:
      - {name: text, type: "list[sdk.Thing]", summary: {en: a, pt-BR: b}}
stop_reasons:
  - {name: end_turn, status: stable, source: sdk, details: beta, cuts: false, tool_call: unexpected, summary: {en: in the, pt-BR: no}}
error_types:
  - {name: api_error, status: stable, source: sdk, http: 500, retry: true, summary: {en: a, pt-BR: b}}
shapes:
  - name: Named
    status: stable
    source: sdk
    topic: blocks
    inline: true
    summary: {en: a, pt-BR: b}
    fields:
      - {name: id, type: str, summary: {en: a, pt-BR: b}}
    variants:
      - {name: one, status: beta, source: sdk, summary: {en: a, pt-BR: b}}
helper_events:
  - {name: text, status: stable, source: sdk, follows: text_delta, summary: {en: a, pt-BR: b}}
access_patterns:
  - {name: text-only, want: {en: a, pt-BR: b}, note: {en: a, pt-BR: b}, sync: pass, async: pass}
sdk_only:
  - {path: error_types/other, reason: Why}
rules:
  - {name: excerpt, severity: note, verdict: incomplete, text: {en: a, pt-BR: b}, meaning: {en: a, pt-BR: b}, sender: {en: a, pt-BR: b}, reader: {en: a, pt-BR: b}}
