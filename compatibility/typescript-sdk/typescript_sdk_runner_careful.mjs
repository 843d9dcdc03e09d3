import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";

const saveNote = betaZodTool({
  name: "save_note",
  description: "Save a note.",
  inputSchema: z.object({ title: z.string().default(""), text: z.string().default("") }),
  run: ({ title, text }) => {
    console.log(`[saved '${title}', '${text}']`);
    return "Saved.";
  },
});

const runner = new Anthropic().beta.messages.toolRunner({
  model: "claude-sonnet-5-6",
  max_tokens: 16_000,
  tools: [saveNote],
  messages: [{ role: "user", content: "Note when high tide is." }],
  stream: true,
  runToolsEagerly: false, // Run tools only after the loop's body.
});
for await (const stream of runner) {
  const inputs = new Map();
  stream.on("text", (text) => process.stdout.write(text));
  stream.on("streamEvent", (event) => {
    if (event.type === "content_block_delta" && event.delta.type === "input_json_delta") {
      inputs.set(event.index, (inputs.get(event.index) ?? "") + event.delta.partial_json);
    }
  });
  const reason = (await stream.finalMessage()).stop_reason; // Throws after a cut.
  if (reason !== "end_turn" && reason !== "tool_use") {
    throw new Error(`The answer stopped short: ${reason}.`);
  }
  for (const text of inputs.values()) JSON.parse(text || "{}"); // Throws on unfinished JSON.
}
