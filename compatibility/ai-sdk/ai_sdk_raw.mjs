import { createAnthropic } from "@ai-sdk/anthropic";
import { streamText } from "ai";

// This provider needs /v1 at the end of any address but the API's own.
const address = process.env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com";
const anthropic = createAnthropic({ baseURL: `${address}/v1` });

const result = streamText({
  model: anthropic("claude-sonnet-5-6"),
  prompt: "When is high tide in São Luís?",
  include: { rawChunks: true },
});
for await (const part of result.stream) {
  if (part.type === "raw") console.log(JSON.stringify(part.rawValue));
}
