import Anthropic from "@anthropic-ai/sdk";

const silence = Number(process.argv[2] ?? 60); // Seconds.
const client = new Anthropic({ streamIdleTimeout: silence * 1000 });

const stream = client.messages.stream({
  model: "claude-sonnet-5-6",
  max_tokens: 16_000,
  messages: [{ role: "user", content: "When is high tide in São Luís?" }],
});
stream.on("text", (text) => process.stdout.write(text));

const message = await stream.finalMessage(); // Throws if message_stop never came.
if (message.stop_reason !== "end_turn" && message.stop_reason !== "stop_sequence") {
  throw new Error(`The answer stopped short: ${message.stop_reason}.`);
}
