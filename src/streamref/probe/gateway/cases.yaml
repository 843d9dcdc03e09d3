# What `streamref probe --gateway` tries. cases.py explains each key.
#
# The first case is the plain answer. Failures come last, since a gateway may stop calling an
# upstream that has failed.

gateway:
  - name: plain
    about:
      en: A text answer arrives whole.
      pt-BR: Uma resposta em texto chega inteira.
    link: guides/gateway.md#emitter
    check: content
    fix: Pass on all of the text, once, and end with the stop reason end_turn.

  - name: wire
    about:
      en: The checker finds no error and no warning in that answer, its content type included.
      pt-BR: O verificador não acha erro nem aviso nessa resposta, nem no tipo de conteúdo.
    link: reference/findings.md#findings
    check: wire
    fix: Mend each finding. The page below explains them by name.

  - name: split-character
    about:
      en: Text survives when the upstream's chunks split its lines and characters.
      pt-BR: O texto sobrevive quando os chunks do upstream partem linhas e caracteres.
    link: reference/findings.md#replacement-character
    check: content
    fix: Keep the bytes of an unfinished line until the rest comes, and decode only then.
    fault: bytes

  - name: thinking
    about:
      en: Thinking arrives with its signature unchanged.
      pt-BR: O pensamento chega com a assinatura inalterada.
    link: troubleshooting.md#signature
    check: content
    fix: Pass on thinking_delta and signature_delta unchanged. The next request needs both.
    upstreams: [anthropic]
    body:
      thinking: {type: enabled, budget_tokens: 1024}
    content:
      - {type: thinking, thinking: The table gives two tides a day.}
      - High tide in São Luís 🌊 is at 6:42, and the water is lowest around midday.

  - name: tool-call
    about:
      en: A tool call that follows text keeps its name and its arguments.
      pt-BR: Uma chamada de ferramenta que vem depois de um texto mantém o nome e os argumentos.
    link: guides/tool-calls.md#arguments
    check: content
    fix: Open a block for the call, pass on every piece of its JSON, and stop with tool_use.
    body: &tools
      tools:
        - {name: get_tide, input_schema: {type: object, properties: {port: {type: string}, day: {type: string}}}}
        - {name: get_wind, input_schema: {type: object, properties: {port: {type: string}}}}
        - {name: get_time, input_schema: {type: object, properties: {}}}
    content:
      - I'll check.
      - &tide-call {type: tool_use, name: get_tide, input: {port: São Luís, day: the day after tomorrow}}

  - name: parallel-calls
    about:
      en: Two tool calls in one answer stay two.
      pt-BR: Duas chamadas de ferramenta em uma resposta continuam sendo duas.
    link: guides/gateway.md#emitter
    check: content
    fix: Give each call a block and an id of its own.
    body: *tools
    content:
      - *tide-call
      - &wind-call {type: tool_use, name: get_wind, input: {port: Cabo de Santo Agostinho}}

  - name: interleaved-calls
    about:
      en: Two tool calls stay apart when their pieces take turns.
      pt-BR: Duas chamadas de ferramenta não se misturam quando os fragmentos se alternam.
    link: guides/gateway.md#emitter
    check: content
    fix: Collect the pieces by their index in tool_calls, and send one call after the other.
    upstreams: [openai]
    body: *tools
    content:
      - *tide-call
      - *wind-call
    interleaves: true

  - name: no-arguments
    about:
      en: A tool call with no arguments arrives, with an empty input.
      pt-BR: Uma chamada de ferramenta sem argumentos chega, com a entrada vazia.
    link: guides/tool-calls.md#no-arguments
    check: content
    fix: Open the block when the call's name comes, and take empty arguments for {}.
    body: *tools
    content:
      - {type: tool_use, name: get_time, input: {}}

  - name: max-tokens
    about:
      en: An answer that the token limit stopped says `max_tokens`.
      pt-BR: Uma resposta que o limite de tokens parou informa `max_tokens`.
    link: guides/gateway.md#finish-reasons
    check: content
    fix: Send the stop reason max_tokens, which OpenAI calls length.
    content:
      - High tide in São Luís is at
    fields: {stop_reason: max_tokens}

  - name: max-tokens-in-call
    about:
      en: A token limit inside a tool call says `max_tokens` too, so nobody runs half a call.
      pt-BR: Um limite de tokens no meio de uma chamada também informa `max_tokens`, para que ninguém execute meia chamada.
    link: guides/tool-calls.md#cut
    check: content
    fix: Send the stop reason max_tokens even when a tool call has begun.
    body: *tools
    content:
      - I'll check.
      - {type: tool_use, name: get_tide, input: {}, partial_json: '{"port": "Natal", "day": "t'}
    fields: {stop_reason: max_tokens}

  - name: refusal
    about:
      en: An answer that a safety filter stopped says `refusal`.
      pt-BR: Uma resposta que um filtro de segurança parou informa `refusal`.
    link: guides/gateway.md#finish-reasons
    check: content
    fix: Send the stop reason refusal, which OpenAI calls content_filter.
    content:
      - High tide in São Luís is at
    fields: {stop_reason: refusal}

  - name: stop-sequence
    about:
      en: An answer that met a stop sequence says so, and names it.
      pt-BR: Uma resposta que encontrou uma sequência de parada informa isso, e diz qual foi.
    link: reference/stop-reasons.md#stop_sequence
    check: content
    fix: Pass on both stop_reason and stop_sequence in message_delta.
    upstreams: [anthropic]
    body:
      stop_sequences: [END]
    fields: {stop_sequence: END}

  - name: usage
    about:
      en: The token counts are the upstream's.
      pt-BR: As contagens de tokens são as do upstream.
    link: troubleshooting.md#usage
    check: usage
    fix: Hold message_delta until the upstream's counts have come, and put them in its usage.

  - name: buffering
    about:
      en: Each piece of text arrives before the upstream sends the next.
      pt-BR: Cada pedaço de texto chega antes de o upstream enviar o próximo.
    link: guides/sse.md#buffering
    check: buffering
    fix: Send and flush each event as it comes. Turn off buffering and compression on the way.

  - name: pings
    about:
      en: A `ping` gets through while the model is silent.
      pt-BR: Um `ping` passa enquanto o modelo está em silêncio.
    link: troubleshooting.md#stalls
    check: pings
    fix: Pass on each ping at once. Without them, a long pause looks like a dead stream.
    upstreams: [anthropic]

  - name: client-leaves
    about:
      en: When the client hangs up, the gateway closes its request to the upstream.
      pt-BR: Quando o cliente desconecta, o gateway fecha a requisição ao upstream.
    link: guides/cancel.md#cancel
    check: client-leaves
    fix: Close the upstream's response when the client leaves, or the model goes on writing.

  - name: beta-header
    about:
      en: Each value of `anthropic-beta` reaches the upstream, even an unknown one.
      pt-BR: Cada valor de `anthropic-beta` chega ao upstream, mesmo um desconhecido.
    link: guides/gateway.md#forward
    check: headers
    fix: Forward anthropic-beta unchanged, with no list of allowed values.
    upstreams: [anthropic]
    headers: {anthropic-beta: 'interleaved-thinking-2025-05-14,a-new-feature-2099-01-01'}

  - name: unknown-fields
    about:
      en: Unknown fields of the request reach the upstream, at the top and inside a tool.
      pt-BR: Campos desconhecidos da requisição chegam ao upstream, no topo e em uma ferramenta.
    link: guides/gateway.md#forward
    check: body
    fix: Change the fields that you must, and forward the rest of the body as it came.
    upstreams: [anthropic]
    body:
      a_new_field: {'on': true}
      tools: [{name: get_time, input_schema: {type: object, properties: {}}, a_new_field: true}]

  - name: cut
    about:
      en: A cut in the text does not become a finished answer.
      pt-BR: Um corte no meio do texto não vira uma resposta pronta.
    link: troubleshooting.md#cut-stream
    check: failure
    fix: &no-ending If the upstream ends with no stop reason, send an error event and no ending.
    fault: cut

  - name: cut-in-call
    about:
      en: A cut inside a tool call does not become a call to run.
      pt-BR: Um corte no meio de uma chamada de ferramenta não vira uma chamada a executar.
    link: guides/tool-calls.md#cut
    check: failure
    fix: *no-ending
    body: *tools
    content:
      - *tide-call
    fault: cut

  - name: drop
    about:
      en: A dropped connection does not become a finished answer.
      pt-BR: Uma conexão que cai não vira uma resposta pronta.
    link: troubleshooting.md#cut-stream
    check: failure
    fix: *no-ending
    fault: drop

  - name: error-event
    about:
      en: An error in the middle of the stream stays an error.
      pt-BR: Um erro no meio do stream continua sendo um erro.
    link: troubleshooting.md#error-event
    check: failure
    fix: Send an event named error, with the error's type and message, and nothing after it.
    fault: error

  - name: rate-limit
    about:
      en: A 429 keeps its status, its error type and `retry-after`.
      pt-BR: Um 429 mantém o status, o tipo do erro e o `retry-after`.
    link: guides/gateway.md#forward
    check: failure
    fix: &keep-the-error Wait for the upstream's status before you send yours. Keep that status and retry-after, and name the error's type in the body. Clients decide by these when to ask again.
    status: 429

  - name: overloaded
    about:
      en: A 529 keeps its status, its error type and `retry-after`.
      pt-BR: Um 529 mantém o status, o tipo do erro e o `retry-after`.
    link: guides/gateway.md#forward
    check: failure
    fix: *keep-the-error
    upstreams: [anthropic]
    status: 529
