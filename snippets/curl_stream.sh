#!/usr/bin/env bash
# Print the raw stream as it arrives, and fail unless the model finished its answer.
set -euo pipefail
: "${ANTHROPIC_API_KEY:?is not set}"

request() {
  # -N turns off curl's own buffer. The key goes through a pipe, so `ps` cannot show it.
  curl -N --silent --show-error --fail-with-body --max-time 600 \
    "${ANTHROPIC_BASE_URL:-https://api.anthropic.com}/v1/messages" \
    -H @<(printf 'x-api-key: %s\n' "$ANTHROPIC_API_KEY") \
    -H "anthropic-version: 2026-10-21" \
    -H "content-type: application/json" \
    -d '{
      "model": "claude-sonnet-5-6",
      "max_tokens": 16000,
      "stream": true,
      "messages": [{"role": "user", "content": "When is high tide in São Luís?"}]
    }'
}

# curl exits 0 after an error event, and after a body that ends cleanly but early.
require_whole_answer() {
  local line name="" seen="" reason="none" pattern='"stop_reason": *"([^"]+)"'
  while IFS= read -r line || [[ $line ]]; do
    printf '%s\n' "$line"
    case ${line%$'\r'} in
      event:*) name=${line#event:} ;;
      data:*) if [[ $line =~ $pattern ]]; then reason=${BASH_REMATCH[1]}; fi ;;
      "") seen+=" $name" name="" ;;  # Only a blank line finishes an event.
    esac
  done
  [[ $seen == *message_stop* && $seen != *error* ]] ||
    { echo "The stream failed or was cut." >&2; return 1; }
  [[ $reason =~ ^(end_turn|stop_sequence|tool_use)$ ]] ||
    { echo "The answer stopped short: $reason." >&2; return 1; }
}

request | require_whole_answer
