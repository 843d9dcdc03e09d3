# The words of the generated tables, the player and the inspector. {} is filled in.

page:
  event:
    en: Event
    pt-BR: Evento
  when:
    en: When
    pt-BR: Quando
  purpose:
    en: What it is for
    pt-BR: Para que serve
  next:
    en: Next
    pt-BR: Em seguida
  delta:
    en: Delta
    pt-BR: Delta
  deltas:
    en: Deltas
    pt-BR: Deltas
  block:
    en: Block
    pt-BR: Bloco
  blocks:
    en: Blocks
    pt-BR: Blocos
  key_field:
    en: Key field
    pt-BR: Campo principal
  merge:
    en: Merge
    pt-BR: Mesclagem
  meaning:
    en: Meaning
    pt-BR: Significado
  none:
    en: none
    pt-BR: nenhum
  arrives_whole:
    en: None. It arrives whole in the start event.
    pt-BR: Nenhum. Ele chega inteiro no evento de início.
  send_back:
    en: Next turn
    pt-BR: Próximo turno
  unchanged:
    en: The block unchanged.
    pt-BR: O bloco inalterado.
  stop_reason:
    en: Stop reason
    pt-BR: Motivo de parada
  error_type:
    en: Error type
    pt-BR: Tipo de erro
  what_to_do:
    en: Meaning, and what to do
    pt-BR: Significado e o que fazer
  retry:
    en: Retry
    pt-BR: Tentar de novo
  yes:
    en: Yes
    pt-BR: Sim
  no:
    en: No
    pt-BR: Não
  helper_event:
    en: Helper event
    pt-BR: Evento do helper
  follows:
    en: Comes after
    pt-BR: Vem depois de
  you_want:
    en: You want
    pt-BR: Você quer
  use:
    en: Use, sync and async
    pt-BR: Como usar (síncrono e assíncrono)
  case:
    en: When
    pt-BR: Quando
  sdk_does:
    en: What the SDK does
    pt-BR: O que o SDK faz
  all_versions:
    en: all versions
    pt-BR: todas as versões
  what:
    en: What
    pt-BR: Item
  value:
    en: Value
    pt-BR: Valor
  sdks_tested:
    en: SDK versions tested
    pt-BR: Versões do SDK testadas
  models_named:
    en: Models that the snippets name
    pt-BR: Modelos citados nos exemplos
  repository:
    en: Repository
    pt-BR: Repositório
  recording:
    en: Recording
    pt-BR: Gravação
  recordings:
    en: Recordings
    pt-BR: Gravações
  shows:
    en: What it shows
    pt-BR: O que mostra
  origin:
    en: Origin
    pt-BR: Origem
  constructed:
    en: constructed
    pt-BR: construída
  recorded:
    en: recorded from the API on {}, with {}
    pt-BR: gravada da API em {}, com {}
  sample:
    en: From the recording
    pt-BR: Da gravação
  inspect:
    en: Open in the inspector
    pt-BR: Abrir no inspetor
  download:
    en: Download
    pt-BR: Baixar
  field:
    en: Field
    pt-BR: Campo
  type:
    en: Type
    pt-BR: Tipo
  description:
    en: Description
    pt-BR: Descrição
  optional:
    en: can be absent
    pt-BR: pode faltar
  required:
    en: always present
    pt-BR: sempre presente
  known_values:
    en: Values
    pt-BR: Valores
  seen:
    en: seen in {} of {} recordings
    pt-BR: visto em {} de {} gravações
  unseen:
    en: in the SDK's types; not seen in a recording
    pt-BR: nos tipos do SDK; não visto em nenhuma gravação
  unseen_docs:
    en: in Anthropic's docs; not seen in a recording
    pt-BR: na documentação da Anthropic; não visto em nenhuma gravação
  source:
    en: Source
    pt-BR: Fonte
  used_in:
    en: Used in
    pt-BR: Usado em
  example:
    en: Minimal example (constructed)
    pt-BR: Exemplo mínimo (construído)
  filter:
    en: Filter rows
    pt-BR: Filtrar linhas
  no_match:
    en: No row matches.
    pt-BR: Nenhuma linha corresponde.
  run:
    en: Run it with no key
    pt-BR: Execute sem chave
  in_a_clone:
    en: in a clone
    pt-BR: em um clone
  diagram:
    en: The order of events in a stream
    pt-BR: A ordem dos eventos em um stream
  each_block:
    en: for each block
    pt-BR: para cada bloco
  any_time:
    en: at any point
    pt-BR: a qualquer momento

merges:
  append:
    en: Append
    pt-BR: Concatenar
  replace:
    en: Replace
    pt-BR: Substituir
  add:
    en: Add to the list
    pt-BR: Acrescentar à lista
  parse:
    en: Join, then parse once
    pt-BR: Juntar e fazer um só parse

cases:
  error-event:
    en: An `error` event comes
    pt-BR: Chega um evento `error`
  cut:
    en: The body ends cleanly before `message_stop`
    pt-BR: O corpo termina sem erro antes do `message_stop`
  drop:
    en: The connection drops
    pt-BR: A conexão cai
  stall:
    en: The stream stalls in silence, past the read timeout
    pt-BR: O stream trava em silêncio, por mais tempo que o timeout de leitura
  stall-pings:
    en: The stream stalls, but pings keep coming
    pt-BR: O stream trava, mas os pings continuam
  bytes:
    en: The body comes one byte at a time
    pt-BR: O corpo chega um byte por vez
  empty-body:
    en: The body is empty
    pt-BR: O corpo vem vazio
  no-event-lines:
    en: There are no `event:` lines
    pt-BR: Não há linhas `event:`
  unknown-event:
    en: An unknown event comes
    pt-BR: Chega um evento desconhecido
  delta-without-start:
    en: A delta comes before its block
    pt-BR: Um delta chega antes do seu bloco
  index-reused:
    en: An index is used twice
    pt-BR: Um índice é usado duas vezes
  cut-tool-json:
    en: '`max_tokens` cuts a tool''s JSON'
    pt-BR: '`max_tokens` corta o JSON de uma ferramenta'
  tool-runner:
    en: The beta `tool_runner` gets that cut call
    pt-BR: O `tool_runner` beta recebe essa chamada cortada
  invalid-tool-json:
    en: A tool's JSON is invalid
    pt-BR: O JSON de uma ferramenta é inválido
  model-dump:
    en: You send `model_dump()` content back
    pt-BR: Você devolve o conteúdo de `model_dump()`

outcomes:
  raises:
    en: Raises
    pt-BR: Lança
  returns:
    en: Returns, with no exception
    pt-BR: Retorna, sem exceção
  yields:
    en: Yields it
    pt-BR: Entrega o evento
  drops:
    en: Drops it
    pt-BR: Descarta o evento
  waits:
    en: Keeps waiting
    pt-BR: Continua esperando
  runs-tool:
    en: Runs the tool
    pt-BR: Executa a ferramenta
  skips-tool:
    en: Does not run the tool
    pt-BR: Não executa a ferramenta
  leaks:
    en: Adds a field that is not the API's
    pt-BR: Inclui um campo que não é da API
  clean:
    en: Sends only the API's fields
    pt-BR: Envia só os campos da API

player:
  title:
    en: Stream player
    pt-BR: Reprodutor de stream
  play:
    en: Play
    pt-BR: Reproduzir
  pause:
    en: Pause
    pt-BR: Pausar
  back:
    en: Previous event
    pt-BR: Evento anterior
  next:
    en: Next event
    pt-BR: Próximo evento
  step:
    en: Step
    pt-BR: Passo
  link:
    en: Link to this step
    pt-BR: Link para este passo
  wire:
    en: On the wire
    pt-BR: Na rede
  yields:
    en: yields
    pt-BR: entrega
  nothing:
    en: (nothing)
    pt-BR: (nada)
  message:
    en: The message so far
    pt-BR: A mensagem até aqui
  transcript:
    en: Transcript
    pt-BR: Transcrição

inspector:
  paste:
    en: Paste a stream or an error message, or drop a file here
    pt-BR: Cole um stream ou uma mensagem de erro, ou solte um arquivo aqui
  no_script:
    en: The inspector needs JavaScript. `streamref check FILE` gives the same report in a terminal.
    pt-BR: O inspetor precisa de JavaScript. `streamref check FILE` dá o mesmo relatório no terminal.
  pick:
    en: Pick an example…
    pt-BR: Escolha um exemplo…
  recordings:
    en: Recordings
    pt-BR: Gravações
  examples:
    en: Faults
    pt-BR: Falhas
  open:
    en: Open a file
    pt-BR: Abrir um arquivo
  start_over:
    en: Clear
    pt-BR: Limpar
  held:
    en: This input is large, so the box shows only a part, from line {}. All of it was checked.
    pt-BR: Esta entrada é grande, então a caixa mostra só uma parte, a partir da linha {}. Ela foi verificada por inteiro.
  checking:
    en: Checking…
    pt-BR: Verificando…
  failed:
    en: The check could not run. Try `streamref check`.
    pt-BR: Não foi possível verificar. Tente `streamref check`.
  complete:
    en: Complete
    pt-BR: Completo
  complete_means:
    en: Every message is well formed and reaches its end.
    pt-BR: Todas as mensagens estão bem formadas e chegam ao fim.
  but_warned:
    en: Even so, read the warnings below before you use it.
    pt-BR: Mesmo assim, leia os avisos abaixo antes de usá-lo.
  incomplete:
    en: Incomplete
    pt-BR: Incompleto
  incomplete_means:
    en: Nothing breaks the protocol, but this is not a whole answer.
    pt-BR: Nada viola o protocolo, mas esta não é uma resposta inteira.
  malformed:
    en: Malformed
    pt-BR: Malformado
  malformed_means:
    en: The sender broke the protocol.
    pt-BR: Quem enviou violou o protocolo.
  unreadable:
    en: Unreadable
    pt-BR: Ilegível
  unreadable_means:
    en: This cannot be read as a Messages stream.
    pt-BR: Isto não pode ser lido como um stream da Messages API.
  symptom:
    en: This looks like a known error message
    pt-BR: Isto parece uma mensagem de erro conhecida
  symptom_means:
    en: 'Read about its cause and its fix:'
    pt-BR: 'Veja a causa e a correção:'
  error:
    en: error
    pt-BR: erro
  warning:
    en: warning
    pt-BR: aviso
  note:
    en: note
    pt-BR: nota
  line:
    en: Line
    pt-BR: Linha
  times:
    en: '{} times'
    pt-BR: '{} vezes'
  sender:
    en: Sender's fix
    pt-BR: Para quem envia
  reader:
    en: Reader's fix
    pt-BR: Para quem lê
  findings:
    en: Findings
    pt-BR: Achados
  message:
    en: Message
    pt-BR: Mensagem
  events:
    en: Events
    pt-BR: Eventos
  event_count:
    en: '({})'
    pt-BR: '({})'
  more:
    en: '{} more not shown'
    pt-BR: mais {} não exibidos
  tokens_in:
    en: Input tokens, cache included
    pt-BR: Tokens de entrada, incluindo o cache
  tokens_out:
    en: Output tokens
    pt-BR: Tokens de saída
  naive:
    en: Adding up the events would wrongly give {} in and {} out.
    pt-BR: 'Somar os eventos daria um total errado: {} de entrada e {} de saída.'
  assembled:
    en: Assembled message
    pt-BR: Mensagem montada
  copy:
    en: Copy JSON
    pt-BR: Copiar JSON
  copied:
    en: Copied
    pt-BR: Copiado
  copy_failed:
    en: Select the text to copy it
    pt-BR: Selecione o texto para copiar
  clipped:
    en: Shortened here. The copy is whole.
    pt-BR: Exibição abreviada. A cópia inclui tudo.

root:
  language:
    en: English
    pt-BR: Português (Brasil)
  not_found:
    en: There is no page at this address
    pt-BR: Não há página neste endereço
  search:
    en: Search
    pt-BR: Buscar
