title: Vercel AI SDK
installer: npm
packages: [ai, "@ai-sdk/anthropic"]

measure:
  - kind: client
    file: ai_sdk_first.mjs
  - kind: client
    file: ai_sdk_careful.mjs
    command: node ai_sdk_careful.mjs 5
  - kind: raw
    file: ai_sdk_raw.mjs
  - kind: agent
    file: ai_sdk_agent_first.mjs
    packages: [zod]
  - kind: agent
    file: ai_sdk_agent_careful.mjs
    packages: [zod]
