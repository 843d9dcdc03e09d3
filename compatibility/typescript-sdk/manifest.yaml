title: TypeScript SDK
installer: npm
packages: ["@anthropic-ai/sdk"]

measure:
  - kind: client
    file: typescript_sdk_first.mjs
  - kind: client
    file: typescript_sdk_careful.mjs
    command: node typescript_sdk_careful.mjs 5
  - kind: raw
    file: typescript_sdk_raw.mjs
  - kind: agent
    file: typescript_sdk_runner_first.mjs
    label: {en: tool runner, pt-BR: tool runner}
    packages: [zod]
  - kind: agent
    file: typescript_sdk_runner_careful.mjs
    label: {en: tool runner, pt-BR: tool runner}
    packages: [zod]
