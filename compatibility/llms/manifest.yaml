title: "@musistudio/llms"
installer: npm
packages: ["@musistudio/llms"]
changing:
  # The frames of a stack trace inside a JSON string, which name this machine's folders.
  '(\\n    at [^"\\]+)+': " …"

measure:
  - kind: gateway
    file: llms.cjs
    options: --upstream openai --model upstream,some-model
