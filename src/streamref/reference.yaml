# yaml-language-server: $schema=data/reference.schema.json
#
# The single source for the tables, the diagram, the stream checker and the review diff.
# Lists keep display order. CONTRIBUTING.md explains the keys.
version: 1

sources:
  - name: sdk
    title: anthropic-sdk-python
    url: https://github.com/anthropics/anthropic-sdk-python
  - name: streaming
    title: Streaming messages
    url: https://platform.claude.com/docs/en/build-with-claude/streaming
  - name: errors
    title: Errors
    url: https://platform.claude.com/docs/en/api/errors
  - name: stop-reasons
    title: Handling stop reasons
    url: https://platform.claude.com/docs/en/build-with-claude/handling-stop-reasons
  - name: refusals
    title: Refusals and fallback
    url: https://platform.claude.com/docs/en/build-with-claude/refusals-and-fallback
  - name: thinking
    title: Thinking
    url: https://platform.claude.com/docs/en/build-with-claude/thinking
  - name: compaction
    title: Compaction on demand
    url: https://platform.claude.com/docs/en/build-with-claude/compaction-on-demand
  - name: server-tools
    title: Server tools
    url: https://platform.claude.com/docs/en/agents-and-tools/tool-use/server-tools
  - name: tool-calls
    title: Handle tool calls
    url: https://platform.claude.com/docs/en/agents-and-tools/tool-use/handle-tool-calls
  - name: prefix-checks
    title: Prefix checks on thinking blocks
    url: https://platform.claude.com/docs/en/build-with-claude/preserved-thinking/prefix-checks
  - name: empty-text-report
    title: anthropics/anthropic-sdk-python#461
    url: https://github.com/anthropics/anthropic-sdk-python/issues/461
  - name: empty-turn-report
    title: anthropics/claude-code#3196
    url: https://github.com/anthropics/claude-code/issues/3196
  - name: tool-input-report
    title: anthropics/claude-code#6696
    url: https://github.com/anthropics/claude-code/issues/6696

events:
  - name: message_start
    kind: message
    status: stable
    source: streaming
    next: [content_block_start, message_delta, message_stop]
    when:
      en: Once, first
      pt-BR: Uma vez, no início
    summary:
      en: Opens the message, with its id, its model and a first token count.
      pt-BR: Abre a mensagem, com o id, o modelo e uma primeira contagem de tokens.
    advice:
      en: Keep `message`{.plain} and merge every later event into it. Its token counts are not final. When code that the model wrote calls your tools (programmatic tool calling), the message can already hold content and a stop reason, and `message_stop` then comes next.
      pt-BR: Guarde `message`{.plain} e mescle nela todos os eventos seguintes. As contagens de tokens ainda não são as finais. Quando um código escrito pelo modelo chama as suas ferramentas (chamada programática de ferramentas), a mensagem já pode trazer conteúdo e um motivo de parada, e o `message_stop` vem logo em seguida.
    fields:
      - name: message
        type: Message
        summary:
          en: The same object as a non-streaming response, not yet filled in.
          pt-BR: O mesmo objeto de uma resposta sem streaming, ainda não preenchido.

  - name: content_block_start
    kind: other
    status: stable
    source: streaming
    next: [content_block_delta, content_block_stop, message_delta]
    when:
      en: Once for each block
      pt-BR: Uma vez por bloco
    summary:
      en: Opens a block and says what it is, such as text, thinking or a tool call.
      pt-BR: Abre um bloco e diz o que ele é, como texto, pensamento ou chamada de ferramenta.
    advice:
      en: Store `content_block` under its `index`{.plain}. Only this event gives a tool call's id and name. Some blocks have all their content here, and get no deltas.
      pt-BR: Guarde `content_block` na posição indicada por `index`{.plain}. Só este evento traz o id e o nome de uma chamada de ferramenta. Alguns blocos já vêm com todo o conteúdo e não recebem deltas.
    fields:
      - name: index
        type: int
        summary:
          en: The block's position in the message's content, from 0, with no gaps.
          pt-BR: A posição do bloco no conteúdo da mensagem, a partir de 0, sem saltos.
      - name: content_block
        type: ContentBlock
        summary:
          en: The block as it starts. Its `type`{.plain} says what kind of block it is.
          pt-BR: O bloco em seu estado inicial. O `type`{.plain} diz que tipo de bloco é.

  - name: content_block_delta
    kind: other
    status: stable
    source: streaming
    next: [content_block_delta, content_block_stop, message_delta]
    when:
      en: Zero or more times for each block
      pt-BR: Zero ou mais vezes por bloco
    summary:
      en: Carries the next piece of one block.
      pt-BR: Traz o próximo pedaço de um bloco.
    advice:
      en: Check `delta.type`{.plain} before you read any other field. Only a `text_delta` has `delta.text`.
      pt-BR: Verifique `delta.type`{.plain} antes de ler qualquer outro campo. Só um `text_delta` tem `delta.text`.
    fields:
      - name: index
        type: int
        summary:
          en: The block that this piece belongs to.
          pt-BR: O bloco a que este pedaço pertence.
      - name: delta
        type: ContentBlockDelta
        summary:
          en: The piece itself. Its type decides how you merge it into the block.
          pt-BR: O pedaço em si. O tipo dele define como você o mescla ao bloco.
      - name: replayed
        type: bool | None
        optional: true
        status: beta
        summary:
          en: True if this response resumes an earlier response that already sent this piece. Merge the piece, but do not show it again.
          pt-BR: Verdadeiro se esta resposta retoma uma anterior que já enviou este pedaço. Mescle o pedaço, mas não o exiba de novo.

  - name: content_block_stop
    kind: other
    status: stable
    source: streaming
    next: [content_block_start, message_delta]
    helper_adds: [content_block]
    when:
      en: Once for each block. It may be missing for the last block, if the model was interrupted
      pt-BR: Uma vez por bloco. Pode faltar no último bloco, se o modelo foi interrompido
    summary:
      en: Closes a block. The API sends no content with this event.
      pt-BR: Fecha um bloco. A API não envia conteúdo neste evento.
    advice:
      en: A closed block may still be unfinished. The token limit can stop a tool call in the middle of its JSON, and only the later `message_delta` tells you so. In `messages.stream()`, the SDK adds `.content_block`{.plain} to this event.
      pt-BR: Um bloco fechado ainda pode estar inacabado. O limite de tokens pode interromper uma chamada de ferramenta no meio do JSON, e só o `message_delta`, que vem depois, informa isso. Em `messages.stream()`, o SDK acrescenta `.content_block`{.plain} a este evento.
    fields:
      - name: index
        type: int
        summary:
          en: The block that closes.
          pt-BR: O bloco que se fecha.
      - name: incomplete
        type: bool | None
        optional: true
        status: beta
        summary:
          en: If true, the block is unfinished. Remove it from the content, and never run it as a tool call. A `fallback` block may then reuse the same index.
          pt-BR: Se for verdadeiro, o bloco está inacabado. Tire-o do conteúdo e nunca o execute como chamada de ferramenta. Um bloco `fallback` pode então reutilizar o mesmo índice.

  - name: message_delta
    kind: message
    status: stable
    source: streaming
    next: [message_delta, message_stop]
    when:
      en: After the last block, once or more. It is absent only if `message_start` holds the stop reason
      pt-BR: Após o último bloco, uma ou mais vezes. Só falta se o `message_start` já trouxer o motivo de parada
    summary:
      en: Says why the model stopped, and gives the final token counts.
      pt-BR: Diz por que o modelo parou e traz as contagens finais de tokens.
    advice:
      en: Copy the fields of `delta`{.plain} into the message. Let each non-null field of `usage` replace the earlier value. The counts are totals so far, so never add them to the earlier counts.
      pt-BR: Copie os campos de `delta`{.plain} para a mensagem. Cada campo não nulo de `usage` substitui o valor anterior. As contagens são totais acumulados, então nunca as some às anteriores.
    fields:
      - name: delta
        type: Delta
        summary:
          en: The fields of the message that change.
          pt-BR: Os campos da mensagem que mudam.
      - name: usage
        type: MessageDeltaUsage
        summary:
          en: The token totals so far. This field is next to `delta`{.plain}, not inside it.
          pt-BR: Os totais de tokens até aqui. Este campo fica ao lado de `delta`{.plain}, e não dentro dele.
      - name: context_management
        type: ContextManagementResponse | None
        optional: true
        status: beta
        summary:
          en: What the server cleared from the context. Copy it to the message.
          pt-BR: O que o servidor removeu do contexto. Copie para a mensagem.
      - name: input_transformations
        type: list[sdk.ThinkingDroppedInputTransformation | sdk.ThinkingMismatchAllowedInputTransformation] | None
        optional: true
        status: beta
        summary:
          en: The API sends this list after a fallback to another model. It replaces the list from `message_start`.
          pt-BR: A API envia esta lista depois de um fallback para outro modelo. Ela substitui a lista do `message_start`.

  - name: message_stop
    kind: message
    status: stable
    source: streaming
    helper_adds: [message]
    when:
      en: Once, last
      pt-BR: Uma vez, no fim
    summary:
      en: Ends the message. Only this event proves that the entire stream arrived.
      pt-BR: Encerra a mensagem. Só este evento prova que o stream chegou até o fim.
    advice:
      en: Check that this event came, because the SDK raises nothing when it is missing. The API sends the event with no content, and `messages.stream()` adds `.message`{.plain}.
      pt-BR: Confira se este evento chegou, pois o SDK não lança exceção quando ele falta. A API envia o evento sem conteúdo, e `messages.stream()` acrescenta `.message`{.plain}.

  - name: ping
    kind: other
    status: stable
    source: streaming
    anywhere: true
    sdk_exception: The SDK drops pings before it builds an event, so it has no type for them.
    when:
      en: At any point, any number of times
      pt-BR: A qualquer momento, qualquer número de vezes
    summary:
      en: Keeps the connection alive, and carries nothing.
      pt-BR: Mantém a conexão aberta e não traz dados.
    advice:
      en: The SDK never gives you this event. If you write your own parser, skip pings. Each ping resets the read timeout, so that timeout cannot limit a stream's total time.
      pt-BR: O SDK nunca entrega este evento. Se você escrever o seu próprio parser, ignore os pings. Cada ping reinicia o timeout de leitura, por isso esse timeout não limita a duração total de um stream.

  - name: error
    kind: error
    status: stable
    source: streaming
    anywhere: true
    sdk_exception: The SDK raises this event as an exception, so it is not in the event union.
    when:
      en: At any point, even first
      pt-BR: A qualquer momento, até no início
    summary:
      en: Reports a failure that happened after the API sent status 200, and ends the stream.
      pt-BR: Informa uma falha ocorrida depois que a API enviou o status 200 e encerra o stream.
    advice:
      en: The SDK raises `APIStatusError` with status 200 and does not retry. Check the exception's `.type`{.plain} to decide whether to retry. No `message_stop` follows.
      pt-BR: O SDK lança `APIStatusError` com status 200 e não tenta de novo. Verifique o `.type`{.plain} da exceção para saber se vale tentar de novo. Nenhum `message_stop` vem depois.
    fields:
      - name: error
        type: ErrorObject
        summary:
          en: What went wrong.
          pt-BR: O que deu errado.
      - name: request_id
        type: str | None
        optional: true
        summary:
          en: Identifies the request. Log this id, and quote it when you ask for support.
          pt-BR: Identifica a requisição. Registre este id em log e informe-o ao pedir suporte.

deltas:
  - name: text_delta
    status: stable
    source: sdk
    blocks: [text]
    merge: append
    into: {text: text}
    summary:
      en: The next piece of the answer.
      pt-BR: O próximo pedaço da resposta.
    fields:
      - name: text
        type: str
        summary:
          en: The new text. Show it unchanged. It can end in the middle of a word.
          pt-BR: O texto novo. Exiba-o como veio. Ele pode terminar no meio de uma palavra.

  - name: input_json_delta
    status: stable
    source: sdk
    blocks: [tool_use, server_tool_use, mcp_tool_use]
    merge: parse
    into: {partial_json: input}
    summary:
      en: The next fragment of a tool call's arguments.
      pt-BR: O próximo fragmento dos argumentos de uma chamada de ferramenta.
    advice:
      en: Join the fragments that have the same index, and parse the result once. If the joined text is empty, keep the `input`{.plain} from `content_block_start`. If the text does not parse, the call is unfinished or invalid, so do not run it.
      pt-BR: Junte os fragmentos do mesmo índice e faça o parse uma única vez. Se o texto resultante for vazio, use o `input`{.plain} do `content_block_start`. Se o parse falhar, a chamada está inacabada ou é inválida, então não a execute.
    fields:
      - name: partial_json
        type: str
        summary:
          en: A fragment of the tool's arguments, as JSON text. It can end anywhere, and the first fragment is usually empty.
          pt-BR: Um fragmento dos argumentos da ferramenta, em texto JSON. Ele pode terminar em qualquer ponto, e o primeiro fragmento costuma vir vazio.

  - name: thinking_delta
    status: stable
    source: sdk
    blocks: [thinking]
    merge: append
    into: {thinking: thinking}
    summary:
      en: The next piece of the model's thinking.
      pt-BR: O próximo pedaço do pensamento do modelo.
    advice:
      en: When the request's thinking `display` is `omitted`, the API hides the text. The block then gets one empty `thinking_delta`, or no `thinking_delta` at all.
      pt-BR: Quando o `display` do pensamento na requisição é `omitted`, a API esconde o texto. O bloco então recebe um único `thinking_delta` vazio, ou nenhum `thinking_delta`.
    fields:
      - name: thinking
        type: str
        summary:
          en: The new thinking text, which can be empty. Show it apart from the answer.
          pt-BR: O novo texto do pensamento, que pode ser vazio. Exiba-o separado da resposta.
      - name: estimated_tokens
        type: int | None
        optional: true
        status: beta
        summary:
          en: A rough count of the hidden thinking tokens since the previous delta. Add these counts up for a progress bar, never for billing.
          pt-BR: Uma contagem aproximada dos tokens de pensamento oculto desde o delta anterior. Some essas contagens para uma barra de progresso, nunca para cobrança.

  - name: signature_delta
    status: stable
    source: sdk
    blocks: [thinking]
    merge: replace
    into: {signature: signature}
    summary:
      en: The entire signature of a thinking block, sent as the block's last delta.
      pt-BR: A assinatura inteira de um bloco de pensamento, enviada como último delta do bloco.
    advice:
      en: The signature comes in one piece, so store it in the block and do not append to it. The API rejects a thinking block that you send back without its signature.
      pt-BR: A assinatura vem de uma vez só, então guarde-a no bloco sem concatenar. A API rejeita um bloco de pensamento que você envia de volta sem a assinatura.
    fields:
      - name: signature
        type: str
        summary:
          en: A value that only the API can read. Keep it unchanged.
          pt-BR: Um valor que só a API consegue ler. Guarde-o sem alterar.

  - name: citations_delta
    status: stable
    source: sdk
    blocks: [text]
    merge: add
    into: {citation: citations}
    summary:
      en: One source for the text of this block.
      pt-BR: Uma fonte para o texto deste bloco.
    advice:
      en: A citation can arrive before the text that it supports, so wait until the block stops to write the footnote mark.
      pt-BR: A citação pode chegar antes do texto que ela fundamenta, então espere o bloco fechar para escrever a marca da citação.
    fields:
      - name: citation
        type: Citation
        summary:
          en: One complete citation. Its `type`{.plain} says how it points to the source, such as by page or by URL.
          pt-BR: Uma citação completa. O `type`{.plain} diz como ela aponta para a fonte, por exemplo por página ou por URL.

  - name: compaction_delta
    status: beta
    source: sdk
    blocks: [compaction]
    merge: replace
    into: {content: content, encrypted_content: encrypted_content}
    summary:
      en: The entire summary that replaces the earlier messages of a conversation.
      pt-BR: O resumo inteiro que substitui as mensagens anteriores de uma conversa.
    advice:
      en: Only `client.beta.messages.stream()` puts the summary in the block; `client.messages.stream()` loses it. A summary that you asked for with the `compaction`{.plain} parameter arrives in the block's start event instead.
      pt-BR: Só `client.beta.messages.stream()` coloca o resumo no bloco; `client.messages.stream()` o perde. Já um resumo pedido com o parâmetro `compaction`{.plain} chega no evento de início do bloco.
    fields:
      - name: content
        type: str | None
        optional: true
        summary:
          en: The summary, or null if none was made.
          pt-BR: O resumo, ou nulo se nenhum foi feito.
      - name: encrypted_content
        type: str | None
        optional: true
        summary:
          en: A value that only the API can read. Store it in the block.
          pt-BR: Um valor que só a API consegue ler. Guarde-o no bloco.

blocks:
  - name: text
    kind: text
    status: stable
    source: sdk
    incomplete_keeps: {text: text, citations: citations}
    summary:
      en: Prose for the user.
      pt-BR: Texto para o usuário.
    advice:
      en: One answer can span many text blocks, especially when it has citations. Join the blocks with nothing in between.
      pt-BR: Uma resposta pode ocupar vários blocos de texto, sobretudo quando tem citações. Junte os blocos sem separador.
    send_back:
      en: The block unchanged, unless its text is empty. Leave out an empty block, because users report that the API rejects it.
      pt-BR: O bloco inalterado, a menos que o texto esteja vazio. Omita um bloco vazio, pois há relatos de que a API o rejeita.
    fields:
      - name: text
        type: str
        summary:
          en: An empty string when the block starts. Each `text_delta` adds to it.
          pt-BR: Uma string vazia quando o bloco abre. Cada `text_delta` acrescenta um pedaço.
      - name: citations
        type: list[Citation] | None
        optional: true
        summary:
          en: The sources that the block cites. If the block has no list when its first `citations_delta` arrives, create the list.
          pt-BR: As fontes que o bloco cita. Se o bloco não tiver a lista quando o primeiro `citations_delta` chegar, crie a lista.

  - name: thinking
    kind: thinking
    status: stable
    source: thinking
    needs: signature
    incomplete_keeps: {thinking: thinking}
    summary:
      en: The model's reasoning, with a signature. The API sends a summary of the reasoning, or leaves the text out.
      pt-BR: O pensamento do modelo, com uma assinatura. A API envia um resumo do pensamento ou omite o texto.
    send_back:
      en: The block unchanged and in its place, with its signature, even when its text is empty. The model needs the block when you return tool results. In other turns the block is optional, and only newer models read thinking from earlier turns. Leave out thinking that came before a `fallback` block.
      pt-BR: O bloco inalterado e na mesma posição, com a assinatura, mesmo que o texto seja vazio. O modelo precisa do bloco quando você devolve resultados de ferramentas. Nos outros turnos o bloco é opcional, e só os modelos mais novos leem o pensamento de turnos anteriores. Deixe de fora o pensamento que veio antes de um bloco `fallback`.
    fields:
      - name: thinking
        type: str
        summary:
          en: Empty when the block starts. The text stays empty if the request's thinking `display` is `omitted`.
          pt-BR: Vazio quando o bloco abre. O texto continua vazio se o `display` do pensamento na requisição for `omitted`.
      - name: signature
        type: str
        optional: true
        sdk_exception: The value comes in signature_delta, and some public fixtures leave the empty placeholder out.
        summary:
          en: An empty placeholder until `signature_delta` replaces it.
          pt-BR: Um valor vazio provisório, até o `signature_delta` substituí-lo.

  - name: redacted_thinking
    kind: thinking
    status: stable
    source: thinking
    summary:
      en: Thinking that the API encrypted for safety reasons. The block arrives complete, with no deltas.
      pt-BR: Pensamento que a API criptografou por segurança. O bloco chega completo, sem deltas.
    send_back:
      en: The block unchanged and in its place, by the same rules as a `thinking` block. If your code keeps blocks by type, keep this type too.
      pt-BR: O bloco inalterado e na mesma posição, pelas mesmas regras de um bloco `thinking`. Se o seu código filtra os blocos por tipo, mantenha este tipo também.
    fields:
      - name: data
        type: str
        summary:
          en: The encrypted thinking. There is nothing here to show to the user.
          pt-BR: O pensamento criptografado. Não há nada aqui para exibir ao usuário.

  - name: tool_use
    kind: tool
    status: stable
    source: sdk
    client_runs: true
    include: [ToolCall, Called]
    incomplete_keeps: {tool_use_id: id, name: name, partial_json: partial_json, caller: caller, toolset_name: toolset_name}
    summary:
      en: A call to one of your tools, for you to run.
      pt-BR: Uma chamada a uma ferramenta sua, para você executar.
    advice:
      en: Run the call only after `message_stop`, when the stop reason is `tool_use`{.stop} and the input parses as JSON. Do not run a call that came before a `fallback` block.
      pt-BR: Execute a chamada só depois do `message_stop`, quando o motivo de parada for `tool_use`{.stop} e a entrada for JSON válido. Não execute uma chamada que veio antes de um bloco `fallback`.
    send_back:
      en: The block with its parsed input, then a user turn with a `tool_result` that names the block's id. For a call that came before a `fallback` block, send neither the block nor a result.
      pt-BR: O bloco com a entrada após o parse, e depois um turno do usuário com um `tool_result` que cite o id do bloco. Se a chamada veio antes de um bloco `fallback`, não envie nem o bloco nem um resultado.
    fields:
      - name: toolset_name
        type: str | None
        optional: true
        summary:
          en: The toolset that the tool belongs to, if any.
          pt-BR: O conjunto de ferramentas a que ela pertence, se houver.

  - name: server_tool_use
    kind: tool
    status: stable
    source: server-tools
    include: [ToolCall, Called]
    incomplete_keeps: {tool_use_id: id, name: name, partial_json: partial_json, caller: caller}
    summary:
      en: A call that the API runs itself, such as a web search.
      pt-BR: Uma chamada que a própria API executa, como uma busca na web.
    advice:
      en: You can show that the call is in progress, but do not run it or send a result. The result arrives in a later block, possibly in the next response.
      pt-BR: Você pode mostrar que a chamada está em andamento, mas não a execute nem envie resultado. O resultado chega em um bloco posterior, talvez na próxima resposta.
    send_back:
      en: The block unchanged, with the same `tools` in the request. If the block came before a `fallback` block and has no result, leave it out.
      pt-BR: O bloco inalterado, com as mesmas `tools` na requisição. Se o bloco veio antes de um bloco `fallback` e não tem resultado, deixe-o de fora.

  - name: web_search_tool_result
    kind: tool
    status: stable
    source: sdk
    include: [ToolResult, Called]
    summary:
      en: The pages that a web search found.
      pt-BR: As páginas que uma busca na web encontrou.
    fields:
      - name: content
        type: list[sdk.WebSearchResultBlock] | sdk.WebSearchToolResultErrorObject
        summary:
          en: A list of results if the search worked, and an error object if it failed. Check which you have before you loop over the value.
          pt-BR: Uma lista de resultados se a busca funcionou, e um objeto de erro se ela falhou. Verifique qual dos dois veio antes de percorrer o valor.

  - name: web_fetch_tool_result
    kind: tool
    status: stable
    source: sdk
    include: [ToolResult, Called]
    summary:
      en: The document that a web fetch retrieved.
      pt-BR: O documento obtido por um acesso à web.
    fields:
      - name: content
        type: sdk.WebFetchBlock | sdk.WebFetchToolResultErrorBlock
        summary:
          en: The document or an error. The `type`{.plain} says which.
          pt-BR: O documento ou um erro. O `type`{.plain} diz qual dos dois.

  - name: code_execution_tool_result
    kind: tool
    status: stable
    source: sdk
    include: [ToolResult]
    summary:
      en: The outcome of code that ran in the API's container.
      pt-BR: O resultado de código executado no contêiner da API.
    fields:
      - name: content
        type: sdk.CodeExecutionResultBlock | sdk.EncryptedCodeExecutionResultBlock | sdk.CodeExecutionToolResultErrorObject
        summary:
          en: The output, plain or encrypted, or an error.
          pt-BR: A saída, em texto claro ou criptografada, ou um erro.

  - name: bash_code_execution_tool_result
    kind: tool
    status: stable
    source: sdk
    include: [ToolResult]
    summary:
      en: The outcome of a shell command in the container.
      pt-BR: O resultado de um comando de shell no contêiner.
    fields:
      - name: content
        type: sdk.BashCodeExecutionResultBlock | sdk.BashCodeExecutionToolResultErrorObject
        summary:
          en: The output and return code, or an error.
          pt-BR: A saída e o código de retorno, ou um erro.

  - name: text_editor_code_execution_tool_result
    kind: tool
    status: stable
    source: sdk
    include: [ToolResult]
    summary:
      en: The outcome of viewing, creating or editing a file in the container.
      pt-BR: O resultado de ver, criar ou editar um arquivo no contêiner.
    fields:
      - name: content
        type: sdk.TextEditorCodeExecutionViewResultBlock | sdk.TextEditorCodeExecutionCreateResultBlock | sdk.TextEditorCodeExecutionStrReplaceResultBlock | sdk.TextEditorCodeExecutionToolResultErrorObject
        summary:
          en: The result, whose type depends on the operation, or an error.
          pt-BR: O resultado, cujo tipo depende da operação, ou um erro.

  - name: tool_search_tool_result
    kind: tool
    status: stable
    source: sdk
    include: [ToolResult]
    summary:
      en: The tools that a tool search found.
      pt-BR: As ferramentas que uma busca de ferramentas encontrou.
    fields:
      - name: content
        type: sdk.ToolSearchToolSearchResultBlock | sdk.ToolSearchToolResultErrorObject
        summary:
          en: References to the tools, or an error.
          pt-BR: Referências às ferramentas, ou um erro.

  - name: container_upload
    kind: other
    status: stable
    source: sdk
    summary:
      en: A file that was uploaded to the container.
      pt-BR: Um arquivo enviado ao contêiner.
    fields:
      - name: file_id
        type: str
        summary:
          en: Identifies the file.
          pt-BR: Identifica o arquivo.

  - name: mcp_tool_use
    kind: tool
    status: beta
    source: sdk
    include: [ToolCall]
    incomplete_keeps: {tool_use_id: id, name: name, partial_json: partial_json, server_name: server_name}
    summary:
      en: A call that the API makes to an MCP server for you.
      pt-BR: Uma chamada que a API faz a um servidor MCP por você.
    advice:
      en: The API runs the call, so do not run it yourself. Use `client.beta.messages.stream()`, because `client.messages.stream()` loses the call's input.
      pt-BR: A API executa a chamada, então não a execute você mesmo. Use `client.beta.messages.stream()`, pois `client.messages.stream()` perde a entrada da chamada.
    fields:
      - name: server_name
        type: str
        summary:
          en: Which of your MCP servers is called.
          pt-BR: Qual dos seus servidores MCP é chamado.

  - name: mcp_tool_result
    kind: tool
    status: beta
    source: sdk
    include: [ToolResult]
    summary:
      en: What an MCP server answered.
      pt-BR: O que um servidor MCP respondeu.
    fields:
      - name: content
        type: str | list[sdk.TextBlock | sdk.MCPToolResultImageBlock]
        summary:
          en: A string, or a list of text and images. Handle both.
          pt-BR: Uma string, ou uma lista de textos e imagens. Trate os dois casos.
      - name: is_error
        type: bool
        summary:
          en: True if the call failed. The stream goes on.
          pt-BR: Verdadeiro se a chamada falhou. O stream continua.

  - name: mcp_tool_listing
    kind: tool
    status: beta
    source: sdk
    summary:
      en: The tools that the API fetched from an MCP server.
      pt-BR: As ferramentas que a API obteve de um servidor MCP.
    send_back:
      en: The block unchanged, so that the API need not ask the server again.
      pt-BR: O bloco inalterado, para que a API não precise consultar o servidor de novo.
    fields:
      - name: mcp_server_name
        type: str
        summary:
          en: The server that was asked.
          pt-BR: O servidor consultado.
      - name: tools
        type: list[sdk.MCPTool]
        summary:
          en: Each tool's name, description and input schema.
          pt-BR: O nome, a descrição e o esquema de entrada de cada ferramenta.

  - name: advisor_tool_result
    kind: tool
    status: beta
    source: sdk
    include: [ToolResult]
    summary:
      en: The reply of an advisor, which is a second model that the main model consults.
      pt-BR: A resposta de um consultor, que é um segundo modelo ao qual o modelo principal recorre.
    fields:
      - name: content
        type: sdk.AdvisorResultBlock | sdk.AdvisorRedactedResultBlock | sdk.AdvisorToolResultErrorObject
        summary:
          en: The advice, plain or redacted, or an error.
          pt-BR: O conselho, em texto claro ou criptografado, ou um erro.

  - name: compaction
    kind: other
    status: beta
    source: compaction
    summary:
      en: A summary that stands in for earlier messages.
      pt-BR: Um resumo que toma o lugar de mensagens anteriores.
    send_back:
      en: The block with every field unchanged. If you asked for the summary with the `compaction`{.plain} parameter, put the block first in `messages` and remove the messages that it summarizes. If the API compacted by itself, append the response as usual.
      pt-BR: O bloco com todos os campos inalterados. Se você pediu o resumo com o parâmetro `compaction`{.plain}, ponha o bloco no início de `messages` e remova as mensagens que ele resume. Se a API compactou por conta própria, acrescente a resposta como de costume.
    fields:
      - name: content
        type: str | None
        optional: true
        summary:
          en: The summary, or null until `compaction_delta` brings it. If it stays null, no summary was made, so keep your messages.
          pt-BR: O resumo, ou nulo até o `compaction_delta` trazê-lo. Se continuar nulo, nenhum resumo foi feito, então mantenha as suas mensagens.
      - name: encrypted_content
        type: str | None
        optional: true
        summary:
          en: Data from earlier compactions, which only the API can read.
          pt-BR: Dados de compactações anteriores, que só a API consegue ler.
      - name: signature
        type: str | None
        optional: true
        summary:
          en: Lets the API verify the summary. Keep the signature in the block.
          pt-BR: Permite à API verificar o resumo. Mantenha a assinatura no bloco.
      - name: tool_changes
        type: list[sdk.ResponseToolAdditionBlock | sdk.ResponseToolRemovalBlock] | None
        optional: true
        summary:
          en: The tools that the summarized messages added or removed.
          pt-BR: As ferramentas que as mensagens resumidas adicionaram ou removeram.

  - name: fallback
    kind: other
    status: beta
    source: refusals
    sets: {model: to.model}
    summary:
      en: Marks where one model declined and another took over, in the same stream.
      pt-BR: Marca o ponto em que um modelo recusou e outro assumiu, no mesmo stream.
    advice:
      en: Update the message's model from `to.model`{.plain}, because `message_start` may name the model that declined.
      pt-BR: Atualize o modelo da mensagem com `to.model`{.plain}, pois o `message_start` pode citar o modelo que recusou.
    send_back:
      en: The block, in its place. From the blocks before the last `fallback`, leave out `thinking`, `redacted_thinking`, `connector_text`, `tool_use`, and any `server_tool_use` that has no result.
      pt-BR: O bloco, na mesma posição. Dos blocos anteriores ao último `fallback`, deixe de fora `thinking`, `redacted_thinking`, `connector_text`, `tool_use` e todo `server_tool_use` sem resultado.
    fields:
      - name: from
        type: FallbackInfo
        summary:
          en: The model that declined. In Python the attribute is `from_`.
          pt-BR: O modelo que recusou. Em Python, o atributo é `from_`.
      - name: to
        type: FallbackInfo
        summary:
          en: The model that writes what follows.
          pt-BR: O modelo que escreve o que vem depois.
      - name: trigger
        type: FallbackTrigger
        optional: true
        sdk_exception: A public fixture of a fallback stream has no trigger.
        summary:
          en: Why another model took over.
          pt-BR: Por que outro modelo assumiu.

stop_reasons:
  - name: end_turn
    status: stable
    source: stop-reasons
    details: beta
    tool_call: unexpected
    openai: [stop]
    summary:
      en: The model finished its answer.
      pt-BR: O modelo terminou a resposta.
    advice:
      en: Use the answer. The content can be empty without anything being wrong.
      pt-BR: Use a resposta. O conteúdo pode vir vazio sem que haja erro.

  - name: tool_use
    status: stable
    source: stop-reasons
    details: beta
    tool_call: expected
    openai: [tool_calls, function_call]
    summary:
      en: The model waits for your tools.
      pt-BR: O modelo espera pelas suas ferramentas.
    advice:
      en: Run each `tool_use` block, and send all the results in one user turn. If the message has `fallback` blocks, run only the calls that come after the last `fallback`.
      pt-BR: Execute cada bloco `tool_use` e envie todos os resultados em um único turno do usuário. Se a mensagem tiver blocos `fallback`, execute só as chamadas posteriores ao último `fallback`.

  - name: max_tokens
    status: stable
    source: stop-reasons
    details: beta
    cuts: true
    openai: [length]
    include: [Resumable]
    summary:
      en: The output reached your token limit, or the model's own limit.
      pt-BR: A saída atingiu o seu limite de tokens, ou o limite do próprio modelo.
    advice:
      en: The last block is unfinished, and thinking may have used the whole limit before any text came. Never run an unfinished tool call. Ask again with a higher limit, or continue the answer.
      pt-BR: O último bloco está inacabado, e o pensamento pode ter gastado todo o limite antes de vir algum texto. Nunca execute uma chamada inacabada. Peça de novo com um limite maior, ou continue a resposta.

  - name: stop_sequence
    status: stable
    source: stop-reasons
    details: beta
    summary:
      en: The model wrote one of your stop sequences.
      pt-BR: O modelo escreveu uma das suas sequências de parada.
    advice:
      en: Read `delta.stop_sequence` to learn which sequence the model wrote.
      pt-BR: Leia `delta.stop_sequence` para saber qual sequência o modelo escreveu.

  - name: pause_turn
    status: stable
    source: stop-reasons
    details: beta
    include: [Resumable]
    summary:
      en: The API paused after running its own tools, such as web search, for a long time.
      pt-BR: A API fez uma pausa depois de muito tempo executando as próprias ferramentas, como a busca na web.
    advice:
      en: Send the content back as the assistant turn, with the same tools and no new user turn. The turn can pause again, so limit how many times you do this.
      pt-BR: Devolva o conteúdo como turno do assistente, com as mesmas ferramentas e sem novo turno do usuário. O turno pode pausar de novo, então limite o número de repetições.

  - name: refusal
    status: stable
    source: refusals
    details: stable
    cuts: true
    openai: [content_filter]
    summary:
      en: A safety classifier stopped the response. The HTTP status is still 200.
      pt-BR: Um classificador de segurança interrompeu a resposta. O status HTTP continua 200.
    advice:
      en: Discard the partial output, run no tool, and read `stop_details`. Then remove or reword the turn that caused the refusal, or send the request to another model. Otherwise the next request is likely to be refused too.
      pt-BR: Descarte a saída parcial, não execute ferramentas e leia `stop_details`. Depois, remova ou reformule o turno que causou a recusa, ou envie a requisição a outro modelo. Senão, a próxima requisição também tende a ser recusada.
    fields:
      - name: category
        type: str | None
        optional: true
        values: [cyber, bio, frontier_llm, reasoning_extraction, general_harms, cryptanalysis]
        summary:
          en: The policy area of the refusal, or null if no area fits. Use this field in your code.
          pt-BR: A área da política que motivou a recusa, ou nulo se nenhuma se aplica. Use este campo no seu código.
      - name: explanation
        type: str | None
        optional: true
        summary:
          en: An explanation for people to read. The wording can change, so do not make your code depend on it.
          pt-BR: Uma explicação para pessoas lerem. A redação pode mudar, então não faça o seu código depender dela.
      - name: recommended_model
        type: str | None
        optional: true
        status: beta
        summary:
          en: The model to use for your retry, when the API could not switch to another model itself.
          pt-BR: O modelo a usar na sua nova tentativa, quando a própria API não conseguiu trocar de modelo.
      - name: fallback_credit_token
        type: str | None
        optional: true
        status: beta
        summary:
          en: If you retry on the fallback model within five minutes, send this token with the retry. The API then refunds the extra cost of not having your prompt in that model's cache.
          pt-BR: Se você tentar de novo no modelo de fallback em até cinco minutos, envie este token na requisição. A API então reembolsa o custo extra de o seu prompt não estar no cache desse modelo.
      - name: fallback_has_prefill_claim
        type: bool | None
        optional: true
        status: beta
        summary:
          en: If true, the retry that uses the credit token may include the partial answer as an assistant turn.
          pt-BR: Se for verdadeiro, a nova tentativa que usa o token de crédito pode levar a resposta parcial como turno do assistente.
      - name: resumption
        type: RefusalResumption | None
        optional: true
        status: beta
        summary:
          en: Whether another model can take over. Null unless the request enabled resumption.
          pt-BR: Diz se outro modelo pode assumir. É nulo, a menos que a requisição ative a retomada.

  - name: model_context_window_exceeded
    status: stable
    source: stop-reasons
    details: beta
    cuts: true
    summary:
      en: Input and output together filled the context window.
      pt-BR: Entrada e saída, juntas, encheram a janela de contexto.
    advice:
      en: Treat the answer as unfinished. A higher token limit will not help, so shorten the input.
      pt-BR: Trate a resposta como inacabada. Um limite de tokens maior não ajuda, então encurte a entrada.

  - name: schema_enforcement_failed
    status: stable
    source: sdk
    details: beta
    cuts: true
    summary:
      en: The output did not match the schema of your output format, or of a tool marked as strict.
      pt-BR: A saída não seguiu o esquema do seu formato de saída, ou o de uma ferramenta marcada como estrita.
    advice:
      en: Discard the response, run none of its tool calls, and send the request again. The content can be empty, and a block can stay open. Server tools that already ran may run again.
      pt-BR: Descarte a resposta, não execute nenhuma de suas chamadas e envie a requisição de novo. O conteúdo pode vir vazio, e um bloco pode ficar aberto. As ferramentas do servidor que já rodaram podem rodar outra vez.

  - name: compaction
    status: beta
    source: sdk
    details: beta
    summary:
      en: The API replaced the earlier messages with a summary.
      pt-BR: A API substituiu as mensagens anteriores por um resumo.
    advice:
      en: If you asked for the summary, use this response as your new history, in place of the messages that you sent. If you set `pause_after_compaction`, append the response and ask again to get the answer.
      pt-BR: Se você pediu o resumo, use esta resposta como o novo histórico, no lugar das mensagens que enviou. Se usou `pause_after_compaction`, acrescente a resposta ao histórico e faça outra requisição para o modelo responder.

  - name: server_timeout
    status: beta
    source: sdk
    details: beta
    cuts: true
    include: [Resumable]
    summary:
      en: The server's time limit ran out on a request that enabled resumption.
      pt-BR: O servidor atingiu o tempo limite em uma requisição com retomada ativada.
    advice:
      en: To continue, send the resumption token from `stop_details` in the next request's `resumption`{.plain} parameter. A request that did not enable resumption gets a `timeout_error` instead.
      pt-BR: Para continuar, envie o token de retomada de `stop_details` no parâmetro `resumption`{.plain} da próxima requisição. Uma requisição que não ativou a retomada recebe um `timeout_error`.

error_types:
  - name: overloaded_error
    status: stable
    source: errors
    http: 529
    retry: true
    summary:
      en: The API is too busy for now.
      pt-BR: A API está sobrecarregada no momento.
    advice:
      en: Retry, and wait longer after each failure.
      pt-BR: Tente de novo e espere mais a cada falha.
  - name: api_error
    status: stable
    source: errors
    http: 500
    retry: true
    summary:
      en: Something failed inside the API.
      pt-BR: Algo falhou dentro da API.
    advice:
      en: Retry, and wait longer after each failure. Log the request id.
      pt-BR: Tente de novo e espere mais a cada falha. Registre o id da requisição.
  - name: timeout_error
    status: stable
    source: errors
    http: 504
    retry: true
    summary:
      en: The request ran out of time on the server.
      pt-BR: O tempo da requisição se esgotou no servidor.
    advice:
      en: Retry. If the error comes again, ask for a shorter answer.
      pt-BR: Tente de novo. Se o erro se repetir, peça uma resposta mais curta.
  - name: rate_limit_error
    status: stable
    source: errors
    http: 429
    retry: true
    summary:
      en: Your organization went over a rate limit, or reached its spending cap.
      pt-BR: A sua organização excedeu um limite de requisições ou atingiu o teto de gastos.
    advice:
      en: Wait for the seconds in the `retry-after` header, then retry more slowly. Waiting does not cure a spending cap, whose `error_code`{.plain} is `enforced_spend_limit_reached` or `contract_spend_limit_reached`.
      pt-BR: Espere os segundos indicados no cabeçalho `retry-after` e tente de novo, mais devagar. Esperar não resolve um teto de gastos, cujo `error_code`{.plain} é `enforced_spend_limit_reached` ou `contract_spend_limit_reached`.
  - name: invalid_request_error
    status: stable
    source: errors
    http: 400
    retry: false
    summary:
      en: The API rejects the request's form or content.
      pt-BR: A API rejeita a forma ou o conteúdo da requisição.
    advice:
      en: Read the message and change the request. The API also sends this error when you reach a spending limit that you set yourself.
      pt-BR: Leia a mensagem e altere a requisição. A API também envia este erro quando você atinge um limite de gastos que você mesmo definiu.
  - name: authentication_error
    status: stable
    source: errors
    http: 401
    retry: false
    summary:
      en: The API key is missing or not valid.
      pt-BR: A chave de API está ausente ou não é válida.
    advice:
      en: Check which key the client sends.
      pt-BR: Confira qual chave o cliente envia.
  - name: billing_error
    status: stable
    source: errors
    http: 402
    retry: false
    summary:
      en: There is a problem with payment.
      pt-BR: Há um problema de pagamento.
    advice:
      en: Fix the account's billing details.
      pt-BR: Corrija os dados de cobrança da conta.
  - name: permission_error
    status: stable
    source: errors
    http: 403
    retry: false
    summary:
      en: The API key has no permission to use this resource.
      pt-BR: A chave de API não tem permissão para usar este recurso.
    advice:
      en: Use a key that has access.
      pt-BR: Use uma chave que tenha acesso.
  - name: not_found_error
    status: stable
    source: errors
    http: 404
    retry: false
    summary:
      en: Something that the request names does not exist.
      pt-BR: Algo que a requisição cita não existe.
    advice:
      en: Check the model name and any ids.
      pt-BR: Confira o nome do modelo e os ids.
  - name: conflict_error
    status: stable
    source: errors
    http: 409
    retry: true
    summary:
      en: The request conflicts with the state of a resource.
      pt-BR: A requisição conflita com o estado de um recurso.
    advice:
      en: The SDK retries a 409, in case the conflict is a brief lock. If the error persists, resolve the conflict before you ask again.
      pt-BR: O SDK repete a requisição após um 409, pois o conflito pode ser um bloqueio passageiro. Se o erro persistir, resolva o conflito antes de pedir de novo.
  - name: request_too_large
    status: stable
    source: errors
    http: 413
    retry: false
    sdk_exception: The errors page lists it, but the SDK's ErrorType does not.
    summary:
      en: The request has too many bytes.
      pt-BR: A requisição tem bytes demais.
    advice:
      en: Send less, or upload files separately.
      pt-BR: Envie menos, ou envie os arquivos à parte.

shapes:
  - name: Message
    status: stable
    source: sdk
    inline: true
    summary:
      en: A response.
      pt-BR: Uma resposta.
    fields:
      - name: id
        type: str
        summary:
          en: Identifies the message. Do not rely on its format.
          pt-BR: Identifica a mensagem. Não dependa do formato.
      - name: type
        type: str
        values: [message]
        summary:
          en: Always this value.
          pt-BR: Sempre este valor.
      - name: role
        type: str
        values: [assistant]
        summary:
          en: The role to give this turn in your history.
          pt-BR: O papel a dar a este turno no seu histórico.
      - name: model
        type: str
        summary:
          en: The exact model that answers, even if you asked for an alias. A `fallback` block can change the model.
          pt-BR: O modelo exato que responde, mesmo que você tenha pedido um alias. Um bloco `fallback` pode trocar o modelo.
      - name: content
        type: list[ContentBlock]
        summary:
          en: Nearly always an empty list at this point. Add each block to the list.
          pt-BR: Neste ponto, quase sempre uma lista vazia. Acrescente cada bloco à lista.
      - name: stop_reason
        type: StopReason | None
        optional: true
        summary:
          en: Null until `message_delta` arrives, except in programmatic tool calling. If the value is still null at the end, the stream ended early.
          pt-BR: Nulo até o `message_delta` chegar, exceto na chamada programática de ferramentas. Se o valor continuar nulo no fim, o stream terminou antes da hora.
      - name: stop_sequence
        type: str | None
        optional: true
        summary:
          en: Null here. Read it from `message_delta`.
          pt-BR: Nulo aqui. Leia-o no `message_delta`.
      - name: stop_details
        type: StopDetails | None
        optional: true
        summary:
          en: Null here. Read it from `message_delta`.
          pt-BR: Nulo aqui. Leia-o no `message_delta`.
      - name: usage
        type: Usage
        summary:
          en: The first token counts. `message_delta` can replace any of them, even the input count.
          pt-BR: As primeiras contagens de tokens. O `message_delta` pode substituir qualquer uma, até a de entrada.
      - name: container
        type: Container | None
        optional: true
        summary:
          en: The container in which the API runs code, if a container is already in use.
          pt-BR: O contêiner em que a API executa código, se já houver um em uso.
      - name: diagnostics
        type: sdk.Diagnostics | None
        optional: true
        summary:
          en: Why the API did not find the prompt in its cache, if the request asked for this diagnosis.
          pt-BR: Por que a API não encontrou o prompt no cache, se a requisição pediu esse diagnóstico.
      - name: context_management
        type: ContextManagementResponse | None
        optional: true
        status: beta
        summary:
          en: What the server cleared from the context. Take it from `message_delta`.
          pt-BR: O que o servidor removeu do contexto. Pegue-o no `message_delta`.
      - name: incomplete_content
        type: list[sdk.IncompleteTextBlock | sdk.IncompleteThinkingBlock | sdk.IncompleteToolUseBlock | sdk.IncompleteServerToolUseBlock | sdk.IncompleteMCPToolUseBlock] | None
        optional: true
        status: beta
        summary:
          en: Empty at this point. A block that stops as `incomplete` moves from the content to this list. Never send these blocks back.
          pt-BR: Vazio neste ponto. Um bloco que fecha como `incomplete` passa do conteúdo para esta lista. Nunca envie esses blocos de volta.
      - name: input_transformations
        type: list[sdk.ThinkingDroppedInputTransformation | sdk.ThinkingMismatchAllowedInputTransformation] | None
        optional: true
        status: beta
        summary:
          en: The thinking blocks in your request that failed the API's checks, and whether the API dropped them.
          pt-BR: Os blocos de pensamento da sua requisição que não passaram nas verificações da API, e se a API os descartou.

  - name: Delta
    status: stable
    source: sdk
    inline: true
    summary:
      en: Changes to the message.
      pt-BR: Alterações na mensagem.
    fields:
      - name: stop_reason
        type: StopReason | None
        optional: true
        summary:
          en: Why the model stopped. Check this field before you use the content.
          pt-BR: Por que o modelo parou. Verifique este campo antes de usar o conteúdo.
      - name: stop_sequence
        type: str | None
        optional: true
        summary:
          en: Which of your stop sequences matched, if one did.
          pt-BR: Qual das suas sequências de parada foi encontrada, se alguma foi.
      - name: stop_details
        type: StopDetails | None
        optional: true
        summary:
          en: More about the stop, such as a refusal's category. Its `type`{.plain} repeats the stop reason.
          pt-BR: Mais sobre a parada, como a categoria de uma recusa. O `type`{.plain} repete o motivo de parada.
      - name: container
        type: Container | None
        optional: true
        summary:
          en: The container that ran code. Keep its id to reuse it.
          pt-BR: O contêiner que executou código. Guarde o id para reutilizá-lo.

  - name: ErrorObject
    status: stable
    source: sdk
    inline: true
    summary:
      en: An error.
      pt-BR: Um erro.
    fields:
      - name: type
        type: ErrorType
        summary:
          en: The kind of error. Use it to decide whether to retry.
          pt-BR: O tipo do erro. Use-o para saber se vale tentar de novo.
      - name: message
        type: str
        summary:
          en: A description for people and logs. The wording can change, so do not make your code depend on it.
          pt-BR: Uma descrição para pessoas e logs. A redação pode mudar, então não faça o seu código depender dela.
      - name: details
        type: ErrorDetails | None
        optional: true
        summary:
          en: More about the cause. Many errors have no details.
          pt-BR: Mais sobre a causa. Muitos erros não trazem detalhes.

  - name: ErrorDetails
    status: stable
    source: sdk
    inline: true
    summary:
      en: The cause of an error, for code to read.
      pt-BR: A causa de um erro, para ser lida por código.
    fields:
      - name: error_code
        type: str
        summary:
          en: A stable name for the cause, such as `enforced_spend_limit_reached`. If you do not know the code, go by the error's type.
          pt-BR: Um nome estável para a causa, como `enforced_spend_limit_reached`. Se você não conhece o código, use o tipo do erro.

  - name: Container
    status: stable
    source: sdk
    topic: events
    summary:
      en: The sandbox in which the API runs code.
      pt-BR: O ambiente isolado em que a API executa código.
    fields:
      - name: id
        type: str
        summary:
          en: To reuse the container, pass this id in a later request's `container`{.plain} parameter. You must do so when code in the container waits for your tool's result.
          pt-BR: Para reutilizar o contêiner, passe este id no parâmetro `container`{.plain} de uma requisição posterior. Isso é obrigatório quando o código no contêiner espera o resultado de uma ferramenta sua.
      - name: expires_at
        type: datetime
        summary:
          en: When the container can no longer be reused. The API sends it as a string.
          pt-BR: Quando o contêiner deixa de poder ser reutilizado. A API envia o valor como string.
      - name: skills
        type: list[sdk.ContainerSkill] | None
        optional: true
        summary:
          en: The skills loaded in it.
          pt-BR: As skills carregadas nele.

  - name: ContextManagementResponse
    status: beta
    source: sdk
    topic: events
    summary:
      en: What context editing removed before the model ran.
      pt-BR: O que a edição de contexto removeu antes de o modelo rodar.
    fields:
      - name: applied_edits
        type: list[sdk.ClearToolUses20250919EditResponse | sdk.ClearThinking20251015EditResponse]
        summary:
          en: Each edit, with the tokens that it cleared.
          pt-BR: Cada edição, com os tokens que ela removeu.

  - name: ToolCall
    status: stable
    source: sdk
    summary:
      en: What every tool call has.
      pt-BR: O que toda chamada de ferramenta tem.
    fields:
      - name: id
        type: str
        summary:
          en: Ties the call to its result.
          pt-BR: Liga a chamada ao seu resultado.
      - name: name
        type: str
        summary:
          en: The tool that is called.
          pt-BR: A ferramenta chamada.
      - name: input
        type: dict
        summary:
          en: Usually `{}`, as a placeholder for the arguments. Use this value only if the joined `partial_json` is empty.
          pt-BR: Em geral `{}`, como valor provisório dos argumentos. Só use este valor se a junção de `partial_json` for vazia.

  - name: Called
    status: stable
    source: sdk
    summary:
      en: What a block has when code can make its call.
      pt-BR: O que um bloco tem quando a chamada pode partir de código.
    fields:
      - name: caller
        type: Caller | None
        optional: true
        summary:
          en: Says who made the call, which is either the model or code that the model wrote.
          pt-BR: Diz se a chamada partiu do modelo ou de código escrito por ele.

  - name: ToolResult
    status: stable
    source: sdk
    summary:
      en: What every server tool result has.
      pt-BR: O que todo resultado de ferramenta do servidor tem.
    fields:
      - name: tool_use_id
        type: str
        summary:
          en: The id of the call that this result answers.
          pt-BR: O id da chamada a que este resultado responde.

  - name: DocumentLocation
    status: stable
    source: sdk
    summary:
      en: What every citation of a document has.
      pt-BR: O que toda citação de documento tem.
    fields:
      - name: document_index
        type: int
        summary:
          en: Which of your documents is cited, counting from 0.
          pt-BR: Qual dos seus documentos é citado, contando a partir de 0.
      - name: document_title
        type: str | None
        optional: true
        summary:
          en: The document's title, if you gave it a title.
          pt-BR: O título do documento, se você deu um título a ele.
      - name: file_id
        type: str | None
        optional: true
        summary:
          en: The id of the document's file, if you uploaded it.
          pt-BR: O id do arquivo do documento, se você fez upload dele.

  - name: BlockRange
    status: stable
    source: sdk
    summary:
      en: A range of a source's content blocks.
      pt-BR: Um intervalo de blocos de conteúdo de uma fonte.
    fields:
      - name: start_block_index
        type: int
        summary:
          en: The first cited block, from 0.
          pt-BR: O primeiro bloco citado, a partir de 0.
      - name: end_block_index
        type: int
        summary:
          en: The index after the last cited block, as in a Python slice.
          pt-BR: O índice seguinte ao último bloco citado, como em um slice do Python.

  - name: Citation
    status: stable
    source: sdk
    topic: blocks
    summary:
      en: A passage of a source that supports a text block.
      pt-BR: Um trecho de uma fonte que fundamenta um bloco de texto.
    fields:
      - name: cited_text
        type: str
        summary:
          en: The passage, ready to quote.
          pt-BR: O trecho, pronto para citar.
    variants:
      - name: char_location
        status: stable
        source: sdk
        include: [DocumentLocation]
        summary:
          en: A range of characters in a plain-text document.
          pt-BR: Um intervalo de caracteres em um documento de texto simples.
        fields:
          - name: start_char_index
            type: int
            summary:
              en: Where the passage starts, from 0.
              pt-BR: Onde o trecho começa, a partir de 0.
          - name: end_char_index
            type: int
            summary:
              en: The index after the passage's last character, as in a Python slice.
              pt-BR: O índice seguinte ao último caractere do trecho, como em um slice do Python.
      - name: page_location
        status: stable
        source: sdk
        include: [DocumentLocation]
        summary:
          en: A range of pages in a PDF.
          pt-BR: Um intervalo de páginas em um PDF.
        fields:
          - name: start_page_number
            type: int
            summary:
              en: The first cited page, from 1.
              pt-BR: A primeira página citada, a partir de 1.
          - name: end_page_number
            type: int
            summary:
              en: The number of the page after the last cited page.
              pt-BR: O número da página seguinte à última citada.
      - name: content_block_location
        status: stable
        source: sdk
        include: [DocumentLocation, BlockRange]
        summary:
          en: A range of blocks in a document that you split yourself.
          pt-BR: Um intervalo de blocos em um documento que você mesmo dividiu.
      - name: web_search_result_location
        status: stable
        source: sdk
        summary:
          en: A page that web search found.
          pt-BR: Uma página que a busca na web encontrou.
        fields:
          - name: url
            type: str
            summary:
              en: The page to link to.
              pt-BR: A página para onde apontar o link.
          - name: title
            type: str | None
            optional: true
            summary:
              en: The page's title. If there is no title, show the URL.
              pt-BR: O título da página. Se não houver título, exiba a URL.
          - name: encrypted_index
            type: str
            summary:
              en: A value that only the API can read. Send it back with the block.
              pt-BR: Um valor que só a API consegue ler. Envie-o de volta com o bloco.
      - name: search_result_location
        status: stable
        source: sdk
        include: [BlockRange]
        summary:
          en: A range of blocks in a search result that you supplied.
          pt-BR: Um intervalo de blocos em um resultado de busca fornecido por você.
        fields:
          - name: search_result_index
            type: int
            summary:
              en: Which of your search results, from 0, across the whole request.
              pt-BR: Qual dos seus resultados de busca, a partir de 0, em toda a requisição.
          - name: source
            type: str
            summary:
              en: The source that you gave that result.
              pt-BR: A fonte que você indicou para esse resultado.
          - name: title
            type: str | None
            optional: true
            summary:
              en: The title that you gave that result.
              pt-BR: O título que você deu a esse resultado.

  - name: CodeCaller
    status: stable
    source: sdk
    summary:
      en: What a call from code has.
      pt-BR: O que uma chamada feita por código tem.
    fields:
      - name: tool_id
        type: str
        summary:
          en: The id of the server tool call whose code made this call.
          pt-BR: O id da chamada de ferramenta do servidor cujo código fez esta chamada.

  - name: Caller
    status: stable
    source: sdk
    topic: blocks
    summary:
      en: Who made a tool call.
      pt-BR: Quem fez uma chamada de ferramenta.
    variants:
      - name: direct
        status: stable
        source: sdk
        summary:
          en: The model itself.
          pt-BR: O próprio modelo.
      - name: code_execution_20250825
        status: stable
        source: sdk
        include: [CodeCaller]
        summary:
          en: Code in the August 2025 code execution tool.
          pt-BR: Código na ferramenta de execução de agosto de 2025.
      - name: code_execution_20260120
        status: stable
        source: sdk
        include: [CodeCaller]
        summary:
          en: Code in the January 2026 code execution tool.
          pt-BR: Código na ferramenta de execução de janeiro de 2026.

  - name: FallbackInfo
    status: beta
    source: sdk
    inline: true
    summary:
      en: One side of a fallback.
      pt-BR: Um dos lados de um fallback.
    fields:
      - name: model
        type: str
        summary:
          en: That model's name.
          pt-BR: O nome desse modelo.

  - name: FallbackTrigger
    status: beta
    source: sdk
    inline: true
    summary:
      en: The cause of a fallback.
      pt-BR: A causa de um fallback.
    fields:
      - name: type
        type: str
        values: [refusal]
        summary:
          en: The model declined for policy reasons.
          pt-BR: O modelo recusou por motivos de política.
      - name: category
        type: str | None
        optional: true
        values: [cyber, bio, frontier_llm, reasoning_extraction, general_harms, cryptanalysis]
        summary:
          en: The policy area, or null if none fits.
          pt-BR: A área da política, ou nulo se nenhuma se aplica.

  - name: Resumable
    status: beta
    source: sdk
    summary:
      en: What a stop that can be resumed has.
      pt-BR: O que tem uma parada que pode ser retomada.
    fields:
      - name: resumption
        type: Resumption
        summary:
          en: Whether the API gave you a resumption token, a string that you send back to continue the answer.
          pt-BR: Diz se a API forneceu um token de retomada, uma string que você envia de volta para continuar a resposta.

  - name: Resumption
    status: beta
    source: sdk
    topic: stop_reasons
    summary:
      en: Whether the API gave you a resumption token, with which you can continue the answer.
      pt-BR: Diz se a API forneceu um token de retomada, com o qual você pode continuar a resposta.
    variants:
      - name: available
        status: beta
        source: sdk
        summary:
          en: You can continue the answer with the resumption token.
          pt-BR: Você pode continuar a resposta com o token de retomada.
        fields:
          - name: token
            type: str
            summary:
              en: The resumption token. Within 24 hours, repeat the request with this string in the `resumption`{.plain} parameter, and with the response's content as a last assistant turn. The string can be longer than the response itself.
              pt-BR: O token de retomada. Em até 24 horas, repita a requisição com esta string no parâmetro `resumption`{.plain} e com o conteúdo da resposta como último turno do assistente. A string pode ser maior que a própria resposta.
      - name: unavailable
        status: beta
        source: sdk
        summary:
          en: The API gave no resumption token for this stop.
          pt-BR: A API não forneceu token de retomada para esta parada.

  - name: RefusalResumption
    status: beta
    source: sdk
    topic: stop_reasons
    summary:
      en: Whether another model can take over a refused turn.
      pt-BR: Diz se outro modelo pode assumir um turno recusado.
    variants:
      - name: available_on_other_model
        status: beta
        source: sdk
        summary:
          en: One of the permitted fallback models can take over the turn.
          pt-BR: Um dos modelos de fallback permitidos pode assumir o turno.
        fields:
          - name: token
            type: str
            summary:
              en: Within five minutes, repeat the request on that model, with this token in the `resumption`{.plain} parameter and without `fallbacks`.
              pt-BR: Em até cinco minutos, repita a requisição nesse modelo, com este token no parâmetro `resumption`{.plain} e sem `fallbacks`.
      - name: unavailable
        status: beta
        source: sdk
        summary:
          en: The API gave no resumption token for this refusal.
          pt-BR: A API não forneceu token de retomada para esta recusa.

  - name: RunningTotals
    status: stable
    source: sdk
    summary:
      en: The counts that both usage objects have.
      pt-BR: As contagens que os dois objetos de uso têm.
    fields:
      - name: output_tokens
        type: int
        summary:
          en: The output tokens so far, including thinking. The last value is the total, unless `iterations` lists more model runs.
          pt-BR: Os tokens de saída até aqui, incluindo o pensamento. O último valor é o total, a menos que `iterations` liste mais execuções de modelo.
      - name: cache_read_input_tokens
        type: int | None
        optional: true
        summary:
          en: The input tokens read from the prompt cache. Add them to `input_tokens` for the total input.
          pt-BR: Os tokens de entrada lidos do cache de prompt. Some-os a `input_tokens` para obter a entrada total.
      - name: cache_creation_input_tokens
        type: int | None
        optional: true
        summary:
          en: The input tokens written to the prompt cache. Add them to `input_tokens` for the total input.
          pt-BR: Os tokens de entrada gravados no cache de prompt. Some-os a `input_tokens` para obter a entrada total.
      - name: output_tokens_details
        type: OutputTokensDetails | None
        optional: true
        summary:
          en: How much of the output was thinking.
          pt-BR: Quanto da saída foi pensamento.
      - name: server_tool_use
        type: ServerToolUsage | None
        optional: true
        summary:
          en: How many requests the server tools made.
          pt-BR: Quantas requisições as ferramentas do servidor fizeram.
      - name: iterations
        type: list[Iteration] | None
        optional: true
        status: beta
        summary:
          en: The counts of each model run within this response. When this list is present, sum its entries for the totals, because the other counts leave some runs out.
          pt-BR: As contagens de cada execução de modelo dentro desta resposta. Quando esta lista vier, some os itens dela para obter os totais, pois as outras contagens deixam algumas execuções de fora.
      - name: fallback_credit
        type: FallbackCredit | None
        optional: true
        status: beta
        summary:
          en: Whether the API applied the fallback credit token that you sent.
          pt-BR: Diz se a API aplicou o token de crédito de fallback que você enviou.

  - name: Usage
    status: stable
    source: sdk
    topic: usage
    inline: true
    include: [RunningTotals]
    summary:
      en: A message's token counts.
      pt-BR: As contagens de tokens de uma mensagem.
    fields:
      - name: input_tokens
        type: int
        summary:
          en: The input tokens that were neither read from the cache nor written to it. Server tools and compaction can change this count during the response.
          pt-BR: Os tokens de entrada que não foram lidos do cache nem gravados nele. Ferramentas do servidor e compactação podem alterar esta contagem durante a resposta.
      - name: cache_creation
        type: CacheCreation | None
        optional: true
        summary:
          en: The tokens written to the cache, split by how long they stay there. Only `message_start` has this field, so keep its value.
          pt-BR: Os tokens gravados no cache, separados pelo tempo que ficam lá. Só o `message_start` traz este campo, então guarde o valor.
      - name: service_tier
        type: str | None
        optional: true
        values: [standard, priority, batch]
        summary:
          en: The tier that served the request.
          pt-BR: O nível de serviço que atendeu a requisição.
      - name: speed
        type: str | None
        optional: true
        values: [standard, fast]
        summary:
          en: The speed mode that was used.
          pt-BR: O modo de velocidade usado.
      - name: inference_geo
        type: str | None
        optional: true
        summary:
          en: The region where the model ran.
          pt-BR: A região em que o modelo rodou.

  - name: MessageDeltaUsage
    status: stable
    source: sdk
    inline: true
    include: [RunningTotals]
    summary:
      en: The counts that replace earlier ones.
      pt-BR: As contagens que substituem as anteriores.
    fields:
      - name: input_tokens
        type: int | None
        optional: true
        summary:
          en: If present, this count replaces the count from `message_start`. If not, keep the earlier count.
          pt-BR: Se vier, esta contagem substitui a do `message_start`. Se não vier, mantenha a contagem anterior.

  - name: CacheCreation
    status: stable
    source: sdk
    topic: usage
    summary:
      en: Cache writes by lifetime.
      pt-BR: Gravações no cache por duração.
    fields:
      - name: ephemeral_5m_input_tokens
        type: int
        summary:
          en: Tokens cached for five minutes.
          pt-BR: Tokens guardados por cinco minutos.
      - name: ephemeral_1h_input_tokens
        type: int
        summary:
          en: Tokens cached for an hour.
          pt-BR: Tokens guardados por uma hora.

  - name: OutputTokensDetails
    status: stable
    source: sdk
    topic: usage
    summary:
      en: A breakdown of the output count.
      pt-BR: Um detalhamento da contagem de saída.
    fields:
      - name: thinking_tokens
        type: int
        summary:
          en: The tokens of the model's full thinking, not of the summary that you see. `output_tokens` already includes them.
          pt-BR: Os tokens do pensamento completo do modelo, e não do resumo que você vê. `output_tokens` já os inclui.

  - name: ServerToolUsage
    status: stable
    source: sdk
    topic: usage
    summary:
      en: Requests made by server tools.
      pt-BR: Requisições feitas por ferramentas do servidor.
    fields:
      - name: web_search_requests
        type: int
        summary:
          en: How many searches ran.
          pt-BR: Quantas buscas foram feitas.
      - name: web_fetch_requests
        type: int
        optional: true
        sdk_exception: Some live recordings count searches only.
        summary:
          en: How many pages were fetched. Read a missing value as 0.
          pt-BR: Quantas páginas foram acessadas. Se faltar, considere 0.

  - name: ModelRun
    status: beta
    source: sdk
    summary:
      en: What an iteration by a named model has.
      pt-BR: O que tem uma iteração de um modelo identificado.
    fields:
      - name: model
        type: str
        summary:
          en: The model whose prices apply.
          pt-BR: O modelo cujos preços se aplicam.

  - name: Iteration
    status: beta
    source: sdk
    topic: usage
    summary:
      en: The counts of one model run within a response.
      pt-BR: As contagens de uma execução de modelo dentro de uma resposta.
    fields:
      - name: input_tokens
        type: int
        summary:
          en: This run's input outside the cache.
          pt-BR: A entrada desta execução fora do cache.
      - name: output_tokens
        type: int
        summary:
          en: This run's output.
          pt-BR: A saída desta execução.
      - name: cache_read_input_tokens
        type: int
        summary:
          en: This run's input read from the cache.
          pt-BR: A entrada desta execução lida do cache.
      - name: cache_creation_input_tokens
        type: int
        summary:
          en: This run's input written to the cache.
          pt-BR: A entrada desta execução gravada no cache.
      - name: cache_creation
        type: CacheCreation | None
        optional: true
        summary:
          en: This run's cache writes, split by how long they stay in the cache.
          pt-BR: As gravações desta execução no cache, separadas pelo tempo que ficam lá.
    variants:
      - name: message
        status: beta
        source: sdk
        summary:
          en: An ordinary run. The last such run tells you how full the context window is.
          pt-BR: Uma execução comum. A última desse tipo indica quanto da janela de contexto está ocupado.
        fields:
          - name: model
            type: str | None
            optional: true
            summary:
              en: The model that ran, if given.
              pt-BR: O modelo que rodou, se informado.
      - name: compaction
        status: beta
        source: sdk
        summary:
          en: The run that wrote a summary. The counts outside `iterations` leave its tokens out, so include this run when you work out the cost.
          pt-BR: A execução que escreveu um resumo. As contagens fora de `iterations` não incluem os tokens dela, então inclua esta execução ao calcular o custo.
      - name: advisor_message
        status: beta
        source: sdk
        include: [ModelRun]
        summary:
          en: A run of the advisor model. The counts outside `iterations` leave its tokens out.
          pt-BR: Uma execução do modelo consultor. As contagens fora de `iterations` não incluem os tokens dela.
      - name: fallback_message
        status: beta
        source: sdk
        include: [ModelRun]
        summary:
          en: The last run of a fallback model. If this entry is present and the stop reason is not `refusal`, a fallback model wrote the answer.
          pt-BR: A última execução de um modelo de fallback. Se este item vier e o motivo de parada não for `refusal`, foi um modelo de fallback que escreveu a resposta.

  - name: FallbackCredit
    status: beta
    source: sdk
    topic: usage
    summary:
      en: The outcome of a fallback credit token.
      pt-BR: O desfecho de um token de crédito de fallback.
    fields:
      - name: status
        type: CreditStatus
        summary:
          en: Whether the price was adjusted.
          pt-BR: Diz se o preço foi ajustado.

  - name: CreditStatus
    status: beta
    source: sdk
    topic: usage
    summary:
      en: Whether a fallback credit was applied.
      pt-BR: Diz se um crédito de fallback foi aplicado.
    variants:
      - name: redeemed
        status: beta
        source: sdk
        summary:
          en: The API bills the retry as if the conversation had used the fallback model all along.
          pt-BR: A API cobra a nova tentativa como se a conversa sempre tivesse usado o modelo de fallback.
      - name: not_applied
        status: beta
        source: sdk
        summary:
          en: The retry is billed at the normal price.
          pt-BR: A nova tentativa é cobrada pelo preço normal.
        fields:
          - name: reason
            type: str
            values: [body_mismatch, continuation_excluded, continuation_only, expired, invalid_target_model, not_enabled, reprice_unavailable, temporarily_unavailable, variant_fields_present, wrong_organization, wrong_platform, wrong_workspace]
            summary:
              en: Why the credit was refused.
              pt-BR: Por que o crédito foi recusado.
          - name: remove_to_redeem
            type: list[str] | None
            optional: true
            summary:
              en: Request fields to remove before you try the token again.
              pt-BR: Campos da requisição a remover antes de usar o token de novo.

  - name: Replayable
    status: beta
    source: sdk
    summary:
      en: What a helper event has on a resumed response.
      pt-BR: O que um evento do helper tem em uma resposta retomada.
    fields:
      - name: replayed
        type: bool | None
        optional: true
        status: beta
        summary:
          en: True if this response resumes an earlier response that already sent this piece.
          pt-BR: Verdadeiro se esta resposta retoma uma anterior que já enviou este pedaço.

helper_events:
  - name: text
    status: stable
    source: sdk
    follows: text_delta
    include: [Replayable]
    summary:
      en: Repeats the text of the delta, and adds all of the block's text so far.
      pt-BR: Repete o texto do delta e acrescenta todo o texto do bloco até aqui.
    fields:
      - name: text
        type: str
        summary:
          en: The new piece of text. Print either this field or the delta's text, not both.
          pt-BR: O novo pedaço de texto. Imprima este campo ou o texto do delta, mas não os dois.
      - name: snapshot
        type: str
        summary:
          en: All of this block's text so far. It grows with every event, so do not forward it to a client each time.
          pt-BR: Todo o texto deste bloco até aqui. Ele cresce a cada evento, então não o repasse a um cliente toda vez.
  - name: input_json
    status: stable
    source: sdk
    follows: input_json_delta
    include: [Replayable]
    summary:
      en: Repeats a fragment of a tool's arguments, and adds the arguments parsed so far.
      pt-BR: Repete um fragmento dos argumentos da ferramenta e acrescenta o parse dos argumentos até aqui.
    fields:
      - name: partial_json
        type: str
        summary:
          en: The new fragment.
          pt-BR: O fragmento novo.
      - name: snapshot
        type: object
        summary:
          en: The arguments parsed so far. The SDK leaves out a string that is unfinished, so an unfinished call looks valid. Never run the tool with this value.
          pt-BR: O parse dos argumentos até aqui. O SDK omite uma string inacabada, então uma chamada inacabada parece válida. Nunca execute a ferramenta com este valor.
  - name: thinking
    status: stable
    source: sdk
    follows: thinking_delta
    include: [Replayable]
    summary:
      en: Repeats the thinking of the delta, and adds all of the block's thinking so far.
      pt-BR: Repete o pensamento do delta e acrescenta todo o pensamento do bloco até aqui.
    fields:
      - name: thinking
        type: str
        summary:
          en: The new piece.
          pt-BR: O pedaço novo.
      - name: snapshot
        type: str
        summary:
          en: This block's reasoning so far.
          pt-BR: O pensamento deste bloco até aqui.
  - name: signature
    status: stable
    source: sdk
    follows: signature_delta
    summary:
      en: A thinking block's signature.
      pt-BR: A assinatura de um bloco de pensamento.
    fields:
      - name: signature
        type: str
        summary:
          en: The signature, which the SDK has already stored in the block.
          pt-BR: A assinatura, que o SDK já guardou no bloco.
  - name: citation
    status: stable
    source: sdk
    follows: citations_delta
    include: [Replayable]
    summary:
      en: A new citation, with the block's citations so far.
      pt-BR: Uma nova citação, com as citações do bloco até aqui.
    fields:
      - name: citation
        type: Citation
        summary:
          en: The new citation.
          pt-BR: A citação nova.
      - name: snapshot
        type: list[Citation]
        summary:
          en: All of this block's citations so far.
          pt-BR: Todas as citações deste bloco até aqui.
  - name: compaction
    status: beta
    source: sdk
    follows: compaction_delta
    summary:
      en: A compaction block's summary.
      pt-BR: O resumo de um bloco de compactação.
    fields:
      - name: content
        type: str | None
        summary:
          en: The summary, or None if none was made.
          pt-BR: O resumo, ou None se nenhum foi feito.
      - name: encrypted_content
        type: str | None
        summary:
          en: A value that only the API can read. The SDK has already stored it in the block.
          pt-BR: Um valor que só a API consegue ler. O SDK já o guardou no bloco.

# A test runs each of these, with `client` and `request` defined.
access_patterns:
  - name: text-only
    want:
      en: Text only
      pt-BR: Só o texto
    note:
      en: The shortest form. `text_stream` is a property, so do not call it. It cannot tell you whether `message_stop` came, so an answer that broke off looks finished.
      pt-BR: A forma mais curta. `text_stream` é uma propriedade, então não a chame. Ela não mostra se o `message_stop` chegou, então uma resposta interrompida parece concluída.
    sync: |
      with client.messages.stream(**request) as stream:
          for text in stream.text_stream:
              print(text, end="")
    async: |
      async with client.messages.stream(**request) as stream:
          async for text in stream.text_stream:
              print(text, end="")
  - name: typed-events
    want:
      en: Typed events
      pt-BR: Eventos tipados
    note:
      en: One object for each event that the API sends, except `ping` and `error`. The SDK does not build the message.
      pt-BR: Um objeto para cada evento que a API envia, exceto `ping` e `error`. O SDK não monta a mensagem.
    sync: |
      with client.messages.create(**request, stream=True) as stream:
          for event in stream:
              print(event.type)
    async: |
      async with await client.messages.create(**request, stream=True) as stream:
          async for event in stream:
              print(event.type)
  - name: with-helpers
    want:
      en: Helper events
      pt-BR: Eventos do helper
    note:
      en: The typed events, plus an event that the SDK adds after each delta. The SDK builds the message for you.
      pt-BR: Os eventos tipados, mais um evento que o SDK acrescenta depois de cada delta. O SDK monta a mensagem para você.
    sync: |
      with client.messages.stream(**request) as stream:
          for event in stream:
              print(event.type)
    async: |
      async with client.messages.stream(**request) as stream:
          async for event in stream:
              print(event.type)
  - name: raw-sse
    want:
      en: Raw SSE
      pt-BR: SSE bruto
    note:
      en: Every server-sent event as a name and a JSON string, including `ping` and `error`. The SDK raises no exception for an `error` event.
      pt-BR: Cada server-sent event como um nome e uma string JSON, inclusive `ping` e `error`. O SDK não lança exceção para um evento `error`.
    sync: |
      raw = client.messages.with_streaming_response
      with raw.create(**request, stream=True) as response:
          for sse in anthropic.Stream.raw_events(response.http_response):
              print(sse.event)
    async: |
      raw = client.messages.with_streaming_response
      async with raw.create(**request, stream=True) as response:
          async for sse in anthropic.AsyncStream.raw_events(response.http_response):
              print(sse.event)
  - name: final-message
    want:
      en: The final message
      pt-BR: A mensagem final
    note:
      en: If the stream ends early, this method returns the part that arrived and raises nothing. In most such cases, `stop_reason` is None.
      pt-BR: Se o stream termina antes da hora, este método devolve a parte que chegou, sem lançar exceção. Na maioria desses casos, `stop_reason` é None.
    sync: |
      with client.messages.stream(**request) as stream:
          print(stream.get_final_message().stop_reason)
    async: |
      async with client.messages.stream(**request) as stream:
          print((await stream.get_final_message()).stop_reason)

# The rules for the request that follows a response.
send_back:
  - name: result-missing
    source: tool-calls
    breaking: refused
    api_says: '`tool_use` ids were found without `tool_result` blocks immediately after'
    checked: true
    do:
      en: Start the very next message with a result for each call, before any text.
      pt-BR: Comece a mensagem seguinte com um resultado para cada chamada, antes de qualquer texto.
    note:
      en: A call needs none if a `fallback` or `compaction` block follows it, or if the request resumes its turn.
      pt-BR: A chamada dispensa resultado se depois dela vem um bloco `fallback` ou `compaction`, ou se a requisição retoma o turno dela.
  - name: result-unexpected
    source: tool-calls
    breaking: refused
    api_says: unexpected `tool_use_id` found in `tool_result` blocks
    checked: true
    do:
      en: Send results only for the `tool_use` blocks of the message before, never for a server tool.
      pt-BR: Envie resultados só para os blocos `tool_use` da mensagem anterior, nunca para uma ferramenta do servidor.
  - name: result-repeated
    source: sdk
    breaking: refused
    api_says: each tool_use must have a single result
    checked: true
    do:
      en: Send one result for each call.
      pt-BR: Envie um único resultado para cada chamada.
    note:
      en: 'If the request declares the `wait_20261101` tool, a result with `"status": "running"` may be followed by more.'
      pt-BR: 'Se a requisição declara a ferramenta `wait_20261101`, um resultado com `"status": "running"` pode ser seguido de outros.'
  - name: input-not-object
    source: tool-input-report
    breaking: refused
    api_says: Input should be a valid dictionary
    checked: true
    do:
      en: Send a call's `input`{.plain} as an object, not as JSON text.
      pt-BR: Envie o `input`{.plain} de uma chamada como objeto, e não como texto JSON.
  - name: thinking-modified
    source: thinking
    breaking: refused
    api_says: '`thinking` or `redacted_thinking` blocks in the latest assistant message cannot be modified'
    checked: true
    do:
      en: Send each thinking block back unchanged and in order, even a redacted one or one with no text.
      pt-BR: Envie cada bloco de pensamento de volta sem alterações e em ordem, mesmo que seja `redacted_thinking` ou não tenha texto.
    note:
      en: Replay checks this only in a tool loop that keeps its model and its type of thinking.
      pt-BR: O replay só verifica isto em um loop de ferramentas que mantém o modelo e o tipo de pensamento.
  - name: thinking-left-out
    source: thinking
    breaking: loss
    checked: true
    do:
      en: Send the thinking back with its tool calls, or the model loses the reasoning behind them.
      pt-BR: Envie o pensamento de volta com as chamadas de ferramenta, ou o modelo perde o raciocínio que levou a elas.
    note:
      en: 'Leaving out all of it succeeds under adaptive thinking. With `"type": "enabled"`, it gets a 400.'
      pt-BR: 'Omitir todo o pensamento funciona no modo adaptativo. Com `"type": "enabled"`, dá um 400.'
  - name: prefix-changed
    source: prefix-checks
    breaking: refused
    api_says: Invalid `signature` in `thinking` block. The block is bound to a different conversation
    since: "5.1"
    checked: true
    do:
      en: Keep `system`, `tools`{.plain} and earlier messages as they were when the thinking was written.
      pt-BR: Mantenha `system`, `tools`{.plain} e as mensagens anteriores como estavam quando o pensamento foi escrito.
    note:
      en: Some models let a change pass at times. To recover, set `prefix_mismatch_behavior` (beta, in `thinking.block_binding`) to `"drop_block"`, which loses that thinking.
      pt-BR: Alguns modelos às vezes deixam uma mudança passar. Para se recuperar, defina `prefix_mismatch_behavior` (beta, em `thinking.block_binding`) como `"drop_block"`, o que descarta esse pensamento.
  - name: empty-text
    source: empty-text-report
    breaking: refused
    api_says: text content blocks must be non-empty
    checked: true
    do:
      en: Leave out an empty `text` block, and white space that is a message's only text.
      pt-BR: Deixe de fora um bloco `text` vazio, e o espaço em branco que seja o único texto da mensagem.
  - name: empty-turn
    source: empty-turn-report
    breaking: refused
    api_says: all messages must have non-empty content except for the optional final assistant message
    checked: true
    do:
      en: Keep a message with no content out of the history.
      pt-BR: Não ponha no histórico uma mensagem sem conteúdo.
  - name: prefill
    source: errors
    breaking: refused
    api_says: This model does not support assistant message prefill. The conversation must end with a user message
    since: "4.6"
    checked: true
    do:
      en: End with a `user` message, unless you continue a paused or resumed turn.
      pt-BR: Termine com uma mensagem `user`, a não ser que você continue um turno pausado ou retomado.
  - name: server-blocks-left-out
    source: server-tools
    breaking: loss
    checked: true
    do:
      en: Send a server tool's call and result back unchanged, or the model loses what the tool found.
      pt-BR: Envie de volta, sem alterações, a chamada e o resultado de uma ferramenta do servidor, ou o modelo perde o que ela encontrou.
  - name: server-tool-waiting
    source: server-tools
    breaking: refused
    api_says: was found without a corresponding `web_fetch_tool_result` block
    do:
      en: While a server tool's call has no result, keep the same `tools`{.plain}, and add nothing but tool results.
      pt-BR: Enquanto a chamada de uma ferramenta do servidor não tiver resultado, mantenha as mesmas `tools`{.plain} e acrescente apenas resultados de ferramentas.
  - name: container-missing
    source: server-tools
    breaking: refused
    api_says: container_id is required when there are pending tool uses
    do:
      en: When code that the API runs calls your tool, send the `container`{.plain}'s id with the result.
      pt-BR: Quando um código que a API executa chama a sua ferramenta, envie o id do `container`{.plain} com o resultado.
  - name: toolset-name-missing
    source: tool-calls
    breaking: refused
    do:
      en: If a call has a `toolset_name`, repeat it in the result.
      pt-BR: Se a chamada tem `toolset_name`, repita-o no resultado.
  - name: summary-misplaced
    source: compaction
    breaking: refused
    api_says: compaction_block_misplaced
    do:
      en: Put a `compaction` block that you asked for first, in place of the messages that it summarizes.
      pt-BR: Ponha no início o bloco `compaction` que você pediu, no lugar das mensagens que ele resume.
  - name: fallback-moved
    source: refusals
    breaking: refused
    do:
      en: Keep a `fallback` block in its place, and leave out the thinking and the `tool_use` blocks before it.
      pt-BR: Mantenha o bloco `fallback` no lugar, e deixe de fora o pensamento e os blocos `tool_use` anteriores a ele.

sdk_only:
  - path: error_types/memory_precondition_failed_error
    reason: It belongs to the memory API, not to Messages.
  - path: error_types/memory_path_conflict_error
    reason: It belongs to the memory API, not to Messages.

rules:
  - name: ends-early
    severity: warning
    verdict: incomplete
    text:
      en: The stream ends with no stop reason and no `message_stop`.
      pt-BR: O stream termina sem motivo de parada e sem `message_stop`.
    meaning:
      en: The body ended in the middle of the message, or the paste is clipped. What came is only part of the answer.
      pt-BR: O corpo terminou no meio da mensagem, ou o texto colado está incompleto. O que chegou é só parte da resposta.
    sender:
      en: When the response from your upstream ends early, send an `error` event. Never make up a normal ending.
      pt-BR: Quando a resposta do upstream terminar antes da hora, envie um evento `error`. Nunca invente um final normal.
    reader:
      en: Check that `message_stop` came before you trust the answer, and retry if it did not.
      pt-BR: Confira se o `message_stop` chegou antes de confiar na resposta e, se não chegou, tente de novo.

  - name: message-stop-missing
    severity: warning
    verdict: incomplete
    text:
      en: The stop reason came, but `message_stop` did not.
      pt-BR: O motivo de parada chegou, mas o `message_stop` não.
    meaning:
      en: The content is probably all there, but the stream never said so. Some clients accept this and others retry.
      pt-BR: O conteúdo provavelmente está inteiro, mas o stream não confirmou. Alguns clientes aceitam isso, outros tentam de novo.
    sender:
      en: End with `message_stop` and a blank line, and flush before you close.
      pt-BR: Termine com `message_stop` e uma linha em branco, e faça flush antes de fechar.
    reader:
      en: Retry. If you know that your gateway omits `message_stop`, accept the answer and log a warning.
      pt-BR: Tente de novo, ou aceite com um aviso no log se você sabe que o seu gateway faz isso.

  - name: error-event
    severity: warning
    verdict: incomplete
    text:
      en: 'The server reported `{type}`: {message}'
      pt-BR: 'O servidor informou `{type}`: {message}'
    meaning:
      en: The request failed after the status 200 had been sent. Whatever came before is partial.
      pt-BR: A requisição falhou depois de o status 200 ser enviado. Tudo o que veio antes é parcial.
    sender:
      en: Once a stream has begun, this is how to end it on a failure. Before that, answer with your upstream's status instead.
      pt-BR: Depois que o stream começou, é assim que se encerra em caso de falha. Antes disso, responda com o status do upstream.
    reader:
      en: Catch `APIStatusError` around the whole loop, and decide from its `.type`{.plain} whether to retry.
      pt-BR: Capture `APIStatusError` em volta do loop inteiro e verifique o `.type`{.plain} para saber se vale tentar de novo.

  - name: http-error
    severity: warning
    verdict: incomplete
    text:
      en: The request failed with HTTP status {status}, before any stream began. {message}
      pt-BR: A requisição falhou com o status HTTP {status}, antes de qualquer stream começar. {message}
    meaning:
      en: The server refused the request or could not serve it, so there are no events to judge. A status of `?` means that the capture has the error's body but not its headers.
      pt-BR: O servidor recusou a requisição ou não conseguiu atendê-la, então não há eventos para avaliar. O status `?` significa que a captura tem o corpo do erro, mas não os cabeçalhos.
    sender:
      en: This is the right way to fail before the first event. Pass on the status, the API's error body and the `retry-after` header.
      pt-BR: Este é o jeito certo de falhar antes do primeiro evento. Repasse o status, o corpo de erro da API e o cabeçalho `retry-after`.
    reader:
      en: The SDK retries a 408, 409, 429 or 5xx by itself, twice by default, and then raises `APIStatusError`. For any other status, fix the request.
      pt-BR: O SDK repete sozinho um 408, 409, 429 ou 5xx, duas vezes por padrão, e depois lança `APIStatusError`. Para qualquer outro status, corrija a requisição.

  - name: status-lost
    severity: warning
    verdict: incomplete
    text:
      en: No event comes before this error, and it stands for HTTP status {status}.
      pt-BR: Nenhum evento vem antes deste erro, e ele corresponde ao status HTTP {status}.
    meaning:
      en: If this is the whole response, a gateway answered 200 to a request that its upstream refused. Clients take that for a failure in mid-stream.
      pt-BR: Se esta é a resposta inteira, um gateway respondeu 200 a uma requisição que o upstream recusou. Os clientes entendem isso como uma falha no meio do stream.
    sender:
      en: Wait for the upstream's status before you send your own, and pass it on with the error's body.
      pt-BR: Espere o status do upstream antes de enviar o seu, e repasse-o com o corpo do erro.
    reader:
      en: Treat it as that status. Unless it is 408, 409 or 429, fix the request or the key, since a retry fails again.
      pt-BR: Trate-o como esse status. Se não for 408, 409 ou 429, corrija a requisição ou a chave, pois uma nova tentativa falha de novo.

  - name: ends-in-text
    severity: note
    verdict: incomplete
    text:
      en: 'The stream breaks off at this text: {text}'
      pt-BR: 'O stream é interrompido neste texto: {text}'
    meaning:
      en: A gateway that fails after the status 200 may write its own words into the body. Clients skip them, but they name the cause.
      pt-BR: Um gateway que falha depois do status 200 pode escrever as próprias palavras no corpo. Os clientes as ignoram, mas elas dizem a causa.
    sender:
      en: If you wrote this text, send it as an `error` event.
      pt-BR: Se foi você quem escreveu este texto, envie-o como um evento `error`.
    reader:
      en: Unless you or your terminal added it, it is the cause. Look for it in the logs of the gateway or proxy.
      pt-BR: Se não foi você nem o seu terminal que o acrescentou, ele é a causa. Procure-o nos logs do gateway ou do proxy.

  - name: last-event-unfinished
    severity: warning
    verdict: incomplete
    text:
      en: The body ends with no blank line after `{name}`, so that event is never delivered.
      pt-BR: O corpo termina sem uma linha em branco depois de `{name}`, então esse evento nunca é entregue.
    meaning:
      en: A client delivers an event only when it reads the blank line that ends it. Without that line, the SDK drops the event and raises nothing.
      pt-BR: Um cliente só entrega um evento quando lê a linha em branco que o encerra. Sem essa linha, o SDK descarta o evento e não lança nada.
    sender:
      en: End every event with two newlines, the last event too. Joining events with `"\n\n".join()` leaves the last pair out.
      pt-BR: Termine todo evento com duas quebras de linha, inclusive o último. Juntar os eventos com `"\n\n".join()` deixa o último par de fora.
    reader:
      en: If an editor or the shell's `$(...)` trimmed your capture, save it again with `curl -o`. If not, report the fault to the sender.
      pt-BR: Se um editor ou o `$(...)` do shell aparou a sua captura, salve-a de novo com `curl -o`. Se não, avise quem enviou.

  - name: excerpt
    severity: note
    verdict: incomplete
    text:
      en: Events are left out here, so this is read as an excerpt.
      pt-BR: Há eventos omitidos aqui, então isto é lido como um trecho.
    meaning:
      en: The input starts after `message_start`, has dots or other text where events are missing, or is a single event. The checker cannot see the missing events, so it does not blame the sender for them.
      pt-BR: A entrada começa depois do `message_start`, tem reticências ou outro texto onde faltam eventos, ou é um único evento. O verificador não vê os eventos que faltam, então não culpa quem enviou por eles.
    sender:
      en: If this is the whole body, send `message_start` first.
      pt-BR: Se este é o corpo inteiro, envie o `message_start` primeiro.
    reader:
      en: Capture the whole response for a full verdict.
      pt-BR: Capture a resposta inteira para ter um veredito completo.

  - name: shortened
    severity: note
    verdict: incomplete
    text:
      en: Part of this event is hidden, so only what is visible was judged.
      pt-BR: Parte deste evento está oculta, então só o que está visível foi avaliado.
    meaning:
      en: The event has dots, a comment or a placeholder in it, or is only a name. The checker still judges the order, the indexes and the visible fields. It cannot tell whether the hidden content is right.
      pt-BR: O evento tem reticências, um comentário ou um marcador, ou é só um nome. O verificador ainda avalia a ordem, os índices e os campos visíveis. Ele não tem como saber se o conteúdo oculto está certo.
    reader:
      en: For a full verdict, check the response with nothing left out. In Node, print `JSON.stringify(event)`.
      pt-BR: Para um veredito completo, verifique a resposta sem omitir nada. No Node, imprima `JSON.stringify(event)`.

  - name: requests-interleaved
    severity: warning
    verdict: incomplete
    text:
      en: A second message starts here while the first is open. This log may interleave two requests.
      pt-BR: Uma segunda mensagem começa aqui enquanto a primeira está aberta. Este log pode estar intercalando duas requisições.
    meaning:
      en: Events do not say which request they belong to, so the checker skips them until both messages have ended. If the log holds only one response, its sender started the message twice.
      pt-BR: Os eventos não dizem a qual requisição pertencem, então o verificador os pula até as duas mensagens terminarem. Se o log tem uma só resposta, quem a enviou iniciou a mensagem duas vezes.
    reader:
      en: Filter the log by request id, and check each request on its own.
      pt-BR: Filtre o log pelo id da requisição e verifique cada requisição em separado.

  - name: text-unread
    severity: note
    verdict: incomplete
    text:
      en: This looks like part of an event, but no event could be read from it.
      pt-BR: Isto parece parte de um evento, mas não foi possível ler nenhum evento aqui.
    meaning:
      en: A logger may have cut or wrapped it. The checker cannot tell what it held, so the assembled message may lack content, and the sender is not blamed.
      pt-BR: Um logger pode ter cortado ou quebrado o texto. O verificador não sabe o que havia ali, então pode faltar conteúdo na mensagem montada, e quem enviou não leva a culpa.
    reader:
      en: Capture the response itself, with `streamref watch` or `curl -isSN`.
      pt-BR: Capture a própria resposta, com `streamref watch` ou `curl -isSN`.

  - name: spaces-uncertain
    severity: note
    verdict: incomplete
    text:
      en: This line was wrapped inside a string, where a space may have been lost.
      pt-BR: Esta linha foi quebrada dentro de uma string, onde um espaço pode ter se perdido.
    meaning:
      en: A tool that wraps between words drops the spaces at the break. The assembled text may differ from what was sent, and the sender is not blamed.
      pt-BR: Uma ferramenta que quebra linhas entre palavras descarta os espaços na quebra. O texto montado pode diferir do que foi enviado, e quem enviou não leva a culpa.
    reader:
      en: Turn wrapping off, as with rich's `soft_wrap=True`, or capture the response with `streamref watch`.
      pt-BR: Desligue a quebra de linhas, como com o `soft_wrap=True` do rich, ou capture a resposta com `streamref watch`.

  - name: fault-unproven
    severity: note
    verdict: incomplete
    text:
      en: 'If this text shows every event as it was sent, `{rule}` applies: {fault}'
      pt-BR: 'Se este texto mostra todos os eventos como foram enviados, vale `{rule}`: {fault}'
    meaning:
      en: The events break the protocol as they stand. But the text has lines that are no events, was shortened, or was printed by a program, so the fault may be only in the paste. The checker cannot tell.
      pt-BR: Do jeito que estão, os eventos violam o protocolo. Mas o texto tem linhas que não são eventos, foi encurtado ou foi impresso por um programa, então a falha pode estar só no que foi colado. O verificador não tem como saber.
    reader:
      en: Capture the response with `streamref watch`. If this is a whole body, delete any other lines and check it with `--wire`.
      pt-BR: Capture a resposta com `streamref watch`. Se este é um corpo inteiro, apague as outras linhas e verifique-o com `--wire`.

  - name: order-unknown
    severity: note
    verdict: incomplete
    text:
      en: This log lists its events newest first, or each of them twice, so their order proves nothing.
      pt-BR: Este log lista os eventos do mais novo para o mais antigo, ou cada um duas vezes, então a ordem não prova nada.
    meaning:
      en: Log viewers often show the last line first, and a logger with two handlers writes every line twice. The events were read in the order that undoes this.
      pt-BR: Visualizadores de log costumam mostrar a última linha primeiro, e um logger com dois handlers escreve cada linha duas vezes. Os eventos foram lidos na ordem que desfaz isso.
    reader:
      en: Export the log oldest first and with each line once, or capture the response with `streamref watch`.
      pt-BR: Exporte o log do mais antigo para o mais novo, com cada linha uma só vez, ou capture a resposta com `streamref watch`.

  - name: body-not-saved
    severity: note
    verdict: incomplete
    text:
      en: The file lists this streamed response, but does not hold its body.
      pt-BR: O arquivo lista esta resposta em streaming, mas não contém o corpo dela.
    meaning:
      en: A HAR file or a cassette can be saved without response bodies. The checker cannot tell what the server sent.
      pt-BR: Um arquivo HAR ou um cassete pode ser salvo sem os corpos das respostas. O verificador não tem como saber o que o servidor enviou.
    reader:
      en: Save the file again with its content, or repeat the request with `curl -isSN`.
      pt-BR: Salve o arquivo de novo com o conteúdo, ou repita a requisição com `curl -isSN`.

  - name: connection-dropped
    severity: warning
    verdict: incomplete
    text:
      en: The connection broke before the response had ended.
      pt-BR: A conexão caiu antes de a resposta terminar.
    meaning:
      en: The server, a proxy or the network closed the connection without ending the HTTP body. The SDK raises an exception, even if `message_stop` had come.
      pt-BR: O servidor, um proxy ou a rede fechou a conexão sem encerrar o corpo HTTP. O SDK lança uma exceção, mesmo que o `message_stop` já tenha chegado.
    sender:
      en: If it always breaks after the same time, raise the timeout of the proxy or load balancer. When you must give up, send an `error` event and end the body.
      pt-BR: Se a queda vem sempre depois do mesmo tempo, aumente o timeout do proxy ou do balanceador de carga. Quando precisar desistir, envie um evento `error` e encerre o corpo.
    reader:
      en: Catch the connection error around the whole loop, and retry. The SDK does not retry once the stream has begun.
      pt-BR: Capture o erro de conexão em volta do loop inteiro e tente de novo. O SDK não tenta de novo depois que o stream começou.

  - name: client-left
    severity: note
    verdict: incomplete
    text:
      en: The client closed the connection before the stream had ended.
      pt-BR: O cliente fechou a conexão antes de o stream terminar.
    meaning:
      en: This is not the sender's fault. The program left its loop, was cancelled, or ran into a timeout of its own.
      pt-BR: A culpa não é de quem envia. O programa saiu do loop, foi cancelado ou atingiu um timeout dele mesmo.
    reader:
      en: If you did not mean to stop, compare your timeouts with the longest wait, and look for a `break` or an exception in the loop.
      pt-BR: Se você não queria parar, compare os seus timeouts com a espera mais longa e procure um `break` ou uma exceção no loop.

  - name: no-headers
    severity: warning
    verdict: incomplete
    text:
      en: No headers came in {seconds} s, and then the client gave up.
      pt-BR: Nenhum cabeçalho chegou em {seconds} s, e então o cliente desistiu.
    meaning:
      en: The server took the request and never began its response. The client probably reached its timeout.
      pt-BR: O servidor recebeu a requisição e nunca começou a resposta. O cliente provavelmente atingiu o timeout.
    sender:
      en: Send the headers as soon as your upstream's arrive. Do not wait for its whole answer.
      pt-BR: Envie os cabeçalhos assim que os do upstream chegarem. Não espere a resposta inteira.
    reader:
      en: Look for a gateway or proxy that queues the request or buffers the answer. If the wait was short, raise your timeout.
      pt-BR: Procure um gateway ou proxy que enfileire a requisição ou retenha a resposta. Se a espera foi curta, aumente o seu timeout.

  - name: watch-interrupted
    severity: note
    verdict: incomplete
    text:
      en: '`streamref watch` was stopped before the stream had ended.'
      pt-BR: O `streamref watch` foi interrompido antes de o stream terminar.
    meaning:
      en: The file holds what had come until then. Neither the sender nor the client ended the response.
      pt-BR: O arquivo contém o que tinha chegado até ali. Nem quem envia nem o cliente encerrou a resposta.
    reader:
      en: To see how the response ends, let it run for longer.
      pt-BR: Para ver como a resposta termina, deixe-a rodar por mais tempo.

  - name: event-name-missing
    severity: error
    text:
      en: This data has no `event:` line.
      pt-BR: Estes dados não têm a linha `event:`.
    meaning:
      en: The SDK skips every event that has no name, whatever its JSON says.
      pt-BR: O SDK ignora todo evento sem nome, diga o JSON o que disser.
    sender:
      en: Write an `event:` line with the event's type above each `data:` line.
      pt-BR: Escreva uma linha `event:` com o tipo do evento acima de cada linha `data:`.
    reader:
      en: If your own log dropped those lines, capture again with `curl -N`. If not, the sender must add them.
      pt-BR: Se foi o seu log que omitiu essas linhas, capture de novo com `curl -N`. Se não, quem envia precisa incluí-las.

  - name: name-type-mismatch
    severity: error
    text:
      en: The event is named `{name}`, but its type is `{type}`.
      pt-BR: O evento se chama `{name}`, mas o tipo é `{type}`.
    meaning:
      en: Some clients dispatch on the name and others on the type, so they read different streams.
      pt-BR: Alguns clientes decidem pelo nome e outros pelo tipo, então cada um lê um stream diferente.
    sender:
      en: Take the name from the JSON's `type`{.plain}, in one function.
      pt-BR: Derive o nome do `type`{.plain} do JSON, em uma única função.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: frame-damaged
    severity: error
    text:
      en: Bedrock's frame {number} fails its checksum or is not laid out as a frame.
      pt-BR: O frame {number} do Bedrock falha no checksum ou não tem a estrutura de um frame.
    meaning:
      en: Bedrock sends each event in a binary frame with two checksums. A client raises an exception at a damaged frame, and reads nothing after it.
      pt-BR: O Bedrock envia cada evento em um frame binário com dois checksums. Um cliente lança uma exceção ao encontrar um frame danificado e não lê mais nada.
    sender:
      en: Pass the body on as bytes. If you change an event, compute the frame's length and both checksums again.
      pt-BR: Repasse o corpo como bytes. Se alterar um evento, calcule de novo o tamanho do frame e os dois checksums.
    reader:
      en: Make sure that nothing edited the file or its line ends after it was saved. If nothing did, retry the request.
      pt-BR: Confirme que nada editou o arquivo nem as quebras de linha dele depois de salvo. Se nada editou, repita a requisição.

  - name: data-not-json
    severity: error
    text:
      en: The data is not one JSON object.
      pt-BR: Os dados não são um único objeto JSON.
    meaning:
      en: The event cannot be parsed, so whatever it carried is lost.
      pt-BR: Não é possível fazer o parse do evento, então o que ele trazia se perdeu.
    sender:
      en: Write each event with a JSON serializer, on one line. Never forward half a network chunk as an event.
      pt-BR: Escreva cada evento com um serializador JSON, em uma só linha. Nunca repasse meio chunk de rede como evento.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: data-missing
    severity: error
    text:
      en: '`{name}` has no `data:` line.'
      pt-BR: '`{name}` não tem a linha `data:`.'
    meaning:
      en: An event with no data is never delivered.
      pt-BR: Um evento sem dados nunca é entregue.
    sender:
      en: Put the JSON on a line that starts with `data:`, even when it holds only the type.
      pt-BR: Ponha o JSON em uma linha que comece com `data:`, mesmo que ele só tenha o tipo.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: events-not-separated
    severity: error
    text:
      en: No blank line comes before this event, so it runs into the one above.
      pt-BR: Não há linha em branco antes deste evento, então ele se junta ao de cima.
    meaning:
      en: Only a blank line ends an event. A client joins the data of both events, and cannot parse the result.
      pt-BR: Só uma linha em branco encerra um evento. O cliente junta os dados dos dois eventos e não consegue fazer o parse do resultado.
    sender:
      en: End every event with two newlines. A relay that reads line by line must forward the empty lines too.
      pt-BR: Termine todo evento com duas quebras de linha. Um relay que lê linha por linha precisa repassar também as linhas vazias.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: blank-line-not-empty
    severity: error
    text:
      en: This line looks blank but holds spaces, so it does not end the event.
      pt-BR: Esta linha parece em branco, mas tem espaços, então ela não encerra o evento.
    meaning:
      en: A client skips the line, and joins the events on both sides of it into one that it cannot parse.
      pt-BR: O cliente pula a linha e junta os eventos dos dois lados em um só, do qual não consegue fazer o parse.
    sender:
      en: Write exactly two newlines after the data, with nothing between them.
      pt-BR: Escreva exatamente duas quebras de linha depois dos dados, sem nada entre elas.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: blank-line-inside-event
    severity: error
    text:
      en: A blank line separates `{name}` from its data.
      pt-BR: Uma linha em branco separa `{name}` dos dados dele.
    meaning:
      en: 'A client sees two events: a name with no data, and data with no name. The SDK skips both.'
      pt-BR: 'O cliente vê dois eventos: um nome sem dados e dados sem nome. O SDK pula os dois.'
    sender:
      en: End the `event:` line with one newline. A relay that reads line by line must add one newline to each line, not two.
      pt-BR: Termine a linha `event:` com uma só quebra de linha. Um relay que lê linha por linha deve acrescentar uma quebra a cada linha, não duas.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: lines-run-together
    severity: error
    text:
      en: The `event:` and `data:` fields are on one line.
      pt-BR: Os campos `event:` e `data:` estão na mesma linha.
    meaning:
      en: A client takes the whole line for the event's name, so the event has no data and its content is lost.
      pt-BR: O cliente entende a linha inteira como o nome do evento, então o evento fica sem dados e o conteúdo se perde.
    sender:
      en: End each field with a newline. Functions such as `iter_lines()` take the newline off, so add it back.
      pt-BR: Termine cada campo com uma quebra de linha. Funções como `iter_lines()` removem a quebra, então coloque-a de volta.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: line-indented
    severity: error
    text:
      en: This line starts with spaces, so clients do not see its field.
      pt-BR: Esta linha começa com espaços, então os clientes não enxergam o campo dela.
    meaning:
      en: The spaces become part of the field's name, and a client skips any field that it does not know.
      pt-BR: Os espaços passam a fazer parte do nome do campo, e o cliente pula qualquer campo que não conhece.
    sender:
      en: Start `event:` and `data:` in the first column. A multi-line string keeps the indent of the code around it.
      pt-BR: Comece `event:` e `data:` na primeira coluna. Uma string de várias linhas mantém o recuo do código em volta.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: data-line-broken
    severity: error
    text:
      en: The event's data goes on in this line, which does not start with `data:`.
      pt-BR: Os dados do evento continuam nesta linha, que não começa com `data:`.
    meaning:
      en: A client reads only the lines that start with `data:`, so it gets part of the JSON and cannot parse it.
      pt-BR: O cliente só lê as linhas que começam com `data:`, então recebe parte do JSON e não consegue fazer o parse.
    sender:
      en: Serialise each event onto one line, with no `indent`, and let the serialiser escape the newlines in strings.
      pt-BR: Serialize cada evento em uma só linha, sem `indent`, e deixe o serializador escapar as quebras de linha das strings.
    reader:
      en: If a terminal or an editor broke the line, save the response to a file and check that. If not, report the fault to the sender.
      pt-BR: Se um terminal ou editor quebrou a linha, salve a resposta em um arquivo e verifique o arquivo. Se não, avise quem enviou.

  - name: stray-line
    severity: error
    text:
      en: This line looks like part of an event, but it is not an `event:` or `data:` field.
      pt-BR: Esta linha parece parte de um evento, mas não é um campo `event:` nem `data:`.
    meaning:
      en: Clients skip it, so whatever it carried is lost. The usual causes are bare JSON Lines, and a field name with a capital letter or a space before its colon.
      pt-BR: Os clientes a pulam, então o que ela trazia se perde. As causas comuns são JSON Lines puro e um nome de campo com letra maiúscula ou com espaço antes dos dois-pontos.
    sender:
      en: 'Write each event as `event: NAME`, then `data: JSON`, then a blank line.'
      pt-BR: 'Escreva cada evento como `event: NOME`, depois `data: JSON` e depois uma linha em branco.'
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: byte-order-mark
    severity: error
    text:
      en: A byte order mark stands before this field.
      pt-BR: Há uma marca de ordem de bytes (BOM) antes deste campo.
    meaning:
      en: The SSE standard allows one at the start of a body, but the Python SDK takes it for part of the field's name, and loses the event.
      pt-BR: O padrão SSE permite uma no início do corpo, mas o SDK de Python a entende como parte do nome do campo e perde o evento.
    sender:
      en: Encode the body as plain UTF-8, not `utf-8-sig` or UTF-16.
      pt-BR: Codifique o corpo em UTF-8 simples, não em `utf-8-sig` nem UTF-16.
    reader:
      en: Notepad and PowerShell's `>` add this mark when they save a file. Save with `curl -o`, or check the file without `--wire`.
      pt-BR: O Bloco de Notas e o `>` do PowerShell acrescentam essa marca ao salvar. Salve com `curl -o`, ou verifique o arquivo sem `--wire`.

  - name: not-utf-8
    severity: error
    text:
      en: The body has bytes that are not UTF-8.
      pt-BR: O corpo tem bytes que não são UTF-8.
    meaning:
      en: An event stream is always UTF-8. The Python SDK raises `UnicodeDecodeError`.
      pt-BR: Um stream de eventos é sempre UTF-8. O SDK de Python lança `UnicodeDecodeError`.
    sender:
      en: Encode the body as UTF-8, and never cut a character's bytes apart to put them in two events.
      pt-BR: Codifique o corpo em UTF-8 e nunca separe os bytes de um caractere em dois eventos.
    reader:
      en: If an editor saved your capture in another encoding, save it again with `curl -o`. If not, report the fault to the sender.
      pt-BR: Se um editor salvou a sua captura em outra codificação, salve-a de novo com `curl -o`. Se não, avise quem enviou.

  - name: error-not-an-event
    severity: error
    text:
      en: 'The server reported an error in a shape that clients skip: {message}'
      pt-BR: 'O servidor informou um erro em um formato que os clientes pulam: {message}'
    meaning:
      en: The SDK raises only on an event named `error`. It skips this one, and returns the partial message as if nothing had happened.
      pt-BR: O SDK só lança uma exceção diante de um evento chamado `error`. Ele pula este e devolve a mensagem parcial como se nada tivesse acontecido.
    sender:
      en: 'Send `event: error`, with the data `{"type":"error","error":{"type":"api_error","message":"..."}}`.'
      pt-BR: 'Envie `event: error`, com os dados `{"type":"error","error":{"type":"api_error","message":"..."}}`.'
    reader:
      en: Check that `message_stop` came before you trust the answer, and retry if it did not.
      pt-BR: Confira se o `message_stop` chegou antes de confiar na resposta e, se não chegou, tente de novo.

  - name: field-missing
    severity: error
    text:
      en: '`{path}` is missing.'
      pt-BR: Falta `{path}`.
    meaning:
      en: Clients rely on this field. Serializers that drop empty, zero or default values are the usual cause.
      pt-BR: Os clientes dependem deste campo. A causa comum são serializadores que omitem valores vazios, zerados ou padrão.
    sender:
      en: Write the field even when it is empty or zero.
      pt-BR: Escreva o campo mesmo quando ele for vazio ou zero.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: field-wrong-type
    severity: error
    text:
      en: '`{path}` is `{found}`, and must be `{expected}`.'
      pt-BR: '`{path}` é `{found}`, mas deve ser `{expected}`.'
    meaning:
      en: The Python SDK does not validate events, so the wrong value reaches your code or makes `messages.stream()` fail.
      pt-BR: O SDK de Python não valida eventos, então o valor errado chega ao seu código ou faz `messages.stream()` falhar.
    sender:
      en: Send the type that the field's table gives.
      pt-BR: Envie o tipo indicado na tabela do campo.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: message-start-missing
    severity: error
    text:
      en: The response starts with `{name}`, not with `message_start`.
      pt-BR: A resposta começa com `{name}`, e não com `message_start`.
    meaning:
      en: There is no message for this event to belong to. You get this finding only when the input is known to be no excerpt, because you used `--wire`, it has HTTP headers, or `message_start` comes later.
      pt-BR: Não existe mensagem a que este evento pertença. É apontado quando `--wire`, os cabeçalhos HTTP ou um `message_start` tardio mostram que o texto não é um trecho.
    sender:
      en: Send `message_start` before any block, even if you have no token counts yet.
      pt-BR: Envie o `message_start` antes de qualquer bloco, mesmo que ainda não tenha as contagens.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: message-started-twice
    severity: error
    text:
      en: A second `message_start` comes before `message_stop`.
      pt-BR: Um segundo `message_start` chega antes do `message_stop`.
    meaning:
      en: A gateway sent its own opening and forwarded the upstream's too, or retried inside one response.
      pt-BR: Um gateway enviou a própria abertura e repassou a verdadeira, ou tentou de novo dentro da mesma resposta.
    sender:
      en: Send exactly one `message_start`. Once output has begun, fail with an `error` event and let the client retry.
      pt-BR: Envie exatamente um. Depois que a saída começou, falhe com um evento `error` e deixe o cliente tentar de novo.
    reader:
      en: Discard the response. If your log holds two requests, check each on its own.
      pt-BR: Descarte a resposta. Se o seu log tem duas requisições, verifique cada uma separadamente.

  - name: second-message
    severity: error
    text:
      en: A second message starts in the same response.
      pt-BR: Uma segunda mensagem começa na mesma resposta.
    meaning:
      en: A response holds one message. The SDK merges the second message's blocks into the first, and raises nothing.
      pt-BR: Uma resposta contém uma só mensagem. O SDK mistura os blocos da segunda mensagem com os da primeira e não lança nada.
    sender:
      en: Close the response after `message_stop` or an `error` event. If you run several turns for one request, send them as blocks of one message.
      pt-BR: Feche a resposta depois do `message_stop` ou de um evento `error`. Se você executa vários turnos para uma requisição, envie-os como blocos de uma só mensagem.
    reader:
      en: If your capture holds several responses, check each on its own. If not, report the fault to the sender.
      pt-BR: Se a sua captura tem várias respostas, verifique cada uma em separado. Se não, avise quem enviou.

  - name: event-after-message-stop
    severity: error
    text:
      en: '`{name}` comes after `message_stop`.'
      pt-BR: '`{name}` chega depois do `message_stop`.'
    meaning:
      en: Clients that stop reading at `message_stop` never see it, and others change a finished message.
      pt-BR: Clientes que param de ler no `message_stop` nunca o veem, e os outros alteram uma mensagem já encerrada.
    sender:
      en: Flush everything that you hold before you send `message_stop`.
      pt-BR: Envie tudo o que estiver retido antes do `message_stop`.
    reader:
      en: Stop reading at `message_stop`, and report the lost content to the sender.
      pt-BR: Pare de ler no `message_stop` e avise quem envia sobre o conteúdo perdido.

  - name: event-out-of-order
    severity: error
    text:
      en: '`{name}` cannot follow `{previous}`.'
      pt-BR: '`{name}` não pode vir depois de `{previous}`.'
    meaning:
      en: The lifecycle does not allow this step.
      pt-BR: O ciclo de vida não permite este passo.
    sender:
      en: Finish every block, then send `message_delta`, then `message_stop`.
      pt-BR: Termine todos os blocos, depois envie `message_delta` e, por fim, `message_stop`.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: index-skipped
    severity: error
    text:
      en: A block opens at index {index}, where {expected} is next.
      pt-BR: Um bloco abre no índice {index}, mas o próximo é {expected}.
    meaning:
      en: Clients use the index as a position in a list, so it must count up from 0.
      pt-BR: Os clientes usam o índice como posição em uma lista, então ele deve crescer de um em um a partir de 0.
    sender:
      en: Number the blocks yourself. Do not pass on an upstream tool index.
      pt-BR: Numere os blocos você mesmo. Não repasse o índice de ferramenta do upstream.
    reader:
      en: Key your state by index in a dict, and report the gap.
      pt-BR: Guarde o estado em um dict por índice e informe o salto.

  - name: index-reused
    severity: error
    text:
      en: A second block opens at index {index}.
      pt-BR: Um segundo bloco abre no índice {index}.
    meaning:
      en: The new block's deltas land on the old one. An index can be used again only after a `content_block_stop` that marks its block as `incomplete`.
      pt-BR: Os deltas do bloco novo caem no antigo. Só um bloco que fechou como `incomplete` libera o índice.
    sender:
      en: Start each block once, with the next index.
      pt-BR: Abra cada bloco uma única vez, com o índice seguinte.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: delta-without-start
    severity: error
    text:
      en: A delta names block {index}, which was never opened.
      pt-BR: Um delta cita o bloco {index}, que nunca foi aberto.
    meaning:
      en: There is no block to merge it into.
      pt-BR: Não há bloco em que mesclá-lo.
    sender:
      en: Send `content_block_start` before a block's first delta.
      pt-BR: Envie `content_block_start` antes do primeiro delta do bloco.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: stop-without-start
    severity: error
    text:
      en: A stop names block {index}, which was never opened.
      pt-BR: Um fechamento cita o bloco {index}, que nunca foi aberto.
    meaning:
      en: There is no block to close.
      pt-BR: Não há bloco a fechar.
    sender:
      en: Send `content_block_stop` only while a block is open.
      pt-BR: Envie `content_block_stop` só quando houver um bloco aberto.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: delta-after-stop
    severity: error
    text:
      en: A delta comes for block {index} after its stop.
      pt-BR: Chega um delta para o bloco {index} depois de ele fechar.
    meaning:
      en: A client that acts at the stop has already used the block without this piece.
      pt-BR: Um cliente que age no fechamento já usou o bloco sem este pedaço.
    sender:
      en: Give each delta the open block's index, not the upstream's tool index. Close a block only when the upstream has finished with it.
      pt-BR: Dê a cada delta o índice do bloco aberto, e não o índice de ferramenta do upstream. Feche um bloco só quando o upstream o tiver concluído.
    reader:
      en: Act on blocks after `message_stop`, not at their own stop.
      pt-BR: Só processe os blocos depois do `message_stop`, e não no fechamento de cada um.

  - name: block-stopped-twice
    severity: error
    text:
      en: Block {index} is stopped a second time.
      pt-BR: O bloco {index} é fechado pela segunda vez.
    meaning:
      en: A client that runs a tool at each stop runs it twice.
      pt-BR: Um cliente que executa a ferramenta a cada fechamento a executa duas vezes.
    sender:
      en: Forget the open block when you close it, so that your final clean-up does not close it again.
      pt-BR: Esqueça o bloco aberto ao fechá-lo, para que a limpeza final não o feche de novo.
    reader:
      en: Run tools once, after `message_stop`.
      pt-BR: Execute as ferramentas uma vez, depois do `message_stop`.

  - name: delta-block-mismatch
    severity: error
    text:
      en: '`{delta}` goes to block {index}, which is `{block}`.'
      pt-BR: '`{delta}` vai para o bloco {index}, que é `{block}`.'
    meaning:
      en: Each delta fits only certain blocks. Its content is dropped, or the client aborts.
      pt-BR: Cada delta só serve para certos blocos. O conteúdo é descartado, ou o cliente aborta.
    sender:
      en: When the kind of content changes, close the block and open a new index.
      pt-BR: Quando o tipo de conteúdo mudar, feche o bloco e abra um novo índice.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como falha e avise quem opera o gateway.

  - name: block-left-open
    severity: error
    text:
      en: The message ends while block {index} is open.
      pt-BR: A mensagem termina com o bloco {index} aberto.
    meaning:
      en: Clients that act on `content_block_stop` never see this block. Only a stop reason that interrupts the output, such as `max_tokens`, may leave the last block open.
      pt-BR: Clientes que agem no `content_block_stop` nunca veem este bloco. Só um motivo de parada que corta a saída, como `max_tokens`, pode deixar o último aberto.
    sender:
      en: Close each block before the next one, and the last before `message_delta`.
      pt-BR: Feche cada bloco antes do seguinte, e o último antes do `message_delta`.
    reader:
      en: Finish your blocks at `message_stop`, whether or not they were closed.
      pt-BR: Finalize os blocos no `message_stop`, tenham ou não sido fechados.

  - name: stop-reason-missing
    severity: error
    text:
      en: '`message_stop` comes with no stop reason given.'
      pt-BR: O `message_stop` chega sem que haja motivo de parada.
    meaning:
      en: The client cannot tell a finished answer from a tool call or from an answer that hit a limit.
      pt-BR: O cliente não consegue distinguir uma resposta pronta de uma chamada de ferramenta ou de um corte.
    sender:
      en: Send a `message_delta` with `stop_reason` and `usage` before `message_stop`.
      pt-BR: Envie um `message_delta` com `stop_reason` e `usage` antes do `message_stop`.
    reader:
      en: Treat a null `stop_reason` as a failure.
      pt-BR: Trate um `stop_reason` nulo como falha.

  - name: stop-reason-erased
    severity: error
    text:
      en: This `message_delta` has no stop reason, so it erases the earlier `{reason}`.
      pt-BR: Este `message_delta` não tem motivo de parada, então apaga o `{reason}` anterior.
    meaning:
      en: The SDK keeps the stop reason of the last `message_delta`, even when that is null. Its final message then has none.
      pt-BR: O SDK fica com o motivo de parada do último `message_delta`, mesmo quando ele é nulo. A mensagem final fica então sem motivo de parada.
    sender:
      en: Hold the stop reason back until you have the token counts, and send both in one `message_delta`.
      pt-BR: Segure o motivo de parada até ter as contagens de tokens e envie tudo em um só `message_delta`.
    reader:
      en: Keep the last stop reason that is not null, and report the fault to the sender.
      pt-BR: Guarde o último motivo de parada que não seja nulo e avise quem enviou.

  - name: tool-input-invalid
    severity: warning
    text:
      en: The input of block {index} is not one whole JSON object.
      pt-BR: A entrada do bloco {index} não é um único objeto JSON inteiro.
    meaning:
      en: The call is unfinished, is invalid, or has two calls merged into it. The report keeps its text under `partial_json`.
      pt-BR: A chamada foi cortada, é inválida ou junta duas chamadas. O relatório guarda o texto dela em `partial_json`.
    sender:
      en: Give each call its own block, and give the true stop reason when a call is unfinished.
      pt-BR: Dê a cada chamada o seu próprio bloco e informe o verdadeiro motivo de parada quando uma ficar inacabada.
    reader:
      en: Do not run the tool, even if the SDK gives you a valid-looking input. Return an error result, or retry. If the answer stopped short, its stop reason says why.
      pt-BR: Não execute a ferramenta, mesmo que o SDK entregue uma entrada que pareça válida. Devolva um resultado de erro ou tente de novo. Se a resposta parou antes do fim, o motivo de parada diz por quê.

  - name: tool-inputs-joined
    severity: warning
    text:
      en: Block {index} has a second JSON object after a whole one.
      pt-BR: O bloco {index} tem um segundo objeto JSON depois de um inteiro.
    meaning:
      en: The fragments of two calls were joined without regard to their index. No token limit causes this.
      pt-BR: Os fragmentos de duas chamadas foram juntados sem considerar o índice. Nenhum limite de tokens causa isso.
    sender:
      en: Collect fragments by their call's index, and give each call a block with its own index.
      pt-BR: Junte os fragmentos pelo índice da chamada, e dê a cada chamada um bloco com índice próprio.
    reader:
      en: Run neither call. Report the fault to whoever runs the gateway.
      pt-BR: Não execute nenhuma das chamadas. Avise quem opera o gateway.

  - name: long-silence
    severity: warning
    text:
      en: Nothing came for {seconds} s, not even a `ping`.
      pt-BR: Nada chegou por {seconds} s, nem mesmo um `ping`.
    meaning:
      en: A proxy or a client with an idle timeout takes a silent stream for a dead one, and closes it. This is reported for a silence of 35 s or more after the headers, in a response that `streamref watch` timed.
      pt-BR: Um proxy ou um cliente com timeout de inatividade trata um stream em silêncio como morto e o fecha. Isto é relatado para um silêncio de 35 s ou mais depois dos cabeçalhos, em uma resposta cronometrada pelo `streamref watch`.
    sender:
      en: Pass each `ping` on at once. If your upstream sends none, send your own while you wait.
      pt-BR: Repasse cada `ping` na hora. Se o upstream não envia nenhum, envie os seus enquanto espera.
    reader:
      en: Set a read timeout and retry when it runs out. If the stream did go on, allow for a silence of this length in every idle timeout on the way.
      pt-BR: Defina um timeout de leitura e tente de novo quando ele se esgotar. Se o stream continuou, deixe todos os timeouts de inatividade do caminho tolerarem um silêncio desse tamanho.

  - name: content-stalled
    severity: warning
    text:
      en: No content came in the last {seconds} s, though the server kept the stream alive.
      pt-BR: Nenhum conteúdo chegou nos últimos {seconds} s, embora o servidor tenha mantido o stream vivo.
    meaning:
      en: Each `ping` restarts a read timeout, so such a wait can last for ever. This is reported when the answer never went on after a wait of 35 s or more, in a response that `streamref watch` timed.
      pt-BR: Cada `ping` reinicia o timeout de leitura, então uma espera assim pode durar para sempre. Isto é relatado quando a resposta não continuou depois de uma espera de 35 s ou mais, em uma resposta cronometrada pelo `streamref watch`.
    sender:
      en: If the pings are your own, put a limit on the wait for your upstream, and then send an `error` event.
      pt-BR: Se os pings são seus, limite a espera pelo upstream e depois envie um evento `error`.
    reader:
      en: Set a deadline that only content renews. Allow for hidden thinking and a tool's long argument, which also come after such a wait.
      pt-BR: Defina um prazo que só o conteúdo renove. Deixe folga para o pensamento oculto e para um argumento longo de ferramenta, que também chegam depois de uma espera assim.

  - name: answer-in-bursts
    severity: warning
    text:
      en: '{percent}% of the answer was held back and then came at once, not bit by bit.'
      pt-BR: '{percent}% da resposta ficou retida e depois chegou de uma vez, e não aos poucos.'
    meaning:
      en: A proxy buffers or compresses the response, or a gateway waits for the whole answer and then imitates a stream. This is reported when at least half of a timed answer came in bursts, each of some 20 deltas or a page of text, a second or more after the request. Thinking does not count, nor does a tool's argument that the API itself holds back.
      pt-BR: Um proxy guarda a resposta em buffer ou a comprime, ou um gateway espera a resposta inteira e depois imita um stream. Isto é relatado quando pelo menos metade de uma resposta cronometrada chegou em rajadas, cada uma com cerca de 20 deltas ou uma página de texto, um segundo ou mais depois da requisição. O pensamento não conta, nem o argumento de ferramenta que a própria API retém.
    sender:
      en: Flush after each event, and turn off buffering and compression for `text/event-stream`. In nginx, set `proxy_buffering off`.
      pt-BR: Faça flush depois de cada evento e desligue o buffer e a compressão para `text/event-stream`. No nginx, use `proxy_buffering off`.
    reader:
      en: Your code is not the cause. Put `streamref watch` in front of each proxy or gateway in turn, to find the one that holds the answer back.
      pt-BR: A causa não é o seu código. Ponha o `streamref watch` na frente de cada proxy ou gateway, um por vez, para descobrir qual retém a resposta.

  - name: signature-missing
    severity: warning
    text:
      en: Block {index} (`{block}`) stops with no `{field}`.
      pt-BR: O bloco {index} (`{block}`) fecha sem `{field}`.
    meaning:
      en: This turn works, but the API refuses the block when it is sent back.
      pt-BR: Este turno funciona, mas a API recusa o bloco quando ele é devolvido.
    sender:
      en: Forward `signature_delta` just before the block's stop.
      pt-BR: Repasse o `signature_delta` logo antes de fechar o bloco.
    reader:
      en: Find the proxy or the code that drops it. A signature cannot be rebuilt.
      pt-BR: Encontre o proxy ou o código que a descarta. Não há como reconstruir uma assinatura.

  - name: stop-reason-mismatch
    severity: warning
    text:
      en: The stop reason is `{reason}`, but the number of tool calls to run is {calls}.
      pt-BR: O motivo de parada é `{reason}`, mas o número de chamadas a executar é {calls}.
    meaning:
      en: An agent loop follows the stop reason, so it skips a call or waits for one that is not there.
      pt-BR: Um loop de agente segue o motivo de parada, então pula uma chamada ou espera por uma que não existe.
    sender:
      en: Report `tool_use`{.stop} exactly when you sent a whole call.
      pt-BR: Informe `tool_use`{.stop} exatamente quando tiver enviado uma chamada inteira.
    reader:
      en: Compare the stop reason with the blocks, and log it when they disagree.
      pt-BR: Compare o motivo de parada com os blocos e registre em log quando divergirem.

  - name: stop-reason-untranslated
    severity: warning
    text:
      en: '`{value}` is a finish reason of OpenAI''s API. The nearest stop reason is `{nearest}`.'
      pt-BR: '`{value}` é um motivo de parada da API da OpenAI. O mais próximo na Messages API é `{nearest}`.'
    meaning:
      en: A gateway passed on its upstream's value. A client that does not know the value skips tool calls, or takes an unfinished answer for a finished one.
      pt-BR: Um gateway repassou o valor do upstream. Um cliente que não o conhece deixa de executar ferramentas ou toma uma resposta cortada por pronta.
    sender:
      en: Map each `finish_reason` to a stop reason before you send `message_delta`.
      pt-BR: Converta cada `finish_reason` em um motivo de parada antes de enviar o `message_delta`.
    reader:
      en: Treat a stop reason that you do not know as unfinished, and report it to whoever runs the gateway.
      pt-BR: Trate um motivo de parada desconhecido como resposta inacabada e avise quem opera o gateway.

  - name: value-misspelt
    severity: warning
    text:
      en: '`{value}` is another spelling of `{meant}`.'
      pt-BR: '`{value}` é outra grafia de `{meant}`.'
    meaning:
      en: Clients compare names exactly, so they take this for a value that they do not know, and skip it or misread it.
      pt-BR: Os clientes comparam os nomes letra por letra, então tomam este por um valor desconhecido e o pulam ou interpretam errado.
    sender:
      en: Send the name in lower case with underscores. Check whether your serialiser renames enum values.
      pt-BR: Envie o nome em minúsculas e com sublinhados. Confira se o seu serializador renomeia valores de enum.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: tool-id-repeated
    severity: warning
    text:
      en: Block {index} has the id `{id}`, which an earlier tool call has too.
      pt-BR: O bloco {index} tem o id `{id}`, que uma chamada de ferramenta anterior também tem.
    meaning:
      en: A tool result names its call by id, so the results of these two calls cannot be told apart.
      pt-BR: Um resultado de ferramenta aponta para a chamada pelo id, então não dá para distinguir os resultados destas duas chamadas.
    sender:
      en: Give each call an id of its own, and start each call's block only once.
      pt-BR: Dê a cada chamada um id próprio e abra o bloco de cada chamada uma só vez.
    reader:
      en: Do not run either call until you know whether they are two calls or one sent twice.
      pt-BR: Não execute nenhuma das chamadas antes de saber se são duas ou uma só enviada duas vezes.

  - name: tool-field-empty
    severity: warning
    text:
      en: The tool call in block {index} has an empty `{field}`.
      pt-BR: A chamada de ferramenta do bloco {index} tem o campo `{field}` vazio.
    meaning:
      en: With no name, the client cannot choose a tool. With no id, it cannot say which call a result answers. No later event can fill either in.
      pt-BR: Sem nome, o cliente não tem como escolher a ferramenta. Sem id, não tem como dizer a qual chamada um resultado responde. Nenhum evento posterior preenche esses campos.
    sender:
      en: Wait until you know the call's name and id before you start its block.
      pt-BR: Espere saber o nome e o id da chamada antes de abrir o bloco dela.
    reader:
      en: Treat the response as failed, and report the fault to whoever runs the gateway.
      pt-BR: Trate a resposta como uma falha e avise quem mantém o gateway.

  - name: usage-zero
    severity: warning
    text:
      en: Content came, but the token counts are {tokens_in} in and {tokens_out} out.
      pt-BR: Chegou conteúdo, mas as contagens de tokens são {tokens_in} de entrada e {tokens_out} de saída.
    meaning:
      en: A zero here is a placeholder that was never filled in. Clients use these counts to track cost, and to see when the context window is nearly full.
      pt-BR: Um zero aqui é um valor provisório que nunca foi preenchido. Os clientes usam essas contagens para acompanhar o custo e ver quando a janela de contexto está quase cheia.
    sender:
      en: Ask the model's server for its token counts, and send them in `message_delta`.
      pt-BR: Peça as contagens de tokens ao servidor do modelo e envie-as no `message_delta`.
    reader:
      en: Do not bill or budget from these counts.
      pt-BR: Não use estas contagens para cobrança nem orçamento.

  - name: content-type-wrong
    severity: warning
    text:
      en: The content type is `{found}`, not `text/event-stream`.
      pt-BR: O tipo de conteúdo é `{found}`, não `text/event-stream`.
    meaning:
      en: The Python SDK reads the stream anyway. A browser's `EventSource` refuses it, and other clients and proxies may not treat it as a stream.
      pt-BR: O SDK de Python lê o stream mesmo assim. O `EventSource` de um navegador o recusa, e outros clientes e proxies podem não tratá-lo como stream.
    sender:
      en: 'Send the header `content-type: text/event-stream`.'
      pt-BR: 'Envie o cabeçalho `content-type: text/event-stream`.'
    reader:
      en: Report it to whoever runs the gateway.
      pt-BR: Avise quem mantém o gateway.

  - name: blank-line-skipped
    severity: warning
    text:
      en: A blank line stands between this event's name and its data. It was skipped.
      pt-BR: Há uma linha em branco entre o nome deste evento e os dados. Ela foi ignorada.
    meaning:
      en: Printing lines that already end in a newline does this, and is harmless. If the sender wrote the blank line, the SDK skips the event.
      pt-BR: Imprimir linhas que já terminam em quebra de linha causa isso, e é inofensivo. Se a linha em branco veio de quem enviou, o SDK pula o evento.
    sender:
      en: If this is the raw body, end the `event:` line with one newline.
      pt-BR: Se este é o corpo original, termine a linha `event:` com uma só quebra de linha.
    reader:
      en: Nothing, if the text was pasted or logged. To judge a response exactly as it was sent, use `--wire`, or the switch in the inspector.
      pt-BR: Nada, se o texto foi colado ou veio de um log. Para avaliar uma resposta exatamente como foi enviada, use `--wire` ou a opção do inspetor.

  - name: json-rejoined
    severity: warning
    text:
      en: This event's JSON is spread over several lines. It was joined again.
      pt-BR: O JSON deste evento está espalhado por várias linhas. Elas foram juntadas de novo.
    meaning:
      en: A person or a logger may have formatted it, which is harmless. If the sender did, a client reads only the first line and fails.
      pt-BR: Uma pessoa ou um logger pode tê-lo formatado, o que é inofensivo. Se foi quem enviou, o cliente lê só a primeira linha e falha.
    sender:
      en: If this is the raw body, serialise each event onto one line.
      pt-BR: Se este é o corpo original, serialize cada evento em uma só linha.
    reader:
      en: Nothing, if the text was pasted or logged. To judge a response exactly as it was sent, use `--wire`, or the switch in the inspector.
      pt-BR: Nada, se o texto foi colado ou veio de um log. Para avaliar uma resposta exatamente como foi enviada, use `--wire` ou a opção do inspetor.

  - name: data-reprinted
    severity: warning
    text:
      en: This data is a printed Python or JavaScript object, not JSON. It was read anyway.
      pt-BR: Estes dados são um objeto impresso de Python ou JavaScript, e não JSON. Eles foram lidos mesmo assim.
    meaning:
      en: A logger may have printed an event that it had already parsed, which is harmless. If the sender wrote the data this way, no client can parse it.
      pt-BR: Um logger pode ter impresso um evento depois do parse, o que é inofensivo. Se quem envia escreveu os dados assim, nenhum cliente consegue lê-los.
    sender:
      en: If this is what you send, write the data with `json.dumps`, and not with `str` or an f-string.
      pt-BR: Se é isto que você envia, escreva os dados com `json.dumps`, e não com `str` ou uma f-string.
    reader:
      en: To be sure, capture the response with `curl -isSN` and check that.
      pt-BR: Para ter certeza, capture a resposta com `curl -isSN` e verifique essa captura.

  - name: blocks-interleaved
    severity: warning
    text:
      en: Block {index} opens while block {other} is still going.
      pt-BR: O bloco {index} abre enquanto o bloco {other} ainda está em andamento.
    meaning:
      en: The API sends one block at a time. Clients that track one current block mix these two.
      pt-BR: A API envia um bloco por vez. Clientes que acompanham um único bloco atual misturam estes dois.
    sender:
      en: Hold the second block back until the first is closed.
      pt-BR: Segure o segundo bloco até o primeiro fechar.
    reader:
      en: Key your state by index.
      pt-BR: Guarde o estado por índice.

  - name: done-sentinel
    severity: warning
    text:
      en: '`[DONE]` is not part of this protocol.'
      pt-BR: '`[DONE]` não faz parte deste protocolo.'
    meaning:
      en: It is another API's end marker. It is not JSON, so parsers that read every data line fail on it.
      pt-BR: É o marcador de fim de outra API. Não é JSON, então parsers que leem toda linha de dados falham nele.
    sender:
      en: End with `message_stop` and nothing after it.
      pt-BR: Termine com `message_stop` e nada depois.
    reader:
      en: Stop reading at `message_stop`.
      pt-BR: Pare de ler no `message_stop`.

  - name: replacement-character
    severity: warning
    text:
      en: The delta holds U+FFFD, the mark of a broken character.
      pt-BR: O delta contém U+FFFD, a marca de um caractere corrompido.
    meaning:
      en: Something decoded UTF-8 one network chunk at a time, or this capture was saved in another encoding.
      pt-BR: Algo decodificou o UTF-8 um chunk de rede por vez, ou esta captura foi salva em outra codificação.
    sender:
      en: Decode with an incremental decoder, or only whole lines.
      pt-BR: Decodifique com um decodificador incremental, ou só linhas inteiras.
    reader:
      en: Save a capture as UTF-8. If the mark is still there, a server or a proxy damaged the text.
      pt-BR: Salve a captura em UTF-8. Se a marca continuar lá, um servidor ou um proxy estragou o texto.

  - name: times-unreadable
    severity: note
    text:
      en: The saved times do not fit this body, so its timing is not judged.
      pt-BR: Os tempos salvos não correspondem a este corpo, então não são avaliados.
    meaning:
      en: '`streamref watch` saves the size and the time of each chunk. They no longer add up if the body was edited, and a newer version may save them in another way.'
      pt-BR: O `streamref watch` salva o tamanho e o instante de cada chunk. A conta deixa de fechar se o corpo foi editado, e uma versão mais nova pode salvá-los de outro jeito.
    reader:
      en: Check the file as it was saved. To hide text and keep the times, replace it with the same number of bytes.
      pt-BR: Verifique o arquivo como foi salvo. Para ocultar um texto e manter os tempos, troque-o pelo mesmo número de bytes.

  - name: not-streamed
    severity: note
    text:
      en: This call was answered with one JSON message, not with a stream.
      pt-BR: Esta chamada foi respondida com uma única mensagem JSON, e não com um stream.
    meaning:
      en: '`streamref watch` saves calls without streaming too. Their message is shown, and there are no events to judge.'
      pt-BR: O `streamref watch` também salva chamadas sem streaming. A mensagem é mostrada, e não há eventos para avaliar.
    reader:
      en: 'Nothing, unless the request had `"stream": true`. Then a gateway dropped it.'
      pt-BR: 'Nada, a menos que a requisição tivesse `"stream": true`. Nesse caso, um gateway o descartou.'

  - name: stopped-short
    severity: note
    text:
      en: The stream is complete, but `{reason}` stopped the answer short.
      pt-BR: O stream está inteiro, mas `{reason}` interrompeu a resposta.
    meaning:
      en: Nothing is wrong with the stream, but the model did not get to finish its answer.
      pt-BR: O stream não tem nada de errado, mas o modelo não chegou a terminar.
    reader:
      en: Branch on `stop_reason`, and run no tool call from this message.
      pt-BR: Verifique o `stop_reason` e não execute nenhuma chamada desta mensagem.

  - name: stop-reason-repeated
    severity: note
    text:
      en: A second `message_delta` gives a stop reason, after `{reason}`.
      pt-BR: Um segundo `message_delta` traz um motivo de parada, depois de `{reason}`.
    meaning:
      en: This is legal, and the last one counts. A client that acts as soon as it sees a stop reason acts twice.
      pt-BR: Isso é permitido, e vale o último. Um cliente que age assim que vê um motivo de parada age duas vezes.
    sender:
      en: Send one `message_delta`, once you have both the stop reason and the token counts.
      pt-BR: Envie um só `message_delta`, quando tiver o motivo de parada e as contagens de tokens.
    reader:
      en: Act on the stop reason once, after `message_stop`.
      pt-BR: Aja conforme o motivo de parada uma só vez, depois do `message_stop`.

  - name: input-tokens-late
    severity: note
    text:
      en: '`message_start` counts 0 input tokens, and the real count, {count}, comes only at the end.'
      pt-BR: O `message_start` conta 0 tokens de entrada, e a contagem real, {count}, só chega no fim.
    meaning:
      en: This is legal, but a client that reads the input count only from `message_start` gets 0.
      pt-BR: Isso é permitido, mas um cliente que lê a contagem de entrada só do `message_start` obtém 0.
    sender:
      en: Send the input count in `message_start` too, if you know it by then.
      pt-BR: Envie a contagem de entrada também no `message_start`, se você já a conhecer.
    reader:
      en: Let the counts in `message_delta` replace those in `message_start`.
      pt-BR: Deixe as contagens do `message_delta` substituírem as do `message_start`.

  - name: tool-without-delta
    severity: note
    text:
      en: The tool call in block {index} has no input and no delta.
      pt-BR: A chamada de ferramenta do bloco {index} não tem entrada nem delta.
    meaning:
      en: Its arguments may have been lost. In recordings of the real API, even a call with no arguments gets one empty `input_json_delta`.
      pt-BR: Os argumentos podem ter se perdido. Em gravações da API real, até uma chamada sem argumentos recebe um `input_json_delta` vazio.
    sender:
      en: Check that you forward arguments which arrive in the same chunk as the tool's name.
      pt-BR: Confira se você repassa os argumentos que chegam no mesmo chunk que o nome da ferramenta.
    reader:
      en: Check the input against the tool's schema before you run the tool.
      pt-BR: Valide a entrada com o schema da ferramenta antes de executá-la.

  - name: text-block-empty
    severity: note
    text:
      en: Text block {index} is empty.
      pt-BR: O bloco de texto {index} está vazio.
    meaning:
      en: The real API sends an empty text block now and then. Users report a 400 error when they send such a block back in the next request.
      pt-BR: A API real envia um de vez em quando. Usuários relatam um erro 400 ao enviá-lo de volta na requisição seguinte.
    sender:
      en: Start a text block only when you have text for it.
      pt-BR: Abra um bloco de texto só quando tiver texto para ele.
    reader:
      en: Leave empty text blocks out when you send the message back.
      pt-BR: Deixe de fora os blocos de texto vazios ao enviar a mensagem de volta.

  - name: unknown-event
    severity: note
    text:
      en: '`{name}` is not a known event.'
      pt-BR: '`{name}` não é um evento conhecido.'
    meaning:
      en: The API may add events, and some hosts add their own. It was skipped.
      pt-BR: A API pode ganhar eventos, e alguns provedores acrescentam os seus. Ele foi ignorado.
    sender:
      en: Check the spelling. Put your own metadata in a header or an SSE comment.
      pt-BR: Confira a grafia. Ponha os seus metadados em um cabeçalho ou em um comentário SSE.
    reader:
      en: Ignore events that you do not know.
      pt-BR: Ignore os eventos que você não conhece.

  - name: unknown-type
    severity: note
    text:
      en: '`{path}` has the unknown value `{value}`.'
      pt-BR: '`{path}` tem o valor desconhecido `{value}`.'
    meaning:
      en: This block, delta, stop reason or other value is newer than this reference, or misspelled.
      pt-BR: Este bloco, delta, motivo de parada ou outro valor é mais novo que esta referência, ou está mal escrito.
    sender:
      en: Check the spelling, and translate another API's values into those of the Messages API.
      pt-BR: Confira a grafia e traduza os valores de outra API para os da Messages API.
    reader:
      en: Give every branch on a type a default, and send unknown blocks back unchanged.
      pt-BR: Ao decidir pelo tipo, tenha sempre um caso padrão, e devolva inalterados os blocos desconhecidos.

  - name: unknown-field
    severity: note
    text:
      en: '`{path}` is not a known field.'
      pt-BR: '`{path}` não é um campo conhecido.'
    meaning:
      en: The field is new, misspelled or in the wrong place.
      pt-BR: O campo é novo, está mal escrito ou no lugar errado.
    sender:
      en: Compare the event with its table of fields.
      pt-BR: Compare o evento com a tabela de campos dele.
    reader:
      en: Ignore fields that you do not know.
      pt-BR: Ignore os campos que você não conhece.

  - name: blank-lines-missing
    severity: note
    text:
      en: No blank line comes before this event.
      pt-BR: Não há linha em branco antes deste evento.
    meaning:
      en: Copying often loses blank lines, so the events were read anyway. In what a server sends, only a blank line ends an event.
      pt-BR: Copiar e colar costuma perder linhas em branco, então os eventos foram lidos mesmo assim. No que o servidor envia, só uma linha em branco encerra um evento.
    sender:
      en: If this is the raw body, end every event with two newlines.
      pt-BR: Se este é o corpo bruto, termine cada evento com duas quebras de linha.
    reader:
      en: Nothing, if the text was pasted or logged.
      pt-BR: Nada, se o texto foi colado ou veio de um log.

  - name: lines-rejoined
    severity: note
    text:
      en: This event was broken across lines, and has been joined again.
      pt-BR: Este evento estava quebrado em várias linhas e foi reunido.
    meaning:
      en: The breaks fit a terminal or an editor that wraps long lines.
      pt-BR: As quebras condizem com um terminal ou editor que quebra linhas longas.
    sender:
      en: If this is the raw body, escape newlines inside JSON strings.
      pt-BR: Se este é o corpo bruto, escape as quebras de linha dentro das strings JSON.
    reader:
      en: For the exact text, save the stream to a file instead of copying it.
      pt-BR: Para ter o texto exato, salve o stream em um arquivo em vez de copiá-lo.

  - name: spaces-ignored
    severity: note
    text:
      en: This event is indented, or its blank line holds spaces. The spaces were ignored.
      pt-BR: Este evento está recuado, ou a linha em branco dele tem espaços. Os espaços foram ignorados.
    meaning:
      en: Editors and Markdown add such spaces, which is harmless. If the sender wrote them, the SDK cannot read the event.
      pt-BR: Editores e Markdown acrescentam esses espaços, o que é inofensivo. Se eles vieram de quem enviou, o SDK não consegue ler o evento.
    sender:
      en: If this is the raw body, start each field in the first column, and keep blank lines empty.
      pt-BR: Se este é o corpo original, comece cada campo na primeira coluna e deixe as linhas em branco vazias.
    reader:
      en: Nothing, if the text was pasted or logged. To judge a response exactly as it was sent, use `--wire`, or the switch in the inspector.
      pt-BR: Nada, se o texto foi colado ou veio de um log. Para avaliar uma resposta exatamente como foi enviada, use `--wire` ou a opção do inspetor.

  - name: last-blank-line-added
    severity: note
    text:
      en: No blank line follows `{name}`. One was assumed.
      pt-BR: Não há linha em branco depois de `{name}`. O verificador supôs uma.
    meaning:
      en: Copying usually loses the last blank line, which is harmless. If the sender left it out, the SDK never delivers the last event.
      pt-BR: Copiar costuma perder a última linha em branco, o que é inofensivo. Se quem enviou a omitiu, o SDK nunca entrega o último evento.
    sender:
      en: If this is the raw body, end the last event with two newlines too.
      pt-BR: Se este é o corpo original, termine também o último evento com duas quebras de linha.
    reader:
      en: Nothing, if the text was pasted or logged. To judge a response exactly as it was sent, use `--wire`, or the switch in the inspector.
      pt-BR: Nada, se o texto foi colado ou veio de um log. Para avaliar uma resposta exatamente como foi enviada, use `--wire` ou a opção do inspetor.

  - name: framing-not-seen
    severity: note
    text:
      en: The events are bare JSON, with no `event:` and `data:` lines to judge.
      pt-BR: Os eventos são JSON puro, sem linhas `event:` e `data:` para avaliar.
    meaning:
      en: A program that prints the events it received gives this, which is harmless. If the sender wrote them this way, the SDK reads no event at all.
      pt-BR: Um programa que imprime os eventos recebidos gera isso, o que é inofensivo. Se quem enviou os escreveu assim, o SDK não lê evento nenhum.
    sender:
      en: 'If this is the raw body, write each event as `event: NAME`, then `data: JSON`, then a blank line.'
      pt-BR: 'Se este é o corpo original, escreva cada evento como `event: NOME`, depois `data: JSON` e depois uma linha em branco.'
    reader:
      en: Nothing, if the text was pasted or logged. To judge a response exactly as it was sent, use `--wire`, or the switch in the inspector.
      pt-BR: Nada, se o texto foi colado ou veio de um log. Para avaliar uma resposta exatamente como foi enviada, use `--wire` ou a opção do inspetor.

  - name: text-skipped
    severity: note
    text:
      en: This line gives the stream no event, and was passed over.
      pt-BR: Esta linha não dá nenhum evento ao stream e foi pulada.
    meaning:
      en: It is other text among a message's events, an event quoted outside the stream, or a second print of an event. It is not in the assembled message.
      pt-BR: É outro texto entre os eventos de uma mensagem, um evento citado fora do stream ou a segunda impressão de um evento. Não está na mensagem montada.
    reader:
      en: Nothing, if it is another line of a log. If it stands for events that you left out, the message lacks them.
      pt-BR: Nada, se é outra linha de um log. Se ela está no lugar de eventos que você omitiu, eles faltam na mensagem.

  - name: details-hidden
    severity: note
    text:
      en: Some optional fields of this event are hidden, and were not judged.
      pt-BR: Alguns campos opcionais deste evento estão ocultos e não foram avaliados.
    meaning:
      en: All the required fields and the message's content are visible. Node's `console.log` hides deep objects in this way, as `[Object]`.
      pt-BR: Todos os campos obrigatórios e o conteúdo da mensagem estão visíveis. O `console.log` do Node oculta assim os objetos profundos, como `[Object]`.
    reader:
      en: Nothing, unless you need those fields. In Node, print `JSON.stringify(event)`.
      pt-BR: Nada, a menos que você precise desses campos. No Node, imprima `JSON.stringify(event)`.

  - name: known-error
    severity: note
    text:
      en: '{cause} {fix} Read more at troubleshooting/#{section}'
      pt-BR: '{cause} {fix} Leia mais em troubleshooting/#{section}'
    meaning:
      en: The input holds one of the error messages that the troubleshooting page explains.
      pt-BR: A entrada contém uma das mensagens de erro que a página de solução de problemas explica.
    reader:
      en: Open that section of this site. `streamref serve` serves the site on your machine.
      pt-BR: Abra essa seção deste site. O `streamref serve` serve o site na sua máquina.

  - name: empty-input
    severity: error
    verdict: unreadable
    text:
      en: The input is empty.
      pt-BR: A entrada está vazia.
    meaning:
      en: The request may have failed before any body was sent.
      pt-BR: A requisição pode ter falhado antes de qualquer corpo ser enviado.
    reader:
      en: Run your program as `streamref watch -- python app.py`, or capture again with `curl -isSN`. Both show the status and any connection error.
      pt-BR: Rode o seu programa com `streamref watch -- python app.py`, ou capture de novo com `curl -isSN`. Os dois mostram o status e qualquer erro de conexão.

  - name: web-page
    severity: error
    verdict: unreadable
    text:
      en: This is a web page, probably a proxy's error page.
      pt-BR: Isto é uma página web, provavelmente a página de erro de um proxy.
    meaning:
      en: Something between you and the API answered in its place.
      pt-BR: Algo entre você e a API respondeu no lugar dela.
    reader:
      en: Check the base URL and the proxy's log. `streamref watch -- python app.py` shows the status of each request.
      pt-BR: Confira a URL base e o log do proxy. `streamref watch -- python app.py` mostra o status de cada requisição.

  - name: whole-message
    severity: error
    verdict: unreadable
    text:
      en: 'This is a non-streaming response. The request needs `"stream": true`.'
      pt-BR: 'Esta é uma resposta sem streaming. A requisição precisa de `"stream": true`.'
    meaning:
      en: It is one finished message, with no events.
      pt-BR: É uma única mensagem pronta, sem eventos.
    reader:
      en: 'Set `"stream": true`. If you did, a gateway dropped it.'
      pt-BR: 'Defina `"stream": true`. Se você já definiu, um gateway o descartou.'

  - name: other-api
    severity: error
    verdict: unreadable
    text:
      en: This is OpenAI's Chat Completions or Responses format.
      pt-BR: Este é o formato Chat Completions ou Responses da OpenAI.
    meaning:
      en: That API has other events, which this checker does not judge.
      pt-BR: Essa API tem outros eventos, que este verificador não avalia.
    reader:
      en: Send the request to `/v1/messages`.
      pt-BR: Envie a requisição para `/v1/messages`.

  - name: text-completions
    severity: error
    verdict: unreadable
    text:
      en: These are chunks of the old Text Completions API, not events of the Messages API.
      pt-BR: Estes são chunks da antiga API Text Completions, e não eventos da Messages API.
    meaning:
      en: That API takes a `prompt` and streams pieces of a `completion`, which this checker does not judge.
      pt-BR: Essa API recebe um `prompt` e envia pedaços de uma `completion`, que este verificador não avalia.
    reader:
      en: Send `messages` in place of `prompt`, with `client.messages.stream(...)`. On Bedrock, use the client `AnthropicBedrock`.
      pt-BR: Envie `messages` no lugar de `prompt`, com `client.messages.stream(...)`. No Bedrock, use o cliente `AnthropicBedrock`.

  - name: converse-events
    severity: error
    verdict: unreadable
    text:
      en: These are events of Amazon Bedrock's Converse API, not of the Messages API.
      pt-BR: Estes são eventos da Converse API do Amazon Bedrock, e não da Messages API.
    meaning:
      en: '`ConverseStream` has events of its own, such as `contentBlockDelta`, which this checker does not judge.'
      pt-BR: O `ConverseStream` tem eventos próprios, como `contentBlockDelta`, que este verificador não avalia.
    reader:
      en: For the Messages API's events on Bedrock, use the SDK's `AnthropicBedrock` client or `InvokeModelWithResponseStream`.
      pt-BR: Para ter os eventos da Messages API no Bedrock, use o cliente `AnthropicBedrock` do SDK ou `InvokeModelWithResponseStream`.

  - name: sdk-debug-log
    severity: error
    verdict: unreadable
    text:
      en: This is the SDK's debug log. `ANTHROPIC_LOG=debug` logs requests and headers, but no events.
      pt-BR: Este é o log de depuração do SDK. `ANTHROPIC_LOG=debug` registra requisições e cabeçalhos, mas nenhum evento.
    meaning:
      en: The log shows that a request was sent, not what the stream held. It can also hold your prompts, so take care where you paste it.
      pt-BR: O log mostra que uma requisição foi enviada, não o que o stream continha. Ele também pode conter os seus prompts, então cuidado com onde você o cola.
    reader:
      en: Run your program as `streamref watch -- python app.py`, which reports on the stream itself. Or put `print(event)` in your loop.
      pt-BR: Rode o seu programa com `streamref watch -- python app.py`, que avalia o próprio stream. Ou coloque `print(event)` no seu loop.

  - name: claude-code-messages
    severity: error
    verdict: unreadable
    text:
      en: This is Claude Code's output, with finished messages but no events. Add `--include-partial-messages`.
      pt-BR: Esta é a saída do Claude Code, com mensagens prontas, mas sem eventos. Acrescente `--include-partial-messages`.
    meaning:
      en: With `--output-format stream-json` alone, Claude Code prints each message once it has been assembled.
      pt-BR: Só com `--output-format stream-json`, o Claude Code imprime cada mensagem depois de montada.
    reader:
      en: Run the same command with `--include-partial-messages`, and check that output.
      pt-BR: Rode o mesmo comando com `--include-partial-messages` e verifique essa saída.

  - name: archive-damaged
    severity: error
    verdict: unreadable
    text:
      en: This looks like a HAR file or a cassette, but it does not parse.
      pt-BR: Isto parece um arquivo HAR ou um cassete, mas o parse dele falha.
    meaning:
      en: The file was cut short or edited. The parser's own message is not shown, because it could quote a key.
      pt-BR: O arquivo foi cortado ou editado. A mensagem do parser não é exibida, porque poderia citar uma chave.
    reader:
      en: Check the whole file, as the tool saved it.
      pt-BR: Verifique o arquivo inteiro, como a ferramenta o salvou.

  - name: python-repr
    severity: error
    verdict: unreadable
    text:
      en: These are printed SDK objects, but not whole events. Print the event itself.
      pt-BR: Estes são objetos do SDK impressos, mas não são eventos inteiros. Imprima o próprio evento.
    meaning:
      en: A delta, a block or one of the events that `messages.stream()` adds does not show the order and the indexes of the stream.
      pt-BR: Um delta, um bloco ou um dos eventos que `messages.stream()` acrescenta não mostra a ordem nem os índices do stream.
    reader:
      en: Run your program as `streamref watch -- python app.py`, which reports on the stream itself. Or put `print(event)` at the top of your loop, before any `if`.
      pt-BR: Rode o seu programa com `streamref watch -- python app.py`, que avalia o próprio stream. Ou coloque `print(event)` no início do seu loop, antes de qualquer `if`.

  - name: escaped-text
    severity: error
    verdict: unreadable
    text:
      en: The stream is inside a quoted string that does not end on its line.
      pt-BR: O stream está dentro de uma string entre aspas que não termina na mesma linha.
    meaning:
      en: 'Printed bytes and JSON logs are read, but not once a string has been clipped or wrapped: its escapes would be misread.'
      pt-BR: 'Bytes impressos e logs em JSON são lidos, mas não depois que uma string foi cortada ou quebrada em linhas: os escapes seriam mal interpretados.'
    reader:
      en: Run your program as `streamref watch -- python app.py`, which reports on the stream itself. Or save the output to a file instead of copying it.
      pt-BR: Rode o seu programa com `streamref watch -- python app.py`, que avalia o próprio stream. Ou salve a saída em um arquivo em vez de copiá-la.

  - name: bedrock-binary
    severity: error
    verdict: unreadable
    text:
      en: This is Amazon Bedrock's binary event stream. Check the original file, not a copy of its text.
      pt-BR: Este é o stream binário de eventos do Amazon Bedrock. Verifique o arquivo original, e não uma cópia do texto.
    meaning:
      en: Bedrock wraps each event in a binary frame instead of SSE. Frames that were pasted or saved as text have lost bytes, so they cannot be read.
      pt-BR: O Bedrock encapsula cada evento em um frame binário, em vez de usar SSE. Frames colados ou salvos como texto perderam bytes, então não podem ser lidos.
    reader:
      en: Save the body as bytes, and check that file. Or let `AnthropicBedrock` decode it, and capture `print(event)` in your loop.
      pt-BR: Salve o corpo como bytes e verifique esse arquivo. Ou deixe o `AnthropicBedrock` decodificá-lo e capture `print(event)` no seu loop.

  - name: binary-data
    severity: error
    verdict: unreadable
    text:
      en: This is binary data, perhaps a compressed body.
      pt-BR: Isto são dados binários, talvez um corpo comprimido.
    meaning:
      en: A stream is text.
      pt-BR: Um stream é texto.
    reader:
      en: Decompress it, or capture again with `streamref watch -- python app.py` or `curl -N --compressed`.
      pt-BR: Descomprima-o, ou capture de novo com `streamref watch -- python app.py` ou `curl -N --compressed`.

  - name: not-a-stream
    severity: error
    verdict: unreadable
    text:
      en: No Messages API event was found.
      pt-BR: Nenhum evento da Messages API foi encontrado.
    meaning:
      en: The input has neither SSE events nor their JSON. It may be an error message, or a framework's own objects.
      pt-BR: A entrada não tem eventos SSE nem o JSON deles. Pode ser uma mensagem de erro, ou objetos de um framework.
    reader:
      en: To see the real stream, run your program, in any language, as `streamref watch -- python app.py`. If this is an error message, look for what you see in the table at troubleshooting/#symptoms
      pt-BR: Para ver o stream real, rode o seu programa, em qualquer linguagem, com `streamref watch -- python app.py`. Se isto é uma mensagem de erro, procure o que você vê na tabela em troubleshooting/#symptoms

  - name: too-large
    severity: error
    verdict: unreadable
    text:
      en: The input is larger than {limit} MB.
      pt-BR: A entrada tem mais de {limit} MB.
    meaning:
      en: The checker reads at most 50 MB. A compressed body and a YAML alias count for what they expand to.
      pt-BR: O verificador lê no máximo 50 MB. Um corpo comprimido e um alias de YAML contam pelo tamanho que têm depois de expandidos.
    reader:
      en: Split the log, and check one response at a time.
      pt-BR: Divida o log e verifique uma resposta por vez.

  - name: too-deep
    severity: error
    verdict: unreadable
    text:
      en: JSON is nested more than {limit} deep.
      pt-BR: O JSON tem mais de {limit} níveis de aninhamento.
    meaning:
      en: The checker reads at most 200 levels, in events and in tool input.
      pt-BR: O verificador lê no máximo 200 níveis, em eventos e na entrada de ferramentas.
    reader:
      en: Remove that event or block, and check the rest.
      pt-BR: Remova esse evento ou bloco e verifique o restante.

  - name: file-unreadable
    severity: error
    verdict: unreadable
    text:
      en: 'The file cannot be read: {reason}.'
      pt-BR: 'Não foi possível ler o arquivo: {reason}.'
    meaning:
      en: It does not exist, is a folder, may not be read, or needs more memory than the machine has.
      pt-BR: Ele não existe, é uma pasta, não pode ser lido ou exige mais memória do que a máquina tem.
    reader:
      en: Check the path. Use `-` for standard input.
      pt-BR: Confira o caminho. Use `-` para a entrada padrão.

# The error messages that each section of the troubleshooting page explains. The page, its search
# and the checker all read them here.
symptoms:
  - name: api-key
    strings:
      - Could not resolve authentication method
      - invalid x-api-key
      - authentication_error
      - AuthenticationError
      - 'Error code: 401'
      - CredentialsError
      - IdentityTokenFileError
      - The credential for the `…` header contains a line break or control character.
    answer:
      cause:
        en: The SDK found no API key, or the server rejected the key that it sent.
        pt-BR: O SDK não encontrou uma chave de API, ou o servidor rejeitou a chave enviada.
      fix:
        en: Set `ANTHROPIC_API_KEY` to a current key, in the shell that runs your program. To try your code with no key, run `streamref replay text -- python app.py`.
        pt-BR: Defina `ANTHROPIC_API_KEY` com uma chave válida, no shell que roda o programa. Para testar sem chave, rode `streamref replay text -- python app.py`.

  - name: not-allowed
    strings:
      - PermissionDeniedError
      - permission_error
      - 'Error code: 403'
      - CORS requests are not allowed
      - Outbound web identity federation is disabled for your account
    answer:
      cause:
        en: 'Your account is not allowed to do this: to use that model or resource or, if the error says CORS, to call the API from a browser.'
        pt-BR: 'A sua conta não tem permissão para isso: usar esse modelo ou recurso ou, se o erro cita CORS, chamar a API de um navegador.'
      fix:
        en: Grant the access in the Claude Console, or in your cloud's IAM settings. After a CORS error, send the request from your own server.
        pt-BR: Conceda o acesso no Claude Console ou no IAM da sua nuvem. Após um erro de CORS, envie a requisição a partir do seu servidor.

  - name: billing
    strings:
      - Your credit balance is too low to access the … API
      - Credit balance is too low
      - You have reached your specified … usage limits
      - enforced_spend_limit_reached
      - contract_spend_limit_reached
      - PaymentRequiredError
      - billing_error
      - 'Error code: 402'
    answer:
      cause:
        en: Your account is out of credit, has a payment problem, or has reached a spending limit.
        pt-BR: A sua conta está sem créditos, tem um problema de pagamento ou atingiu um limite de gastos.
      fix:
        en: Add credit, or raise the limit, in the Claude Console's billing settings. Until then every retry fails.
        pt-BR: Compre créditos ou aumente o limite nas configurações de cobrança do Claude Console. Até lá, toda nova tentativa falha.

  - name: cannot-connect
    strings:
      - 'Connection to … failed: [Errno …]'
      - 'Connection to … failed: All connection attempts failed'
      - 'APIConnectionError: Connection error.'
      - CERTIFICATE_VERIFY_FAILED
    answer:
      cause:
        en: The connection failed. If no event had arrived, the client could not reach the server. If some had, the stream was cut.
        pt-BR: A conexão falhou. Se nenhum evento tinha chegado, o cliente não conseguiu alcançar o servidor. Caso contrário, o stream foi cortado.
      fix:
        en: Check `ANTHROPIC_BASE_URL`, your proxy settings and the network. After a cut, discard the partial answer and send the request again.
        pt-BR: Confira `ANTHROPIC_BASE_URL`, as configurações de proxy e a rede. Se houve corte, descarte a resposta parcial e envie a requisição de novo.

  - name: model-not-found
    strings:
      - not_found_error
      - NotFoundError
      - 'Error code: 404'
    answer:
      cause:
        en: The server answered 404. Usually the model's name is mistyped or retired, or the base URL is wrong.
        pt-BR: O servidor respondeu 404. Em geral, o nome do modelo está errado ou foi descontinuado, ou a URL base está errada.
      fix:
        en: Use a name from `client.models.list()`. The Python SDK adds `/v1/messages` itself, so its base URL must not end in `/v1`.
        pt-BR: Use um nome de `client.models.list()`. O próprio SDK de Python acrescenta `/v1/messages`, então a URL base dele não deve terminar em `/v1`.

  - name: missing-with
    strings:
      - "TypeError: '…MessageStreamManager' object is not iterable"
      - "AttributeError: '…MessageStreamManager' object has no attribute"
      - "TypeError: 'async for' requires an object with __aiter__ method, got …MessageStreamManager"
      - "TypeError: object …MessageStreamManager can't be used in 'await' expression"
      - Attempted to read or stream content, but the stream has been closed.
    answer:
      cause:
        en: '`messages.stream()` gives you a stream only inside a `with` block, and your code reads it outside one.'
        pt-BR: '`messages.stream()` só entrega um stream dentro de um bloco `with`, e o seu código o lê fora desse bloco.'
      fix:
        en: Write `with client.messages.stream(...) as stream:` and read `stream` inside the block. With `AsyncAnthropic`, write `async with`, and no `await`.
        pt-BR: Escreva `with client.messages.stream(...) as stream:` e leia `stream` dentro do bloco. Com `AsyncAnthropic`, escreva `async with`, sem `await`.

  - name: create-or-stream
    strings:
      - "AttributeError: 'Stream' object has no attribute"
      - "AttributeError: 'AsyncStream' object has no attribute"
      - "TypeError: …Messages.stream() got an unexpected keyword argument 'stream'"
    answer:
      cause:
        en: "Your code mixes the SDK's two ways to stream. `messages.create(stream=True)` gives only events: `text_stream` and `get_final_message()` belong to `messages.stream()`."
        pt-BR: 'O seu código mistura as duas formas de streaming do SDK. `messages.create(stream=True)` só entrega eventos: `text_stream` e `get_final_message()` são de `messages.stream()`.'
      fix:
        en: Write `with client.messages.stream(...) as stream:`, and leave out `stream=True`.
        pt-BR: Escreva `with client.messages.stream(...) as stream:`, sem `stream=True`.

  - name: sync-or-async
    strings:
      - "TypeError: 'AsyncMessageStreamManager' object does not support the context manager protocol"
      - "TypeError: 'MessageStreamManager' object does not support the asynchronous context manager protocol"
      - "TypeError: 'AsyncStream' object is not iterable"
      - "TypeError: 'async_generator' object is not iterable"
      - "TypeError: 'async for' requires an object with __aiter__ method, got coroutine"
      - "TypeError: 'async for' requires an object with __aiter__ method, got Stream"
      - "TypeError: object Stream can't be used in 'await' expression"
    answer:
      cause:
        en: Your code mixes the synchronous and the asynchronous forms, or lacks an `await`.
        pt-BR: O seu código mistura as formas síncrona e assíncrona, ou falta um `await`.
      fix:
        en: With `Anthropic`, write `with` and `for`. With `AsyncAnthropic`, write `async with`, `async for` and `await client.messages.create(...)`.
        pt-BR: Com `Anthropic`, escreva `with` e `for`. Com `AsyncAnthropic`, escreva `async with`, `async for` e `await client.messages.create(...)`.

  - name: thinking-settings
    strings:
      - '"thinking.type.…" is not supported for this model.'
      - adaptive thinking is not supported on this model
      - '`max_tokens` must be greater than `thinking.budget_tokens`'
      - 'budget_tokens: Input should be greater than or equal to 1024'
      - To turn thinking off on this model, send
      - is not supported when thinking is disabled on this model
      - effort cannot change when thinking is disabled
    answer:
      cause:
        en: The request's `thinking` setting does not fit this model, its `max_tokens` or its effort. Older examples send `enabled` with a budget, which Claude 4.7 and later refuse.
        pt-BR: O `thinking` da requisição não combina com o modelo, o `max_tokens` ou o esforço. Exemplos antigos enviam `enabled` com orçamento, que o Claude 4.7 e os posteriores recusam.
      fix:
        en: 'From Claude 4.6 on, send `thinking={"type": "adaptive"}`. Up to 4.5, send `enabled`, with a `budget_tokens` of at least 1024 and below `max_tokens`.'
        pt-BR: 'Do Claude 4.6 em diante, envie `thinking={"type": "adaptive"}`. Até o 4.5, envie `enabled`, com `budget_tokens` de pelo menos 1024 e menor que `max_tokens`.'

  - name: temperature
    strings:
      - '`temperature` may only be set to 1 when thinking is enabled'
      - '`temperature` is deprecated for this model'
      - '`temperature` and `top_p` cannot both be specified'
      - '`top_k` must be unset when thinking is enabled'
      - "TypeError: …Messages.…() got an unexpected keyword argument 'temperature'"
      - "TypeError: …Messages.…() got an unexpected keyword argument 'top_…'"
    answer:
      cause:
        en: The request sets `temperature`, `top_p` or `top_k`. Thinking and recent models restrict them, API version 2026-10-21 refuses them, and the SDK dropped them in 1.0.
        pt-BR: A requisição define `temperature`, `top_p` ou `top_k`. O pensamento e os modelos recentes os restringem, a versão 2026-10-21 da API os recusa, e o SDK os removeu na 1.0.
      fix:
        en: Remove `temperature`, `top_p` and `top_k`. No other setting replaces them.
        pt-BR: Remova `temperature`, `top_p` e `top_k`. Nenhuma outra opção os substitui.

  - name: forced-tool
    strings:
      - Thinking may not be enabled when tool_choice forces tool use.
      - 'tool_choice: type "tool" and "any" are not supported for this model.'
    answer:
      cause:
        en: The request's `tool_choice` forces a tool call. Some recent models refuse that, and so does thinking with a budget.
        pt-BR: O `tool_choice` da requisição força uma chamada de ferramenta. Alguns modelos recentes recusam isso, assim como o pensamento com orçamento.
      fix:
        en: Leave `tool_choice` at `auto`, and ask for the tool in the prompt. For JSON of a fixed shape, use structured outputs.
        pt-BR: Deixe o `tool_choice` em `auto` e peça a ferramenta no prompt. Para um JSON de formato fixo, use saídas estruturadas.

  - name: extra-inputs
    strings:
      - 'parsed_output: Extra inputs are not permitted'
      - Extra inputs are not permitted
    answer:
      cause:
        en: The request has a field that the server does not take. `parsed_output` comes from calling `model_dump()` on a block in an older SDK. A beta field may lack its beta header.
        pt-BR: A requisição tem um campo que o servidor não aceita. O `parsed_output` vem de `model_dump()` em um bloco, em um SDK antigo. Um campo beta pode estar sem o cabeçalho dele.
      fix:
        en: Remove the field that the error names, or add its beta to `betas`. Save blocks with `to_dict()`, not `model_dump()`.
        pt-BR: Remova o campo que o erro cita, ou acrescente o beta dele a `betas`. Salve os blocos com `to_dict()`, e não com `model_dump()`.

  - name: prefill
    strings:
      - This model does not support assistant message prefill.
      - The conversation must end with a user message.
    answer:
      cause:
        en: The last item of `messages` has the role `assistant`, which is called a prefill. Models after Claude 4.5 refuse it.
        pt-BR: O último item de `messages` tem o papel `assistant`, o que se chama prefill. Os modelos posteriores ao Claude 4.5 não o aceitam.
      fix:
        en: End with a `user` message. To continue an answer, quote it in that message. To get JSON, use structured outputs.
        pt-BR: Termine com uma mensagem `user`. Para continuar uma resposta, cite-a nessa mensagem. Para obter JSON, use saídas estruturadas.

  - name: prompt-too-long
    strings:
      - 'prompt is too long: … tokens > … maximum'
      - Prompt is too long
      - input length and `max_tokens` exceed context limit
      - Input is too long for requested model
      - which is the maximum allowed number of output tokens
      - ContentTooLargeError
      - RequestTooLargeError
      - request_too_large
      - 'Error code: 413'
    answer:
      cause:
        en: The request is too big. Its tokens, alone or with `max_tokens`, pass the model's limit. The system prompt, the tools and every earlier turn count. A 413 counts bytes.
        pt-BR: A requisição é grande demais. Os tokens dela, sozinhos ou com `max_tokens`, passam do limite do modelo. Prompt de sistema, ferramentas e turnos anteriores contam. O 413 conta bytes.
      fix:
        en: If the error names `max_tokens`, lower it. Otherwise let the API summarise old turns, and shorten large tool results and files. The same request will fail again.
        pt-BR: Se o erro cita `max_tokens`, diminua-o. Senão, deixe a API resumir os turnos antigos e encurte resultados de ferramenta e arquivos grandes. A mesma requisição vai falhar de novo.

  - name: bad-request
    strings:
      - invalid_request_error
      - conflict_error
      - 'Error code: 400'
      - UnprocessableEntityError
      - ConflictError
      - PreconditionFailedError
      - RequestHeaderFieldsTooLargeError
      - does not support tool types
      - Unexpected value(s) … for the `anthropic-beta` header
    answer:
      cause:
        en: The server rejected something in the request. The error's own text says what, and a path such as `messages.3.content.0` says where, counting from 0.
        pt-BR: O servidor rejeitou algo na requisição. O texto do erro diz o quê, e um caminho como `messages.3.content.0` diz onde, contando a partir de 0.
      fix:
        en: Change that part, since the same request will fail again. If it is in the history, run `streamref replay text --check-requests -- python app.py`.
        pt-BR: Mude essa parte, pois a mesma requisição vai falhar de novo. Se ela está no histórico, rode `streamref replay text --check-requests -- python app.py`.

  - name: rate-limit
    strings:
      - rate_limit_error
      - RateLimitError
      - AnthropicRateLimitError
      - ModelRateLimitError
      - 'AI_APICallError: Too Many Requests'
      - ThrottlingException
      - 'Error code: 429'
    answer:
      cause:
        en: Your account reached a limit on requests, tokens or spending.
        pt-BR: A sua conta atingiu um limite de requisições, de tokens ou de gastos.
      fix:
        en: Wait for as many seconds as the `retry-after` header says, and send fewer requests at once. A short wait does not lift a spending limit.
        pt-BR: Espere os segundos que o cabeçalho `retry-after` indica, e envie menos requisições de uma vez. Uma espera curta não resolve um limite de gastos.

  - name: overloaded
    strings:
      - OverloadedError
      - InternalServerError
      - ServiceUnavailableError
      - GatewayTimeoutError
      - HTTPNotImplementedError
      - 'API Error: Repeated 529 Overloaded errors'
      - 'Error code: 529'
      - 'Error code: 500'
    answer:
      cause:
        en: The server was overloaded, failed or ran out of time, and answered with a 5xx status before any stream began. By default, the SDK has already tried twice more.
        pt-BR: O servidor estava sobrecarregado, falhou ou esgotou o tempo, e respondeu com status 5xx antes de o stream começar. Por padrão, o SDK já tentou mais duas vezes.
      fix:
        en: Let the SDK keep trying for longer, with `anthropic.Anthropic(max_retries=6)`. If it still fails, try later or use another model.
        pt-BR: Deixe o SDK insistir por mais tempo, com `anthropic.Anthropic(max_retries=6)`. Se ainda falhar, tente mais tarde ou use outro modelo.

  - name: stopped-short
    strings:
      - 'The answer stopped short: …'
      - 'No tool may run: the stop reason is …'
      - 'No summary came: the stop reason is …'
      - 'Invalid JSON: EOF while parsing'
    answer:
      cause:
        en: The stream was complete, but its stop reason is not the one that means a finished answer.
        pt-BR: O stream chegou completo, mas o motivo de parada não é o de uma resposta pronta.
      fix:
        en: After `max_tokens`, raise the limit. After `refusal`, discard the text and reword the request. After `pause_turn`, send the content back. After `tool_use`, run the tool.
        pt-BR: Com `max_tokens`, aumente o limite. Com `refusal`, descarte o texto e reformule o pedido. Com `pause_turn`, envie o conteúdo de volta. Com `tool_use`, execute a ferramenta.

  - name: block-lifecycle
    strings:
      - 'API Error: Content block not found'
      - 'RangeError: Content block not found'
      - 'IndexError: list index out of range'
      - started twice or out of order
    answer:
      cause:
        en: If this was raised while reading the stream, an event names a block that never started, or an index was skipped or used twice. A gateway is the usual sender.
        pt-BR: Se o erro ocorreu na leitura do stream, um evento cita um bloco que nunca foi aberto, ou um índice foi pulado ou repetido. Em geral, quem envia é um gateway.
      fix:
        en: Find the event with `streamref watch -- python app.py`. The sender must count blocks from 0, and start and stop each one once.
        pt-BR: Ache o evento com `streamref watch -- python app.py`. Quem envia precisa numerar os blocos a partir de 0, e abrir e fechar cada um só uma vez.

  - name: usage
    strings:
      - Cannot read properties of undefined (reading 'input_tokens')
      - undefined is not an object (evaluating '….input_tokens')
      - Cannot read properties of undefined (reading 'output_tokens')
      - undefined is not an object (evaluating '….output_tokens')
      - "'NoneType' object has no attribute 'output_tokens'"
    answer:
      cause:
        en: The code reads token counts from a `usage` that is absent. Usually a gateway left it out of `message_start` or `message_delta`.
        pt-BR: O código lê as contagens de tokens de um `usage` que não veio. Em geral, um gateway o omitiu do `message_start` ou do `message_delta`.
      fix:
        en: The sender must put `usage` in both events. `streamref watch -- python app.py` shows which one lacks it.
        pt-BR: Quem envia precisa incluir `usage` nos dois eventos. `streamref watch -- python app.py` mostra em qual deles falta.

  - name: signature
    strings:
      - Invalid `signature` in `thinking` block
      - '`thinking` or `redacted_thinking` blocks in the latest assistant message cannot be modified'
      - 'thinking.signature: Field required'
      - 'thinking.thinking: Field required'
      - Expected `thinking` or `redacted_thinking`, but found
    answer:
      cause:
        en: The `thinking` block that you sent back is not the one that the model wrote. It was dropped or changed, or it lost its signature.
        pt-BR: O bloco `thinking` que você enviou de volta não é o que o modelo escreveu. Ele foi descartado ou alterado, ou perdeu a assinatura.
      fix:
        en: Send every thinking block back as it came, with its `signature` and in the same order, even one that looks empty.
        pt-BR: Envie de volta cada bloco de pensamento como veio, com a `signature` e na mesma ordem, mesmo que pareça vazio.

  - name: prefix-changed
    strings:
      - Invalid `signature` in `thinking` block. The block is bound to a different conversation.
      - bound to a different conversation
    answer:
      cause:
        en: 'The thinking block is intact, but something before it has changed since the model wrote it: `system`, `tools` or an earlier message.'
        pt-BR: 'O bloco de pensamento está intacto, mas algo antes dele mudou desde que o modelo o escreveu: `system`, `tools` ou uma mensagem anterior.'
      fix:
        en: Only add to the end of the history. To rescue this conversation, set `thinking.block_binding.prefix_mismatch_behavior` to `drop_block`, with its beta header.
        pt-BR: Só acrescente ao fim do histórico. Para recuperar esta conversa, defina `thinking.block_binding.prefix_mismatch_behavior` como `drop_block`, com o cabeçalho beta dele.

  - name: thread
    strings:
      - thread_continue_in_flight
      - thread_already_continued
      - thread_not_found
    answer:
      cause:
        en: The request continues a thread, which is a history that the API holds. It has expired, or another request has continued it, as can happen after a broken stream.
        pt-BR: A requisição continua uma thread, que é um histórico guardado pela API. Ela expirou, ou outra requisição já a continuou, como pode ocorrer após uma falha no stream.
      fix:
        en: 'Send your own copy of the whole history, with `"thread": {"type": "create"}`.'
        pt-BR: 'Envie a sua própria cópia do histórico inteiro, com `"thread": {"type": "create"}`.'

  - name: cut-stream
    strings:
      - peer closed connection without sending complete message body (incomplete chunked read)
      - stream ended before message_stop
      - The stream was cut before message_stop.
      - The stream was cut, so the counts are not final.
      - 'Connection to … failed: [Errno …] Connection reset by peer'
      - APIConnectionError
      - RemoteProtocolError
      - stream ended without producing a Message with role=assistant
      - 'TypeError: terminated'
      - 'APICallError [AI_APICallError]: Failed to process successful response'
      - cut before message_stop
      - the connection dropped or went silent
      - stream ended without message_stop
    answer:
      cause:
        en: The connection failed, or the response ended before `message_stop`. Any text that you got may be only part of the answer.
        pt-BR: A conexão falhou, ou a resposta terminou antes do `message_stop`. O texto recebido pode ser só uma parte da resposta.
      fix:
        en: Discard the partial answer and send the request again. If it keeps happening, `streamref watch -- python app.py` shows who ends the response, and when.
        pt-BR: Descarte a resposta parcial e envie a requisição de novo. Se isso se repetir, `streamref watch -- python app.py` mostra quem encerra a resposta, e quando.

  - name: stop-reason
    strings:
      - was found without a corresponding `…_tool_result` block
    answer:
      cause:
        en: The previous response stopped with `pause_turn` before a server tool had its result, and your code added a user message after it.
        pt-BR: A resposta anterior parou com `pause_turn` antes do resultado de uma ferramenta do servidor, e o seu código acrescentou uma mensagem do usuário.
      fix:
        en: On `pause_turn`, send the content back unchanged, with no new user message.
        pt-BR: Em `pause_turn`, envie o conteúdo de volta sem alterar, e sem nova mensagem do usuário.

  - name: empty-tool-input
    strings:
      - 'json: error calling MarshalJSON for type json.RawMessage: unexpected end of JSON input'
      - Input tag 'input_json_delta' does not match any of the expected tags
      - 'JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
    answer:
      cause:
        en: If this came from parsing a tool's input, the tool probably has no arguments. Its fragments then add up to an empty string, which is not JSON.
        pt-BR: Se o erro veio do parse da entrada de uma ferramenta, ela provavelmente não tem argumentos. Os fragmentos formam então uma string vazia, que não é JSON.
      fix:
        en: Join the `partial_json` fragments and parse them after `message_stop`. If they are empty, use the `input` that the block started with.
        pt-BR: Junte os fragmentos de `partial_json` e faça o parse depois do `message_stop`. Se estiverem vazios, use o `input` que veio no início do bloco.

  - name: invalid-tool-json
    strings:
      - Unable to parse tool parameter JSON from model. Please retry your request or adjust your prompt.
      - 'ValueError: expected ident at line 1 column 11'
      - 'Unterminated string starting at: line 1 column …'
      - "JSONDecodeError: Expecting ',' delimiter"
      - Unterminated string in JSON at position …
      - Expected ',' or '}' after property value in JSON at position …
      - Expected double-quoted property name in JSON at position …
      - A tool call's input is not a JSON object.
    answer:
      cause:
        en: If this came from parsing a tool's input, that input is not whole JSON. It was parsed too soon, cut by `max_tokens`, or streamed without validation.
        pt-BR: Se o erro veio do parse da entrada de uma ferramenta, ela não é um JSON inteiro. O parse foi feito cedo demais, `max_tokens` a cortou, ou ela veio sem validação.
      fix:
        en: Parse after `message_stop`, and run the tool only if the stop reason is `tool_use`. Retry a cut call with a higher `max_tokens`.
        pt-BR: Faça o parse depois do `message_stop` e só execute a ferramenta se o motivo de parada for `tool_use`. Se a chamada foi cortada, aumente `max_tokens`.

  - name: joined-inputs
    strings:
      - 'JSONDecodeError: Extra data'
      - 'Extra data: line 1 column …'
      - trailing characters at line 1 column …
      - Unexpected non-whitespace character after JSON at position
      - invalid character '{' after top-level value
    answer:
      cause:
        en: If this came from parsing a tool's input, more text follows a whole JSON value. Fragments of two blocks were joined, perhaps with a server tool's, or added to the start's `{}`.
        pt-BR: Se isto veio do parse de uma chamada, há texto após um JSON inteiro. Fragmentos de dois blocos, talvez um de ferramenta do servidor, foram juntados, ou anexados ao `{}` do início.
      fix:
        en: Collect the `partial_json` fragments by `index`, starting each block from an empty string, and parse each block alone.
        pt-BR: Junte os fragmentos de `partial_json` por `index`, começando cada bloco com uma string vazia, e faça o parse de cada um em separado.

  - name: error-event
    strings:
      - overloaded_error
      - Unexpected event order, got error before "message_start"
      - Output blocked by content filtering policy
      - The stream failed with an error event.
      - 'StreamProviderError [AI_StreamProviderError]: Overloaded'
      - api_error
      - timeout_error
      - modelStreamErrorException
      - ModelOverloadedError
    answer:
      cause:
        en: 'Unless the HTTP status was 5xx, this came as an `error` event after status 200: the API was overloaded or failed, and the SDK does not retry. Pydantic AI calls both cases a 529.'
        pt-BR: 'Se o status HTTP não foi 5xx, isso veio como evento `error` após o status 200: a API ficou sobrecarregada ou falhou, e o SDK não tenta de novo. O Pydantic AI chama os dois casos de 529.'
      fix:
        en: Put your retry around the whole read loop. Wait and try again after `overloaded_error`, but do not repeat an `invalid_request_error`.
        pt-BR: Faça a nova tentativa abranger todo o loop de leitura. Espere e tente de novo após `overloaded_error`, mas não repita um `invalid_request_error`.

  - name: stalls
    strings:
      - 'API Error: Stream idle timeout - partial response received'
      - Anthropic stream stalled while waiting for the next event
      - APITimeoutError
      - Request timed out or interrupted
      - ReadTimeout
      - ModelTimeoutError
      - Received no data from the stream for … (streamIdleTimeout)
      - 'TimeoutError: Chunk timeout of …ms exceeded'
      - TimeoutError
      - RequestTimeoutError
      - ClientClosedRequestError
    answer:
      cause:
        en: A time limit ran out. Either the connection went silent, or the stream was alive and sent only pings, as it can while the model thinks.
        pt-BR: Um limite de tempo se esgotou. Ou a conexão ficou em silêncio, ou o stream estava ativo e só enviava pings, como ocorre enquanto o modelo pensa.
      fix:
        en: See which with `streamref watch -- python app.py`. Set a short limit on the time with no bytes, and a longer one on the time with no content.
        pt-BR: Descubra qual dos dois com `streamref watch -- python app.py`. Use um limite curto para a falta de bytes e um mais longo para a falta de conteúdo.

  - name: framing
    strings:
      - request ended without sending any chunks
      - Stream completed without receiving message_start event
      - Could not parse message into JSON
      - Unexpected end of JSON input
      - AssertionError
      - 'bufio.Scanner: token too long'
    answer:
      cause:
        en: If this was raised while reading the stream, the body was empty, lacked `event:` lines or was split inside an event. In Go, a valid line may have passed the reader's limit of 64 kB.
        pt-BR: Se o erro ocorreu na leitura do stream, o corpo veio vazio, sem linhas `event:` ou dividido no meio de um evento. Em Go, uma linha válida pode ter passado do limite de 64 kB do leitor.
      fix:
        en: See what was sent with `streamref watch -- python app.py`. Each event needs an `event:` line, a `data:` line and a blank line. In Go, raise the limit with `Scanner.Buffer`.
        pt-BR: Veja o que foi enviado com `streamref watch -- python app.py`. Cada evento precisa de `event:`, `data:` e uma linha em branco. Em Go, aumente o limite com `Scanner.Buffer`.

  - name: empty-200
    strings:
      - empty or malformed response (HTTP 200)
    answer:
      cause:
        en: A gateway or proxy answered 200 with no message. It may have sent that status before its upstream answered, and the upstream then failed. Or it sent a login or error page.
        pt-BR: Um gateway ou proxy respondeu 200 sem mensagem. Ele pode ter enviado esse status antes de o upstream responder, e o upstream falhou. Ou enviou uma página de login ou de erro.
      fix:
        en: See the body with `streamref watch`. The gateway must wait for its upstream's status and pass it on, or send an `error` event if it has already sent 200.
        pt-BR: Veja o corpo com `streamref watch`. O gateway precisa esperar o status do upstream e repassá-lo, ou enviar um evento `error` se já enviou o 200.

  - name: compressed
    strings:
      - "can't decode byte 0x8b in position 1: invalid start byte"
      - invalid character '\x1f' looking for beginning of value
      - \x1f\x8b\x08
      - 'Connection to … failed: DecodingError'
      - 'Error -3 while decompressing data: incorrect header check'
      - 'Decompression error: ZlibError'
    answer:
      cause:
        en: The body and its `Content-Encoding` header disagree, or the reader ignores that header. Compressed bytes were read as text, or plain text was decompressed.
        pt-BR: O corpo e o cabeçalho `Content-Encoding` não batem, ou quem lê ignora esse cabeçalho. Bytes comprimidos foram lidos como texto, ou um texto puro foi descomprimido.
      fix:
        en: 'Send `Accept-Encoding: identity`. A proxy must pass on both the compressed bytes and that header, or decompress the body and drop the header.'
        pt-BR: 'Envie `Accept-Encoding: identity`. Um proxy precisa repassar os bytes comprimidos junto com o cabeçalho, ou descomprimir o corpo e remover o cabeçalho.'

  - name: delta-mismatch
    strings:
      - 'API Error: Content block is not a text block'
      - 'API Error: Content block is not a thinking block'
      - Mismatched content block type content_block_delta thinking
      - tool input was sent to a … block
    answer:
      cause:
        en: A delta went to a block of another type. The sender, usually a gateway, switched between thinking, text and tool input without starting a new block.
        pt-BR: Um delta foi para um bloco de outro tipo. Quem envia, em geral um gateway, alternou entre pensamento, texto e entrada de ferramenta sem abrir um novo bloco.
      fix:
        en: The sender must stop the open block and start the next index whenever the type changes. `streamref watch -- python app.py` names the event.
        pt-BR: Quem envia precisa fechar o bloco aberto e abrir o próximo índice sempre que o tipo mudar. `streamref watch -- python app.py` aponta o evento.

  - name: bedrock
    strings:
      - 'tools.0.custom.eager_input_streaming: Extra inputs are not permitted'
      - 'Malformed input request: …extraneous key […] is not permitted'
      - "'NoneType' object has no attribute 'usage'"
      - Bad response code, expected 200
    answer:
      cause:
        en: On Amazon Bedrock, the endpoint refused a field of the request, or the client misread a frame that is not an event.
        pt-BR: No Amazon Bedrock, o endpoint recusou um campo da requisição, ou o cliente leu errado um frame que não é um evento.
      fix:
        en: Remove the field, if the error names one. Otherwise read the stream with a current `AnthropicBedrock`, which decodes the frames.
        pt-BR: Remova o campo, se o erro citar um. Senão, leia o stream com um `AnthropicBedrock` atual, que decodifica os frames.

  - name: duplicate-start
    strings:
      - Unexpected event order, got message_start before receiving "message_stop"
      - Unexpected event order, got … before "message_start"
      - Received message_start for message … while message … is still open
      - a second message started
    answer:
      cause:
        en: '`message_start` came twice, late or never. A duplicate usually means that a gateway wrote its own and then passed on another.'
        pt-BR: O `message_start` veio duas vezes, veio atrasado ou não veio. Quando se repete, em geral um gateway enviou o próprio e depois repassou outro.
      fix:
        en: The sender must send one `message_start`, before the first block. `streamref watch -- python app.py` shows what it sent.
        pt-BR: Quem envia precisa mandar um único `message_start`, antes do primeiro bloco. `streamref watch -- python app.py` mostra o que foi enviado.

  - name: utf-8
    strings:
      - "can't decode … in position …: unexpected end of data"
    answer:
      cause:
        en: A network read ended inside a character of several bytes, and the code decoded that read alone.
        pt-BR: Uma leitura da rede terminou no meio de um caractere de vários bytes, e o código decodificou essa leitura isoladamente.
      fix:
        en: Split the bytes into lines first and decode afterwards, or keep one incremental decoder for the whole response.
        pt-BR: Separe os bytes em linhas antes de decodificar, ou use um único decodificador incremental na resposta inteira.

  - name: unknown-types
    strings:
      - 'Type validation failed: Value: {"type":"vertex_event"'
    answer:
      cause:
        en: The client accepts only a fixed list of types, and the stream holds one that is not on it.
        pt-BR: O cliente só aceita uma lista fixa de tipos, e o stream traz um que não está nela.
      fix:
        en: Upgrade the client, or make it skip the events that it does not know.
        pt-BR: Atualize o cliente, ou faça-o ignorar os eventos que não conhece.

  - name: missing-field
    strings:
      - 'Invalid input: expected string, received undefined'
      - APIResponseValidationError
    answer:
      cause:
        en: If this came from validating an event, the event lacks a required field. The sender's serialiser probably leaves out empty or default values.
        pt-BR: Se o erro veio da validação de um evento, falta nele um campo obrigatório. O serializador de quem envia deve estar omitindo valores vazios ou padrão.
      fix:
        en: The sender must set every required field, even an empty one. `streamref watch -- python app.py` names the field.
        pt-BR: Quem envia precisa preencher todos os campos obrigatórios, mesmo os vazios. `streamref watch -- python app.py` aponta o campo.

  - name: wrong-attribute
    strings:
      - "AttributeError: '…Delta' object has no attribute"
      - "AttributeError: '…Event' object has no attribute"
      - "AttributeError: '…Block' object has no attribute"
      - '.get_final_text() can only be called when the API returns a `text` content block.'
    answer:
      cause:
        en: Your code reads a field that this type of event, delta or block does not have. A thinking block or a tool call, for example, has no `text`.
        pt-BR: O seu código lê um campo que este tipo de evento, delta ou bloco não tem. Um bloco de pensamento ou uma chamada de ferramenta, por exemplo, não tem `text`.
      fix:
        en: Check `.type` before you read a field, on the event and then on its delta or block.
        pt-BR: Verifique `.type` antes de ler um campo, primeiro no evento e depois no delta ou no bloco.

  - name: streaming-required
    strings:
      - Streaming is required for operations that may take longer than 10 minutes
      - Streaming is strongly recommended for operations that may take longer than 10 minutes
    answer:
      cause:
        en: You called `messages.create()` without streaming, and with so high a `max_tokens` that the answer could take over ten minutes.
        pt-BR: Você chamou `messages.create()` sem streaming, e com um `max_tokens` tão alto que a resposta pode levar mais de dez minutos.
      fix:
        en: Call `messages.stream()` and then `get_final_message()`, which gives the same message. Or lower `max_tokens`.
        pt-BR: Chame `messages.stream()` e depois `get_final_message()`, que devolve a mesma mensagem. Ou diminua `max_tokens`.

  - name: empty-text-block
    strings:
      - text content blocks must be non-empty
      - text content blocks must contain non-whitespace text
      - all messages must have non-empty content
    answer:
      cause:
        en: The request holds a blank `text` block or a message with no content, often from an earlier response.
        pt-BR: A requisição tem um bloco `text` em branco ou uma mensagem sem conteúdo, muitas vezes de uma resposta anterior.
      fix:
        en: When you add a response to `messages`, leave out blank text blocks, and a turn that then has none. Keep `thinking` blocks, even if they look empty.
        pt-BR: Ao acrescentar uma resposta a `messages`, omita os blocos de texto em branco e o turno que ficar vazio. Mantenha os blocos `thinking`, mesmo que pareçam vazios.

  - name: tool-results
    strings:
      - '`tool_use` ids were found without `tool_result` blocks immediately after'
      - unexpected `tool_use_id` found in `tool_result` blocks
      - each tool_use must have a single result
    answer:
      cause:
        en: The tool calls in one message and the tool results in the next do not match. A call has no result or two, or a result has no call.
        pt-BR: As chamadas de ferramenta de uma mensagem não batem com os resultados da seguinte. Uma chamada está sem resultado ou tem dois, ou um resultado está sem chamada.
      fix:
        en: Answer every call in the next user message, with one `tool_result` for each id. Do not add an unfinished response to `messages`.
        pt-BR: Responda a todas as chamadas na mensagem seguinte do usuário, com um `tool_result` para cada id. Não acrescente a `messages` uma resposta inacabada.
