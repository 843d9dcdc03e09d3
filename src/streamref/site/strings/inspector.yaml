# The words of the inspector. {} is filled in.

inspector:
  paste:
    en: Paste a stream or an error message, or drop files here
    pt-BR: Cole um stream ou uma mensagem de erro, ou solte arquivos aqui
  no_script:
    en: The inspector needs JavaScript. `streamref check FILE` gives the same report in a terminal.
    pt-BR: O inspetor precisa de JavaScript. `streamref check FILE` dá o mesmo relatório no terminal.
  no_python:
    en: This copy of the site was built without Python, so it can show only the examples. To check your own stream, run `streamref check FILE` in a terminal. Or install Node.js, and run `make serve` in a clone.
    pt-BR: Esta cópia do site foi gerada sem o Python, então só mostra os exemplos. Para verificar o seu stream, rode `streamref check FILE` no terminal. Ou instale o Node.js e rode `make serve` em um clone.
  python_download:
    en: Downloading the checker. You can paste now…
    pt-BR: Baixando o verificador. Você já pode colar…
  python_start:
    en: Starting the checker. You can paste now…
    pt-BR: Iniciando o verificador. Você já pode colar…
  python_exit:
    en: The checker is ready.
    pt-BR: O verificador está pronto.
  python_no_download:
    en: The download of the checker failed. `streamref check FILE` gives the same report in a terminal.
    pt-BR: O download do verificador falhou. `streamref check FILE` dá o mesmo relatório no terminal.
  python_unsupported:
    en: This browser cannot run the checker, which needs a recent version of WebAssembly. `streamref check FILE` gives the same report in a terminal.
    pt-BR: Este navegador não consegue executar o verificador, que precisa de uma versão recente do WebAssembly. `streamref check FILE` dá o mesmo relatório no terminal.
  retry:
    en: Try again
    pt-BR: Tentar de novo
  entries:
    en: Your files and texts
    pt-BR: Seus arquivos e textos
  own_text:
    en: Your text {}
    pt-BR: Seu texto {}
  row_waiting:
    en: Checking…
    pt-BR: Verificando…
  row_unchecked:
    en: Not checked
    pt-BR: Não verificado
  is_folder:
    en: this is a folder. Open it, select the files inside, and drop those here.
    pt-BR: isto é uma pasta. Abra-a, selecione os arquivos dentro dela e solte-os aqui.
  not_opened:
    en: the browser could not read this. If it is a folder, drop the files inside it.
    pt-BR: o navegador não conseguiu ler isto. Se for uma pasta, solte os arquivos que estão dentro dela.
  pick:
    en: Pick an example…
    pt-BR: Escolha um exemplo…
  samples_timed:
    en: With a timeline (constructed)
    pt-BR: Com linha do tempo (construídos)
  samples_recording:
    en: Recordings
    pt-BR: Gravações
  samples_example:
    en: One example of each finding
    pt-BR: Um exemplo de cada diagnóstico
  open:
    en: Open files
    pt-BR: Abrir arquivos
  start_over:
    en: Clear
    pt-BR: Limpar
  wire:
    en: Exactly as the server sent it (`--wire`)
    pt-BR: Exatamente como o servidor enviou (`--wire`)
  shows_part:
    en: This input is large, so the box shows only a part of it, from line {}. All of it is checked. You can edit this part, or select it all to copy or replace the whole input.
    pt-BR: Esta entrada é grande, então a caixa mostra só uma parte dela, a partir da linha {}. Ela é verificada por inteiro. Você pode editar esta parte, ou selecioná-la toda para copiar ou substituir a entrada inteira.
  shows_unread:
    en: This input is shown once it has been checked.
    pt-BR: Esta entrada é exibida depois de verificada.
  shows_archive:
    en: A HAR file or a cassette is not shown, because its requests can hold your API key.
    pt-BR: Um arquivo HAR ou um cassete não é exibido, porque as requisições dele podem conter a sua chave de API.
  shows_binary:
    en: This file is binary, so it is not shown.
    pt-BR: Este arquivo é binário, então não é exibido.
  shows_oversized:
    en: This input is larger than 50 MB, so it is neither shown nor checked.
    pt-BR: Esta entrada tem mais de 50 MB, então não é exibida nem verificada.
  not_kept:
    en: An input was not kept when you left this page, because it was too large or could hold a key. Open or paste it again.
    pt-BR: Uma entrada não foi guardada quando você saiu desta página, porque era grande demais ou podia conter uma chave. Abra-a ou cole-a de novo.
  checking:
    en: Checking…
    pt-BR: Verificando…
  failed:
    en: This input could not be checked here. Save it, and run `streamref check FILE` in a terminal.
    pt-BR: Não foi possível verificar esta entrada aqui. Salve-a e rode `streamref check FILE` no terminal.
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
    en: Nothing here breaks the protocol, but the request failed, or part of the answer is missing or hidden.
    pt-BR: Nada aqui viola o protocolo, mas a requisição falhou, ou parte da resposta está faltando ou oculta.
  malformed:
    en: Malformed
    pt-BR: Malformado
  malformed_means:
    en: The server or gateway that sent this stream broke the protocol.
    pt-BR: O servidor ou gateway que enviou este stream violou o protocolo.
  unreadable:
    en: Unreadable
    pt-BR: Ilegível
  unreadable_means:
    en: This cannot be read as a Messages stream.
    pt-BR: Isto não pode ser lido como um stream da Messages API.
  symptom:
    en: This looks like a known error
    pt-BR: Isto parece um erro conhecido
  symptom_also:
    en: The input also holds a known error message
    pt-BR: A entrada também contém uma mensagem de erro conhecida
  cause:
    en: Cause.
    pt-BR: Causa.
  fix:
    en: Fix.
    pt-BR: Correção.
  read_more:
    en: 'Read more:'
    pt-BR: 'Leia mais:'
  hint_as_paste:
    en: The box "Exactly as the server sent it" is ticked. If this text was printed, logged or copied, the findings may come from that, and not from the server.
    pt-BR: A opção "Exatamente como o servidor enviou" está marcada. Se este texto foi impresso, registrado em log ou copiado, os diagnósticos podem vir disso, e não do servidor.
  hint_as_sent:
    en: This has no `message_start`, so it was read as an excerpt. If it is the whole response, the server is at fault. To judge it so, tick the box "Exactly as the server sent it".
    pt-BR: Este texto não tem `message_start`, então foi lido como um trecho. Se ele é a resposta inteira, a falha é do servidor. Para avaliá-lo assim, marque a opção "Exatamente como o servidor enviou".
  read_it_as_sent:
    en: Read it as sent
    pt-BR: Ler como foi enviado
  read_it_as_paste:
    en: Read it as a paste
    pt-BR: Ler como texto colado
  read_as_container:
    en: Read as saved traffic (`container`).
    pt-BR: Lido como tráfego salvo (`container`).
  read_as_response:
    en: Read as a response, as it was sent (`response`).
    pt-BR: Lido como uma resposta, como foi enviada (`response`).
  read_as_body:
    en: Read as the pasted body of a response (`body`).
    pt-BR: Lido como o corpo colado de uma resposta (`body`).
  read_as_strings:
    en: Read as events inside quoted strings (`strings`).
    pt-BR: Lido como eventos dentro de strings entre aspas (`strings`).
  read_as_values:
    en: Read as printed events among other text (`values`).
    pt-BR: Lido como eventos impressos no meio de outro texto (`values`).
  read_as_outline:
    en: Read as a list of event names (`outline`).
    pt-BR: Lido como uma lista de nomes de eventos (`outline`).
  read_as_message:
    en: Read as an error message (`message`).
    pt-BR: Lido como uma mensagem de erro (`message`).
  passed_over:
    en: 'Lines passed over: {}.'
    pt-BR: 'Linhas ignoradas: {}.'
  request:
    en: Request
    pt-BR: Requisição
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
    pt-BR: Diagnósticos
  message:
    en: Message
    pt-BR: Mensagem
  events:
    en: Events
    pt-BR: Eventos
  more:
    en: '{} more not shown'
    pt-BR: mais {} não exibidos
  tokens_in:
    en: Input tokens, cache included
    pt-BR: Tokens de entrada, incluindo o cache
  tokens_out:
    en: Output tokens
    pt-BR: Tokens de saída
  unknown:
    en: unknown
    pt-BR: desconhecido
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
    en: Only the start is shown here. The button copies all of it.
    pt-BR: Só o início é exibido aqui. O botão copia tudo.
  timeline:
    en: Timeline
    pt-BR: Linha do tempo
  timeline_key:
    en: Times count from the request. Each upright mark is the arrival of a delta or a ping. In a silence, no byte came.
    pt-BR: Os tempos contam a partir da requisição. Cada traço vertical é a chegada de um delta ou de um ping. Em um silêncio, nenhum byte chegou.
  seconds:
    en: '{} s'
    pt-BR: '{} s'
  from_to:
    en: from {} s to {} s
    pt-BR: de {} s a {} s
  all_at:
    en: all at {} s
    pt-BR: tudo em {} s
  never:
    en: never
    pt-BR: nunca
  headers:
    en: Headers
    pt-BR: Cabeçalhos
  first_content:
    en: First content
    pt-BR: Primeiro conteúdo
  longest_wait:
    en: Longest wait for content
    pt-BR: Maior espera por conteúdo
  from_the_start:
    en: from the start
    pt-BR: desde o início
  longest_silence:
    en: Longest silence
    pt-BR: Silêncio mais longo
  after:
    en: after
    pt-BR: depois de
  after_request:
    en: before the headers
    pt-BR: antes dos cabeçalhos
  after_headers:
    en: after the headers
    pt-BR: depois dos cabeçalhos
  ended:
    en: End
    pt-BR: Fim
  ending_end:
    en: the server ended it
    pt-BR: o servidor encerrou
  ending_drop:
    en: the connection dropped
    pt-BR: a conexão caiu
  ending_client-left:
    en: the client hung up
    pt-BR: o cliente desconectou
  ending_interrupted:
    en: watch was stopped
    pt-BR: o watch foi interrompido
  wait_for_headers:
    en: Wait for the headers
    pt-BR: Espera pelos cabeçalhos
  delta_count:
    en: 'deltas: {}'
    pt-BR: 'deltas: {}'
  not_stopped:
    en: never stopped
    pt-BR: nunca fechou
  no_ping:
    en: none
    pt-BR: nenhum
  one_ping:
    en: one, at {} s
    pt-BR: um, em {} s
  pings:
    en: '{} in all, from {} s to {} s'
    pt-BR: '{} ao todo, de {} s a {} s'
  wait:
    en: No content for {} s
    pt-BR: Sem conteúdo por {} s
  ping_count:
    en: 'pings: {}'
    pt-BR: 'pings: {}'
  silence:
    en: Silence of {} s
    pt-BR: Silêncio de {} s
