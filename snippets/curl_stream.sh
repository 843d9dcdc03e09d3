#!/usr/bin/env bash
# Print the raw stream as it arrives, and fail unless it reaches message_stop.
set -euo pipefail
: "${ANTHROPIC_API_KEY:?is not set}"

request() {
  # -N turns off curl's own buffer. The key goes through a pipe, so `ps` cannot show it.
  curl -N --silent --show-error --fail-with-body --max-time 600 \
    "${ANTHROPIC_BASE_URL:-https://api.anthropic.com}/v1/messages" \
    -H @<(printf 'x-api-key: %s\n' "$ANTHROPIC_API_KEY") \
    -H "anthropic-version: 2023-06-01" \
    -H "content-type: application/json" \
    -d '{
      "model": "claude-sonnet-5",
      "max_tokens": 1024,
      "stream": true,
      "messages": [{"role": "user", "content": "When is high tide in São Luís?"}]
    }'
}

# curl exits 0 after an error event, and after a body that ends cleanly but early.
require_message_stop() {
  local line name="" last=""
  while IFS= read -r line || [[ $line ]]; do
    printf '%s\n' "$line"
    case ${line%$'\r'} in
      event:*) name=${line#event:} ;;
      "") last=$name ;;  # Only a blank line finishes an event.
    esac
  done
  [[ $last == *message_stop* ]] || { echo "The stream failed or was cut." >&2; return 1; }
}

request | require_message_stop
