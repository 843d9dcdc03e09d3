import { createAnthropic } from "@ai-sdk/anthropic";
import { streamText } from "ai";

// This provider needs /v1 at the end of any address but the API's own.
const address = process.env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com";
const anthropic = createAnthropic({ baseURL: `${address}/v1` });
const silence = Number(process.argv[2] ?? 300); // Seconds. A ping does not reset this limit.
let stopped = false;

const result = streamText({
  model: anthropic("claude-sonnet-5-6"),
  prompt: "When is high tide in São Luís?",
  timeout: { firstChunkMs: silence * 1000, chunkMs: silence * 1000 },
  include: { rawChunks: true },
  onError: () => {}, // By default it logs the error. The loop throws it instead.
});
for await (const part of result.stream) {
  if (part.type === "text-delta") process.stdout.write(part.text);
  if (part.type === "error") throw part.error;
  if (part.type === "abort") throw new Error(part.reason);
  if (part.type === "raw") stopped ||= Object(part.rawValue).type === "message_stop";
}

const reason = await result.finishReason;
if (!stopped) throw new Error(`The stream was cut before message_stop. Reason: ${reason}.`);
if (reason !== "stop") throw new Error(`The answer stopped short: ${reason}.`);
