import { createAnthropic } from "@ai-sdk/anthropic";
import { ToolLoopAgent, tool } from "ai";
import { z } from "zod";

// This provider needs /v1 at the end of any address but the API's own.
const address = process.env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com";
const anthropic = createAnthropic({ baseURL: `${address}/v1` });

const saveNote = tool({
  description: "Save a note.",
  inputSchema: z.object({ title: z.string().default(""), text: z.string().default("") }),
  execute: ({ title, text }) => {
    console.log(`[saved '${title}', '${text}']`);
    return "Saved.";
  },
});

const agent = new ToolLoopAgent({
  model: anthropic("claude-sonnet-5-6"),
  tools: { save_note: saveNote },
});
const result = await agent.stream({ prompt: "Note when high tide is." });
for await (const part of result.stream) {
  if (part.type === "text-delta") process.stdout.write(part.text);
  if (part.type === "error") throw part.error;
}

const reason = await result.finishReason;
if (reason !== "stop") throw new Error(`The answer stopped short: ${reason}.`);
