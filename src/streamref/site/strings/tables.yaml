# The words of the generated tables and the root page. {} is filled in.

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
    en: Next event
    pt-BR: Próximo evento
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
    en: Applies to
    pt-BR: Vale para
  key_field:
    en: Field with the new data
    pt-BR: Campo com o dado novo
  merge:
    en: How to apply it
    pt-BR: Como aplicar
  meaning:
    en: Meaning
    pt-BR: Significado
  none:
    en: none
    pt-BR: nenhum
  arrives_whole:
    en: None. The entire block arrives in `content_block_start`.
    pt-BR: Nenhum. O bloco chega inteiro no `content_block_start`.
  send_back:
    en: In your next request
    pt-BR: Na próxima requisição
  unchanged:
    en: Send the block back unchanged.
    pt-BR: Envie o bloco de volta, sem alterações.
  rule_for_request:
    en: Rule
    pt-BR: Regra
  otherwise:
    en: If you break it
    pt-BR: Se você a quebrar
  api_says:
    en: The API's error
    pt-BR: O erro da API
  refused:
    en: HTTP 400
    pt-BR: HTTP 400
  refused_since:
    en: HTTP 400, from Claude {} on
    pt-BR: HTTP 400, a partir do Claude {}
  loss:
    en: A loss, with no error
    pt-BR: Uma perda, sem erro
  checked:
    en: checked
    pt-BR: verificada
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
    en: SDK retries
    pt-BR: O SDK tenta de novo
  yes:
    en: Yes
    pt-BR: Sim
  no:
    en: No
    pt-BR: Não
  helper_event:
    en: Event that the SDK adds
    pt-BR: Evento que o SDK acrescenta
  follows:
    en: Comes after
    pt-BR: Vem depois de
  you_want:
    en: You want
    pt-BR: Você quer
  use:
    en: How to get it, sync and async
    pt-BR: Como obter (síncrono e assíncrono)
  case:
    en: What happens
    pt-BR: O que acontece
  sdk_does:
    en: What the SDK does
    pt-BR: O que o SDK faz
  all_versions:
    en: all versions
    pt-BR: todas as versões
  what:
    en: Item
    pt-BR: Item
  value:
    en: Value
    pt-BR: Valor
  sdks_tested:
    en: SDK versions tested
    pt-BR: Versões do SDK testadas
  models_named:
    en: Models used in the snippets
    pt-BR: Modelos usados nos exemplos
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
    en: constructed, not recorded from the API
    pt-BR: construída, não gravada da API
  recorded:
    en: recorded from the API on {}, with {}
    pt-BR: gravada da API em {}, com {}
  sample:
    en: This sample comes from the stream
    pt-BR: Este exemplo vem da gravação
  inspect:
    en: Open in the inspector
    pt-BR: Abrir no inspetor
  download:
    en: Download
    pt-BR: Baixar
  sdk_class:
    en: SDK class
    pt-BR: Classe no SDK
  details_class:
    en: SDK class of its `stop_details`
    pt-BR: Classe do seu `stop_details` no SDK
  sdk_type:
    en: The SDK's name for this type
    pt-BR: Nome deste tipo no SDK
  http:
    en: HTTP status and exception
    pt-BR: Status HTTP e exceção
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
    pt-BR: pode estar ausente
  required:
    en: always present
    pt-BR: sempre presente
  known_values:
    en: Values
    pt-BR: Valores
  seen:
    en: seen in {} of {} recordings of the real API
    pt-BR: visto em {} de {} gravações da API real
  unseen:
    en: in the SDK's types, but not seen in a recording
    pt-BR: consta nos tipos do SDK, mas em nenhuma gravação
  unseen_docs:
    en: in Anthropic's docs, but not seen in a recording
    pt-BR: consta na documentação da Anthropic, mas em nenhuma gravação
  source:
    en: Source
    pt-BR: Fonte
  used_in:
    en: Pages and snippets that use it
    pt-BR: Páginas e exemplos que o usam
  example:
    en: Minimal example (constructed)
    pt-BR: Exemplo mínimo (construído)
  filter:
    en: Filter rows
    pt-BR: Filtrar linhas
  matches:
    en: The filter “{2}” shows {0} of {1} rows.
    pt-BR: O filtro “{2}” mostra {0} de {1} linhas.
  run:
    en: Run it without an API key
    pt-BR: Execute sem chave de API
  in_a_clone:
    en: in a clone of this project
    pt-BR: em um clone deste projeto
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
    en: Append to the text
    pt-BR: Acrescente ao texto
  replace:
    en: Replace the value
    pt-BR: Substitua o valor
  add:
    en: Add to the list
    pt-BR: Acrescente à lista
  parse:
    en: Join the pieces, then parse them as JSON
    pt-BR: Junte os fragmentos e depois faça o parse do JSON

outcomes:
  raises:
    en: Raises
    pt-BR: Lança
  returns:
    en: Returns without raising an exception
    pt-BR: Retorna sem lançar exceção
  yields:
    en: Passes the event to your loop
    pt-BR: Entrega o evento ao seu loop
  drops:
    en: Skips the event, so your loop never sees it
    pt-BR: Ignora o evento, que não chega ao seu loop
  lacks:
    en: Does not have this feature
    pt-BR: Não tem este recurso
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
    en: Sends a field that the API does not define
    pt-BR: Envia um campo que a API não define
  clean:
    en: Sends only fields that the API defines
    pt-BR: Envia só campos que a API define

root:
  language:
    en: English
    pt-BR: Português (Brasil)
  not_found:
    en: There is no page at this address
    pt-BR: Não há nenhuma página neste endereço
  search:
    en: Search
    pt-BR: Buscar

# What readers type to find a stop reason or an error type. No page shows these.
searched_as:
  refusal:
    en: the model refused, declined, blocked
    pt-BR: o modelo recusou, se recusa a responder, bloqueou
  authentication_error:
    en: invalid API key, wrong key, unauthorized
    pt-BR: chave de API inválida, chave errada, não autorizado
  billing_error:
    en: no credit, balance too low
    pt-BR: sem créditos, saldo insuficiente
  permission_error:
    en: forbidden, access denied
    pt-BR: proibido, acesso negado
  not_found_error:
    en: model not found, wrong model name
    pt-BR: modelo não encontrado, nome do modelo errado
  overloaded_error:
    en: server is busy
    pt-BR: servidor sobrecarregado, ocupado
