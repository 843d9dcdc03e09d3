# The first column of the table of what each SDK does. tests/sdk/ measures each of these cases.
sdk_cases:
  error-event:
    en: The server sends an `error` event
    pt-BR: O servidor envia um evento `error`
  cut:
    en: The response ends, with no error, before `message_stop`
    pt-BR: A resposta termina, sem erro, antes do `message_stop`
  drop:
    en: The connection drops
    pt-BR: A conexão cai
  stall:
    en: The server sends nothing for longer than the read timeout
    pt-BR: O servidor não envia nada por mais tempo que o timeout de leitura
  stall-pings:
    en: The server keeps sending `ping` events, and nothing else
    pt-BR: O servidor continua enviando eventos `ping`, e mais nada
  bytes:
    en: The response arrives one byte at a time
    pt-BR: A resposta chega um byte por vez
  empty-body:
    en: The response's body is empty
    pt-BR: O corpo da resposta vem vazio
  no-event-lines:
    en: There are no `event:` lines
    pt-BR: Não há linhas `event:`
  unknown-event:
    en: The server sends an event that the SDK does not know
    pt-BR: O servidor envia um evento que o SDK não conhece
  delta-without-start:
    en: A delta arrives before its block has started
    pt-BR: Um delta chega antes de o seu bloco abrir
  index-reused:
    en: Two blocks have the same `index`{.plain}
    pt-BR: Dois blocos têm o mesmo `index`{.plain}
  cut-tool-json:
    en: '`max_tokens` stops the model in the middle of a tool call''s JSON'
    pt-BR: '`max_tokens` interrompe o modelo no meio do JSON de uma chamada de ferramenta'
  tool-runner:
    en: The beta `tool_runner` gets a call whose JSON `max_tokens` left unfinished
    pt-BR: O `tool_runner` beta recebe uma chamada cujo JSON ficou incompleto por causa de `max_tokens`
  invalid-tool-json:
    en: A tool call's JSON is invalid
    pt-BR: O JSON de uma chamada de ferramenta é inválido
  runner-cut-json:
    en: The `tool_runner` gets unfinished JSON, but the stop reason is `tool_use`{.stop}
    pt-BR: O `tool_runner` recebe um JSON incompleto, mas o motivo de parada é `tool_use`{.stop}
  runner-no-message-stop:
    en: The `tool_runner` gets a stop reason, but no `message_stop`
    pt-BR: O `tool_runner` recebe o motivo de parada, mas não o `message_stop`
  runner-eager:
    en: With `run_tools_eagerly`, two calls are followed by a `refusal`
    pt-BR: Com `run_tools_eagerly`, duas chamadas são seguidas de um `refusal`
  runner-fallback:
    en: The `tool_runner` gets a call from before a `fallback` block
    pt-BR: O `tool_runner` recebe uma chamada anterior a um bloco `fallback`
  output-format:
    en: '`max_tokens` cuts short an answer that has an `output_format`'
    pt-BR: '`max_tokens` corta uma resposta que tem `output_format`'
  iterations:
    en: The response reports a compaction in `usage.iterations`
    pt-BR: A resposta informa uma compactação em `usage.iterations`
  auto-resume:
    en: '`BetaAutoResumeMiddleware` gets an answer that `max_tokens` cut short'
    pt-BR: O `BetaAutoResumeMiddleware` recebe uma resposta cortada por `max_tokens`
  model-dump:
    en: You send blocks back after converting them with `model_dump()`
    pt-BR: Você envia os blocos de volta depois de convertê-los com `model_dump()`
