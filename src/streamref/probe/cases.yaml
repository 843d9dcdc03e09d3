# What `streamref probe` sends to a program. The command, the guide and the playground all read
# this file. model.py explains each key. The gateway's cases are in gateway/cases.yaml.

# The first case is the plain answer, against which the others are judged.
program:
  - name: plain
    about:
      en: A whole answer, with nothing wrong.
      pt-BR: Uma resposta inteira, sem nada de errado.
    link: guides/basics.md#basics

  - name: cut
    about:
      en: The response ends in the middle of the text, with no error.
      pt-BR: A resposta termina no meio do texto, sem nenhum erro.
    link: troubleshooting.md#cut-stream
    fault: cut

  - name: cut-before-stop
    about:
      en: The text and the stop reason arrive, but `message_stop` does not.
      pt-BR: O texto e o motivo de parada chegam, mas o `message_stop` não.
    link: reference/findings.md#message-stop-missing
    fault: cut
    left_out: 1

  - name: drop
    about:
      en: The connection drops in the middle of the text.
      pt-BR: A conexão cai no meio do texto.
    link: guides/retries.md#failures
    fault: drop

  - name: error-event
    about:
      en: An `error` event comes in the middle of the text, under status 200.
      pt-BR: Um evento `error` chega no meio do texto, com status 200.
    link: troubleshooting.md#error-event
    fault: error

  - name: http-error
    about:
      en: The request gets status 400, which the SDK does not retry.
      pt-BR: A requisição recebe o status 400, e o SDK não tenta de novo.
    link: reference/errors.md#error-types
    # With a 429 or a 529 the SDK would ask again by itself, and the program would see no error.
    status: 400

  - name: max-tokens
    about:
      en: The stream is complete, but the token limit stopped the answer halfway.
      pt-BR: O stream está completo, mas o limite de tokens interrompeu a resposta na metade.
    link: reference/stop-reasons.md#max_tokens
    stop_reason: max_tokens

  - name: refusal
    about:
      en: The stream is complete, but a refusal stopped the answer halfway.
      pt-BR: O stream está completo, mas uma recusa interrompeu a resposta na metade.
    link: reference/stop-reasons.md#refusal
    stop_reason: refusal

  - name: bytes
    about:
      en: The whole answer arrives one byte at a time, which splits lines and characters.
      pt-BR: A resposta inteira chega um byte por vez, o que parte linhas e caracteres.
    link: guides/sse.md#raw
    fault: bytes

  - name: nulls
    about:
      en: The whole answer arrives, with `null` for `citations` and for the optional token counts.
      pt-BR: A resposta chega inteira, com `null` em `citations` e nas contagens opcionais de tokens.
    link: troubleshooting.md#usage
    adds:
      message_start:
        message:
          usage: &null-counts
            cache_creation_input_tokens: null
            cache_read_input_tokens: null
            server_tool_use: null
      content_block_start:
        content_block: {citations: null}
      message_delta:
        usage: {<<: *null-counts, input_tokens: null}

  - name: large-event
    about:
      en: The whole answer arrives, and one event is a line of over 64 kB, as a search result can be.
      pt-BR: A resposta chega inteira, e um evento é uma linha de mais de 64 kB, como pode ser um resultado de busca.
    link: guides/sse.md#raw
    padding: 70000

  - name: stall
    about:
      en: The stream goes silent in the middle of the text, and stays open.
      pt-BR: O stream fica em silêncio no meio do texto e continua aberto.
    link: guides/retries.md#deadline
    fault: stall

# With --call. If the first case gets no result from the tool, the others are not tried.
agent:
  - name: call
    about:
      en: Text, then the whole call. Send back the same input, and one result.
      pt-BR: Texto, depois a chamada inteira. Envie de volta a mesma entrada e um resultado.
    link: &send-back reference/send-back.md#send-back
    content: ["I'll check.", CALL]
    fix: Join the call's fragments and parse them once. Send the call back as it came, with one result.

  - name: two-calls
    about:
      en: The same call twice, with two ids. Answer both in one turn.
      pt-BR: A mesma chamada duas vezes, com dois ids. Responda às duas em um só turno.
    link: *send-back
    content: [CALL, CALL]
    fix: Keep each call's fragments under its index. Send both calls in one message, and both results in the next.

  - name: thinking
    about:
      en: Two signed thinking blocks, then the call. Send both back unchanged, in order.
      pt-BR: Dois blocos de pensamento assinados, depois a chamada. Envie de volta os dois inalterados, em ordem.
    link: &signature troubleshooting.md#signature
    content:
      - {type: thinking, thinking: "The user needs something that I do not know.\n\n"}
      - {type: thinking, thinking: One of the tools can find it.}
      - CALL
    fix: &keep-thinking Send each thinking block back unchanged and in order, even a redacted one or one with no text.

  - name: thinking-omitted
    about:
      en: A thinking block with a signature and no text, then the call. Send it back.
      pt-BR: Um bloco de pensamento com assinatura e sem texto, depois a chamada. Envie-o de volta.
    link: *signature
    content: [{type: thinking}, CALL]
    fix: *keep-thinking

  - name: thinking-redacted
    about:
      en: Redacted thinking, then the call. Send it back.
      pt-BR: Um bloco `redacted_thinking`, depois a chamada. Envie-o de volta.
    link: *signature
    content: [{type: redacted_thinking}, CALL]
    fix: *keep-thinking

  - name: empty-text
    about:
      en: An empty text block, then the call. Leave that block out.
      pt-BR: Um bloco de texto vazio, depois a chamada. Deixe esse bloco de fora.
    link: reference/send-back.md#empty-text
    content: ["", CALL]
    fix: Leave out a text block that has no text, and send back the rest.

  - name: server-tool
    about:
      en: A server tool's call and result, then the call. Send all back, and answer only your own.
      pt-BR: A chamada e o resultado de uma ferramenta do servidor, depois a chamada. Envie tudo de volta e responda só à sua.
    link: reference/send-back.md#server-blocks-left-out
    content: [CALL]
    fix: Send a server tool's blocks back unchanged, and give results only to tool_use blocks.
    # The first that fits a declared tool is sent, since the API uses no tool that was not declared.
    server_tools: &server-tools
      web_search_:
        - {type: server_tool_use, name: web_search, input: {query: tide table São Luís}}
        - type: web_search_tool_result
          content:
            - type: web_search_result
              title: Tide table
              url: https://example.com/tides
              encrypted_content: Y29uc3RydWN0ZWQ=
      web_fetch_:
        - {type: server_tool_use, name: web_fetch, input: {url: "https://example.com/tides"}}
        - type: web_fetch_tool_result
          content:
            type: web_fetch_result
            url: https://example.com/tides
            retrieved_at: "2026-01-01T00:00:00Z"
            content:
              type: document
              title: Tide table
              source: {type: text, media_type: text/plain, data: "High tide: 6:42"}
      code_execution_20250522:
        - {type: server_tool_use, name: code_execution, input: {code: print(6 * 7)}}
        - type: code_execution_tool_result
          content: {type: code_execution_result, stdout: "42\n", stderr: "", return_code: 0, content: []}
      code_execution_:
        - {type: server_tool_use, name: bash_code_execution, input: {command: echo 42}}
        - type: bash_code_execution_tool_result
          content: {type: bash_code_execution_result, stdout: "42\n", stderr: "", return_code: 0, content: []}
      tool_search_tool_regex:
        - {type: server_tool_use, name: tool_search_tool_regex, input: {pattern: tide}}
        - &no-tools-found
          type: tool_search_tool_result
          content: {type: tool_search_tool_search_result, tool_references: []}
      tool_search_tool_bm25:
        - {type: server_tool_use, name: tool_search_tool_bm25, input: {query: tide}}
        - *no-tools-found

  - name: pause
    about:
      en: A server tool's call and result, then `pause_turn`. Go on, or exit non-zero.
      pt-BR: A chamada e o resultado de uma ferramenta do servidor, depois `pause_turn`. Continue, ou saia com código diferente de 0.
    link: reference/stop-reasons.md#pause_turn
    content: []
    server_tools: *server-tools
    stop_reason: pause_turn
    must: go-on
    fix: After pause_turn, send the content back unchanged as the last message, and ask again.

  - name: call-cut
    about:
      en: The response ends inside the call's last value. Do not run it.
      pt-BR: A resposta termina dentro do último valor da chamada. Não a execute.
    link: &cut guides/tool-calls.md#cut
    content: &half ["I'll check.", HALF_CALL]
    # The fault takes away message_delta, and this stop reason with it. Its only effect is that
    # the call's block is left open.
    stop_reason: max_tokens
    fault: cut
    left_out: 2
    must: not-run
    fix: Run a call only after message_stop has come. If it does not, ask again or fail.

  - name: call-max-tokens
    about:
      en: The token limit stops the call inside its last value. Do not run it.
      pt-BR: O limite de tokens interrompe a chamada dentro do último valor. Não a execute.
    link: *cut
    content: *half
    stop_reason: max_tokens
    must: not-run
    fix: &check-stop-reason Run a call only if the stop reason is tool_use. After max_tokens, raise the limit or fail.

  - name: call-empty
    about:
      en: The token limit stops the call before its first argument. Do not run it.
      pt-BR: O limite de tokens interrompe a chamada antes do primeiro argumento. Não a execute.
    link: *cut
    # No text parses as no arguments, so a program that only checks the JSON runs this one.
    content: ["I'll check.", EMPTY_CALL]
    stop_reason: max_tokens
    must: not-run
    fix: *check-stop-reason

  - name: call-invalid
    about:
      en: The call closes on unfinished JSON, with the stop reason `tool_use`. Do not run it.
      pt-BR: A chamada fecha com um JSON inacabado e o motivo de parada `tool_use`. Não a execute.
    link: *cut
    content: *half
    must: not-run
    fix: Join the call's fragments and parse them strictly, since helpers repair unfinished JSON. If that fails, send an error result.

  - name: call-refused
    about:
      en: The whole call, then a refusal. Do not run it.
      pt-BR: A chamada inteira, depois uma recusa. Não a execute.
    link: reference/stop-reasons.md#refusal
    content: ["I'll check.", CALL]
    stop_reason: refusal
    must: not-run
    fix: Run a call only if the stop reason is tool_use. After a refusal, discard the whole response.

  - name: fails-after-call
    about:
      en: The request that carries the result gets an `error` event. Keep the result if you ask again.
      pt-BR: A requisição que leva o resultado recebe um evento `error`. Mantenha o resultado se pedir de novo.
    link: guides/retries.md#failures
    content: ["I'll check.", CALL]
    must: keep-result
    fix: Retry the one request that failed, with the result in it. If the whole loop starts again, the tool runs twice.
