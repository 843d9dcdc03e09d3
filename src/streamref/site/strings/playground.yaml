# The words of the Run buttons and the playground. {} is filled in.

run:
  run:
    en: Run
    pt-BR: Executar
  stop:
    en: Stop
    pt-BR: Parar
  edit:
    en: Edit in the playground
    pt-BR: Editar no playground
  hint:
    en: Runs in your browser, without an API key. The first run downloads {} MB.
    pt-BR: Roda no seu navegador, sem chave de API. A primeira execução baixa {} MB.
  output:
    en: Output
    pt-BR: Saída
  download:
    en: Downloading Python and the SDK…
    pt-BR: Baixando o Python e o SDK…
  progress:
    en: "{} of {} MB"
    pt-BR: "{} de {} MB"
  start:
    en: Starting Python…
    pt-BR: Iniciando o Python…
  queue:
    en: Waiting for another run on this page to end…
    pt-BR: Aguardando o fim de outra execução nesta página…
  running:
    en: Running…
    pt-BR: Executando…
  exit:
    en: Finished with exit status {}.
    pt-BR: Terminou com código de saída {}.
  stopped:
    en: Stopped.
    pt-BR: Execução interrompida.
  limit:
    en: The page shows only the first {} characters of this output.
    pt-BR: A página mostra apenas os primeiros {} caracteres desta saída.
  full_traceback:
    en: Full traceback, including the lines inside libraries
    pt-BR: Traceback completo, incluindo as linhas das bibliotecas
  crash:
    en: Python crashed, probably because it ran out of memory or stack space. The next run restarts Python.
    pt-BR: O Python parou, provavelmente por falta de memória ou por estouro de pilha. A próxima execução reinicia o Python.
  no_download:
    en: The download failed. Check your connection and press Run again, or reload the page.
    pt-BR: O download falhou. Verifique sua conexão e pressione Executar de novo, ou recarregue a página.
  no_scripts:
    en: The download failed. Reload the page, or run the command below in a terminal.
    pt-BR: O download falhou. Recarregue a página ou execute o comando abaixo em um terminal.
  unsupported:
    en: This browser cannot run Python. Python needs a recent version of WebAssembly, which is missing or turned off.
    pt-BR: Este navegador não consegue executar Python. O Python precisa de uma versão recente do WebAssembly, que está ausente ou desativada.
  instead:
    en: "In a terminal, this command does the same:"
    pt-BR: "Em um terminal, este comando faz o mesmo:"

hand_over:
  label:
    en: Run the SDK on this stream
    pt-BR: Executar o SDK com este stream
  too_large:
    en: The playground takes at most {} characters. For a longer stream, use streamref replay in a terminal.
    pt-BR: O playground aceita no máximo {} caracteres. Para um stream maior, use streamref replay em um terminal.
  not_saved:
    en: The browser did not let the page store the stream. Open the playground, and paste the stream there.
    pt-BR: O navegador não deixou a página guardar o stream. Abra o playground e cole o stream lá.

playground:
  missing:
    en: This copy of the site was built without the playground. To add it, install Node.js and run `make serve` or `make site` in a clone, with a network connection.
    pt-BR: Esta cópia do site foi gerada sem o playground. Para incluí-lo, instale o Node.js e execute `make serve` ou `make site` em um clone, com acesso à internet.
  no_script:
    en: The playground needs JavaScript.
    pt-BR: O playground precisa de JavaScript.
  see_it:
    en: See it happen.
    pt-BR: Veja acontecer.
  reproduce:
    en: Run `{0}` on the stream `{1}` in the playground
    pt-BR: Execute `{0}` com o stream `{1}` no playground
  reproduce_fault:
    en: Run `{0}` on the stream `{1}`, with the simulated failure `{2}`, in the playground
    pt-BR: Execute `{0}` com o stream `{1}` e a falha simulada `{2}` no playground
  reproduce_dropped-thinking:
    en: Run a copy of `{0}` that drops its thinking blocks, in the playground
    pt-BR: Execute no playground uma cópia de `{0}` que descarta os blocos de pensamento
  snippet:
    en: Snippet
    pt-BR: Exemplo
  linked_code:
    en: Code from a link
    pt-BR: Código de um link
  stream:
    en: Stream
    pt-BR: Stream
  own:
    en: Your own stream
    pt-BR: Seu stream
  linked_stream:
    en: Stream from a link
    pt-BR: Stream de um link
  inspected_stream:
    en: Stream from the inspector
    pt-BR: Stream do inspetor
  recordings:
    en: Recordings
    pt-BR: Gravações
  examples:
    en: Streams with a defect
    pt-BR: Streams com defeito
  about_example:
    en: This constructed stream shows the problem that `streamref check` reports as `{}`.
    pt-BR: Este stream construído mostra o problema que o `streamref check` aponta como `{}`.
  own_label:
    en: "The response to send: server-sent events, with or without HTTP headers"
    pt-BR: "A resposta a enviar: server-sent events, com ou sem cabeçalhos HTTP"
  wire:
    en: Send it exactly as written. Turn this off for a log or printed events.
    pt-BR: Enviar exatamente como está escrito. Desmarque para um log ou eventos impressos.
  fault:
    en: Simulated failure
    pt-BR: Falha simulada
  no_fault:
    en: None
    pt-BR: Nenhuma
  fault_error:
    en: The server sends an `overloaded_error` event and ends the stream.
    pt-BR: O servidor envia um evento `overloaded_error` e encerra o stream.
  fault_cut:
    en: The server ends the stream early, with no error.
    pt-BR: O servidor encerra o stream antes da hora, sem erro.
  fault_drop:
    en: The connection is lost in the middle of the stream.
    pt-BR: A conexão cai no meio do stream.
  fault_stall:
    en: The server stops sending, but keeps the connection open.
    pt-BR: O servidor para de enviar, mas mantém a conexão aberta.
  fault_stall-pings:
    en: The server sends only ping events, and never ends the stream.
    pt-BR: O servidor envia apenas eventos ping e nunca encerra o stream.
  fault_bytes:
    en: The server sends the entire stream, one byte at a time.
    pt-BR: O servidor envia o stream inteiro, um byte por vez.
  after:
    en: After event
    pt-BR: Após o evento
  half:
    en: halfway
    pt-BR: metade
  once:
    en: First response only
    pt-BR: Só na primeira resposta
  check:
    en: Check requests
    pt-BR: Verificar requisições
  arguments:
    en: Arguments
    pt-BR: Argumentos
  reset:
    en: Reset
    pt-BR: Restaurar
  share:
    en: Share
    pt-BR: Compartilhar
  copied:
    en: Link copied. It contains the code and your choices.
    pt-BR: Link copiado. Ele contém o código e as suas escolhas.
  copy_it:
    en: Copy this link. It contains the code and your choices.
    pt-BR: Copie este link. Ele contém o código e as suas escolhas.
  code:
    en: Code
    pt-BR: Código
  edited:
    en: "(edited)"
    pt-BR: "(editado)"
  keys_help:
    en: Ctrl+Enter or ⌘+Enter runs the code. Tab indents; to leave the editor, press Escape and then Tab.
    pt-BR: Ctrl+Enter ou ⌘+Enter executa o código. Tab indenta; para sair do editor, pressione Esc e depois Tab.
  no_editor:
    en: The editor could not be downloaded. Check your connection and reload the page.
    pt-BR: Não foi possível baixar o editor. Verifique sua conexão e recarregue a página.
  go_to_line:
    en: Go to line {}
    pt-BR: Ir para a linha {}
  traffic:
    en: Requests and events
    pt-BR: Requisições e eventos
  no_traffic:
    en: Each request that the code sends appears here, with the events that answer it.
    pt-BR: Cada requisição que o código envia aparece aqui, com os eventos da resposta.
  request:
    en: Request {}
    pt-BR: Requisição {}
  body:
    en: body
    pt-BR: corpo
  ending_end:
    en: The server ended the response.
    pt-BR: O servidor encerrou a resposta.
  ending_drop:
    en: The connection was lost.
    pt-BR: A conexão caiu.
  ending_stall:
    en: The server stopped sending.
    pt-BR: O servidor parou de enviar.
  ending_timeout:
    en: The client timed out.
    pt-BR: O timeout do cliente expirou.
  ending_closed:
    en: The client closed the connection.
    pt-BR: O cliente fechou a conexão.
  traffic_limit:
    en: The page does not show the later requests and events. The code still receives them.
    pt-BR: A página não mostra as requisições e os eventos seguintes. O código continua a recebê-los.
  terminal:
    en: Run the same thing in a terminal
    pt-BR: Execute o mesmo em um terminal
  licences:
    en: Licences of Python, the SDK and the editor
    pt-BR: Licenças do Python, do SDK e do editor
  from_link:
    en: This code came from a link. Read it before you press Run.
    pt-BR: Este código veio de um link. Leia-o antes de pressionar Executar.
  bad_link:
    en: This link is damaged or incomplete, or it names something that this site does not have. The playground loaded nothing from the link.
    pt-BR: Este link está corrompido ou incompleto, ou cita algo que este site não tem. O playground não carregou nada do link.
  has_key:
    en: 'This text seems to contain an API key. Remove the key: the playground does not need one, and will not save it or put it in a link.'
    pt-BR: "Parece haver uma chave de API aqui. Remova a chave: o playground não precisa dela, e não vai salvá-la nem incluí-la em um link."
  too_large:
    en: The code and the stream can each have at most {} characters. For anything longer, use a terminal.
    pt-BR: O código e o stream podem ter no máximo {} caracteres cada um. Para algo maior, use um terminal.
  too_long:
    en: The code and the stream are too long for a link. Share them as files.
    pt-BR: O código e o stream são longos demais para um link. Compartilhe-os como arquivos.
  not_saved:
    en: The browser did not let the page save your edits, so a reload will lose them.
    pt-BR: O navegador não deixou a página salvar suas edições, então você vai perdê-las ao recarregar.
  not_sse:
    en: This text has no line that starts with `data:`, so the SDK will find no event in it. For a log or printed events, turn off “Send it exactly as written”.
    pt-BR: Este texto não tem nenhuma linha que comece com `data:`, então o SDK não encontrará nenhum evento nele. Para um log ou eventos impressos, desmarque “Enviar exatamente como está escrito”.
