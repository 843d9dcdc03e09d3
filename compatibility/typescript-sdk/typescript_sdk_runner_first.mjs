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
});
for await (const stream of runner) {
  stream.on("text", (text) => process.stdout.write(text));
  await stream.finalMessage();
}
