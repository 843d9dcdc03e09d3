import sys

from langchain.chat_models import init_chat_model

silence = float(sys.argv[1]) if len(sys.argv) > 1 else 60  # Seconds.
model = init_chat_model("anthropic:claude-sonnet-5-6", timeout=silence)
stop_reason = None

for chunk in model.stream("When is high tide in São Luís?"):
    print(chunk.text, end="", flush=True)
    stop_reason = chunk.response_metadata.get("stop_reason", stop_reason)

if stop_reason is None:
    sys.exit("The stream was cut before message_stop.")
if stop_reason not in ("end_turn", "stop_sequence"):
    sys.exit(f"The answer stopped short: {stop_reason}.")
