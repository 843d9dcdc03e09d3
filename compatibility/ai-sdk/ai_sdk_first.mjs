import { createAnthropic } from "@ai-sdk/anthropic";
import { streamText } from "ai";

// This provider needs /v1 at the end of any address but the API's own.
const address = process.env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com";
const anthropic = createAnthropic({ baseURL: `${address}/v1` });

const result = streamText({
  model: anthropic("claude-sonnet-5-6"),
  prompt: "When is high tide in São Luís?",
});
for await (const text of result.textStream) process.stdout.write(text);
