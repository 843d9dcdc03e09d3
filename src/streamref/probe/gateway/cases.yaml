# What `streamref probe --gateway` tries. cases.py explains each key.
#
# The first case is the plain answer. Failures come last, since a gateway may stop calling an
# upstream that has failed.

# The headers of the SDK's request, but for its key. A test holds them to the installed SDK's.
sdk:
  - accept: application/json
    # A gateway that compresses may hold events back.
    accept-encoding: gzip, deflate
    content-type: application/json
    anthropic-version: &version '2026-10-21'
    user-agent: Anthropic/Python 2.25.0
    x-stainless-arch: x64
    x-stainless-async: 'false'
    x-stainless-lang: python
    x-stainless-os: Linux
    x-stainless-package-version: 2.25.0
    x-stainless-read-timeout: '600'
    x-stainless-retry-count: '0'
    x-stainless-runtime: CPython
    x-stainless-runtime-version: 3.11.7
    x-stainless-timeout: NOT_GIVEN

upstreams:
  - name: anthropic
    base_path: ''
    endpoint: /messages
    usage: {input_tokens: 137, output_tokens: 59, cache_creation_input_tokens: 211, cache_read_input_tokens: 1733}
    wrong_paths:
      /chat/completions: That is OpenAI's Chat Completions, so add --upstream openai.
      /responses: &responses That is OpenAI's Responses API. Set the gateway to use Chat Completions.

  - name: openai
    base_path: /v1
    endpoint: /chat/completions
    usage: {input_tokens: 137, output_tokens: 59}
    wrong_paths:
      /messages: That is the Messages API, so leave out --upstream openai.
      /responses: *responses
    errors:
      400: {message: Invalid request, type: invalid_request_error, code: null, param: null}
      429: {message: Rate limit reached, type: requests, code: rate_limit_exceeded, param: null}
      500: {message: Server error, type: server_error, code: null, param: null}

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
    passed: The checker found no fault.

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
    content:
      - &thought {type: thinking, thinking: The table gives two tides a day.}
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
    style: interleaved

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

  - name: thinking-text-call
    about:
      en: Thinking, text and a call each get a block, and none loses its first piece.
      pt-BR: Pensamento, texto e chamada ganham cada um o seu bloco, e nenhum perde o primeiro pedaço.
    link: troubleshooting.md#block-lifecycle
    check: content
    fix: When the kind of content changes, start a block with the next index, and then send the piece that caused the change.
    body: *tools
    content: [*thought, I'll check the table for that day., *tide-call]
    # From OpenAI, a call's first piece of JSON comes in the same chunk as its name.
    style: eager

  - name: server-tool
    about:
      en: A web search arrives with its result and its citations.
      pt-BR: Uma busca na web chega com o resultado e as citações.
    link: guides/gateway.md#forward
    check: content
    fix: Pass on every block and delta unchanged, even of a type that you do not know. The next request needs them.
    upstreams: [anthropic]
    body:
      tools: [{type: web_search_20250305, name: web_search}]
    content:
      - {type: server_tool_use, name: web_search, input: {query: high tide in Natal today}}
      - type: web_search_tool_result
        content:
          - {type: web_search_result, url: 'https://example.com/tides', title: Tides, encrypted_content: Y29uc3RydWN0ZWQ=}
      - type: text
        text: High tide is at 6:42.
        citations:
          - {type: web_search_result_location, url: 'https://example.com/tides', title: Tides, cited_text: '6:42', encrypted_index: aW5kZXg=}

  - name: second-turn
    about:
      en: The next request's history reaches the upstream whole, with its signatures, calls and results.
      pt-BR: O histórico da requisição seguinte chega inteiro ao upstream, com assinaturas, chamadas e resultados.
    link: guides/gateway.md#forward
    check: history
    fix: Forward each block of the history, in order. For OpenAI, send the calls as tool_calls with their arguments in a JSON string, then one tool message for each result with its call's id, and then the user's text.
    passed: The history reached the upstream.
    asks: an earlier answer, the results of its two calls, and more text
    body: *tools
    content:
      - *thought
      - {type: redacted_thinking}
      - I'll check.
      - *tide-call
      - *wind-call
    # One result is text, and the other is blocks. Each gets the id of a call, in order.
    reply:
      - {type: tool_result, tool_use_id: null, content: 'High tide is at 6:42.'}
      - {type: tool_result, tool_use_id: null, content: [{type: text, text: The wind gauge is down.}], is_error: true}
      - {type: text, text: Answer in one line.}

  - name: large-event
    about:
      en: An event over 64 kB arrives whole.
      pt-BR: Um evento de mais de 64 kB chega inteiro.
    link: troubleshooting.md#framing
    check: content
    fix: Read lines of any length. A search result or a file can come as one event.
    # The text is repeated to about 70 kB, and sent in one delta.
    style: large
    piece_size: 100000

  - name: gzip
    about:
      en: An answer arrives whole from an upstream that compresses it when asked to.
      pt-BR: A resposta chega inteira de um upstream que a comprime quando isso é pedido.
    link: guides/gateway.md#forward
    check: content
    fix: Pass on the compressed bytes with content-encoding, or decompress them and leave it out, or do not forward accept-encoding.
    style: gzip

  - name: max-tokens
    about:
      en: An answer that the token limit stopped says `max_tokens`.
      pt-BR: Uma resposta interrompida pelo limite de tokens informa `max_tokens`.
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
      pt-BR: Uma resposta interrompida por um filtro de segurança informa `refusal`.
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
    passed: The counts arrived as sent.

  - name: buffering
    about:
      en: Each piece of text arrives before the upstream sends the next.
      pt-BR: Cada pedaço de texto chega antes de o upstream enviar o próximo.
    link: guides/sse.md#buffering
    check: buffering
    fix: Send and flush each event as it comes. Turn off buffering and compression on the way.
    passed: Each piece arrived before the next.
    waits:
      sent: '{piece}, and then nothing while the upstream waited.'
      came: that text only after more was sent.

  - name: pings
    about:
      en: A `ping` gets through while the model is silent.
      pt-BR: Um `ping` passa enquanto o modelo está em silêncio.
    link: troubleshooting.md#stalls
    check: pings
    fix: Pass on each ping at once. Without them, a long pause looks like a dead stream.
    passed: A ping arrived during the pause.
    waits:
      sent: a piece of text, and then only pings while the upstream waited.
      came: no ping during that pause.
    upstreams: [anthropic]

  - name: client-leaves
    about:
      en: When the client hangs up, the gateway closes its request to the upstream.
      pt-BR: Quando o cliente desconecta, o gateway fecha a requisição ao upstream.
    link: guides/cancel.md#cancel
    check: client-leaves
    fix: Close the upstream's response when the client leaves, or the model goes on writing.

  - name: bearer-key
    about:
      en: "The key is accepted as the SDK sends it, in `Authorization: Bearer`."
      pt-BR: "A chave é aceita como o SDK a envia, em `Authorization: Bearer`."
    link: guides/gateway.md#forward
    check: accepted
    fix: Read the key from Authorization as well as from x-api-key, which older SDKs send.
    passed: &accepted The request reached the upstream.
    asks: 'the key in Authorization: Bearer'
    moves_key: true

  - name: query-string
    about:
      en: A request to `/v1/messages?beta=true` is accepted.
      pt-BR: Uma requisição a `/v1/messages?beta=true` é aceita.
    link: guides/gateway.md#forward
    check: accepted
    fix: Choose the route by the path alone.
    passed: *accepted
    query: {beta: 'true'}

  - name: version-header
    about:
      en: The client's `anthropic-version` reaches the upstream.
      pt-BR: O `anthropic-version` do cliente chega ao upstream.
    link: guides/gateway.md#forward
    check: headers
    fix: Forward anthropic-version unchanged. The client reads the answer by that version.
    passed: &header-arrived The header reached the upstream.
    upstreams: [anthropic]
    headers: {anthropic-version: *version}

  - name: beta-header
    about:
      en: Each value of `anthropic-beta` reaches the upstream, even an unknown one.
      pt-BR: Cada valor de `anthropic-beta` chega ao upstream, mesmo um desconhecido.
    link: guides/gateway.md#forward
    check: headers
    fix: Forward anthropic-beta unchanged, with no list of allowed values.
    passed: *header-arrived
    upstreams: [anthropic]
    headers: {anthropic-beta: 'interleaved-thinking-2025-05-14,a-new-feature-2099-01-01'}

  - name: unknown-fields
    about:
      en: Unknown fields of the request reach the upstream, at the top and inside a tool.
      pt-BR: Campos desconhecidos da requisição chegam ao upstream, tanto na raiz quanto em uma ferramenta.
    link: guides/gateway.md#forward
    check: body
    fix: Change the fields that you must, and forward the rest of the body as it came.
    passed: The fields reached the upstream.
    upstreams: [anthropic]
    body:
      a_new_field: {'on': true}
      tools: [{name: get_time, input_schema: {type: object, properties: {}}, a_new_field: true}]

  - name: request-id
    about:
      en: The upstream's `request-id` reaches the client.
      pt-BR: O `request-id` do upstream chega ao cliente.
    link: guides/gateway.md#forward
    check: answer-headers
    fix: Forward request-id under that name. The SDK shows it, and Anthropic's support asks for it.
    passed: The header reached the client.
    upstreams: [anthropic]
    answer_headers: {request-id: req_probe0001}

  - name: cut
    about:
      en: A cut in the text does not become a finished answer.
      pt-BR: Um corte no meio do texto não vira uma resposta pronta.
    link: troubleshooting.md#cut-stream
    check: failure
    fix: &no-ending If the upstream ends with no stop reason, send an error event and no ending.
    sends: &cut half of the answer, and then the response ended with no stop reason.
    fault: cut

  - name: cut-in-call
    about:
      en: A cut inside a tool call does not become a call to run.
      pt-BR: Um corte no meio de uma chamada de ferramenta não vira uma chamada a executar.
    link: guides/tool-calls.md#cut
    check: failure
    fix: *no-ending
    sends: *cut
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
    sends: half of the answer, and then the connection dropped.
    fault: drop

  - name: error-event
    about:
      en: An error in the middle of the stream stays an error.
      pt-BR: Um erro no meio do stream continua sendo um erro.
    link: troubleshooting.md#error-event
    check: failure
    fix: Send an event named error, with the error's type and message, and nothing after it.
    sends: half of the answer, and then an error.
    fault: error

  - name: bad-request
    about:
      en: A 400 keeps its status.
      pt-BR: Um 400 mantém o status.
    link: guides/gateway.md#forward
    check: failure
    fix: &keep-the-status Wait for the upstream's status before you send yours, and keep it. Clients decide by it whether to ask again, and never do after a 200.
    status: 400

  - name: rate-limit
    about:
      en: A 429 keeps its status, its error type and `retry-after`.
      pt-BR: Um 429 mantém o status, o tipo do erro e o `retry-after`.
    link: guides/gateway.md#forward
    check: failure
    fix: &keep-the-error Wait for the upstream's status before you send yours. Keep that status and retry-after, and name the error's type in the body. Clients decide by these when to ask again.
    status: 429
    error_type: rate_limit_error
    answer_headers: &wait {retry-after: '1'}

  - name: overloaded
    about:
      en: A 529 keeps its status, its error type and `retry-after`.
      pt-BR: Um 529 mantém o status, o tipo do erro e o `retry-after`.
    link: guides/gateway.md#forward
    check: failure
    fix: *keep-the-error
    upstreams: [anthropic]
    status: 529
    error_type: overloaded_error
    answer_headers: *wait

  - name: should-retry
    about:
      en: A 500 keeps its status and `x-should-retry`.
      pt-BR: Um 500 mantém o status e o `x-should-retry`.
    link: guides/gateway.md#forward
    check: failure
    fix: Keep the status, and forward x-should-retry. The SDK obeys it before it looks at the status.
    upstreams: [anthropic]
    status: 500
    answer_headers: {x-should-retry: 'false'}

  - name: openai-503
    about:
      en: A 503 from an OpenAI upstream keeps its status.
      pt-BR: Um 503 de um upstream OpenAI mantém o status.
    link: guides/gateway.md#forward
    check: failure
    fix: *keep-the-status
    upstreams: [openai]
    status: 503

  - name: openai-529
    about:
      en: A 529 from an OpenAI upstream keeps its status.
      pt-BR: Um 529 de um upstream OpenAI mantém o status.
    link: guides/gateway.md#forward
    check: failure
    fix: *keep-the-status
    upstreams: [openai]
    status: 529

  - name: late-504
    about:
      en: A 504 that comes after five seconds keeps its status.
      pt-BR: Um 504 que chega depois de cinco segundos mantém o status.
    link: guides/gateway.md#forward
    check: failure
    fix: *keep-the-status
    status: 504
    # The upstream is silent for a third of --timeout.
    style: late
