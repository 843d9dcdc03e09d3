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
    en: Runs in your browser, without an API key.
    pt-BR: Roda no seu navegador, sem chave de API.
  download_hint:
    en: The first run downloads {} MB.
    pt-BR: A primeira execução baixa {} MB.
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
  reproduce_dropped-signature:
    en: Run a copy of `{0}` that drops the signature of its thinking, in the playground
    pt-BR: Execute no playground uma cópia de `{0}` que descarta a assinatura do pensamento
  snippet:
    en: Program
    pt-BR: Programa
  snippets:
    en: Snippets
    pt-BR: Exemplos
  own_programs:
    en: Your programs
    pt-BR: Seus programas
  own_program:
    en: Program {}
    pt-BR: Programa {}
  new_program:
    en: New program…
    pt-BR: Novo programa…
  origin_link:
    en: from a link
    pt-BR: de um link
  origin_inspector:
    en: from the inspector
    pt-BR: do inspetor
  saved_as:
    en: "· saved as {}"
    pt-BR: "· salvo como {}"
  delete_program:
    en: Delete
    pt-BR: Excluir
  delete_stream:
    en: Delete this stream
    pt-BR: Excluir este stream
  was_reset:
    en: This is the original. Your version is kept as {}.
    pt-BR: Este é o original. A sua versão continua salva como {}.
  was_deleted:
    en: "{} was deleted."
    pt-BR: "{} foi excluído."
  undo:
    en: Undo
    pt-BR: Desfazer
  other_tab:
    en: Another tab changed this text too. Both versions are kept, and this one has a new number in the menu.
    pt-BR: Outra aba também alterou este texto. As duas versões foram mantidas, e esta tem um novo número no menu.
  linked_code:
    en: Code from a link
    pt-BR: Código de um link
  stream:
    en: Stream
    pt-BR: Stream
  own_streams:
    en: Your streams
    pt-BR: Seus streams
  own_stream:
    en: Stream {}
    pt-BR: Stream {}
  new_stream:
    en: Your own stream…
    pt-BR: Seu próprio stream…
  not_utf8:
    en: This stream is not UTF-8. It is sent byte for byte, unless you edit it.
    pt-BR: Este stream não está em UTF-8. Ele é enviado byte a byte, a menos que você o edite.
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
  input:
    en: Input, with one line for each input()
    pt-BR: Entrada, com uma linha para cada input()
  input_later:
    en: Or leave this empty, and type while the program runs
    pt-BR: Ou deixe vazio e digite enquanto o programa roda
  prompt:
    en: The program is waiting for your input.
    pt-BR: O programa está esperando a sua entrada.
  line:
    en: Type a line
    pt-BR: Digite uma linha
  send:
    en: Send
    pt-BR: Enviar
  end_input:
    en: End input
    pt-BR: Encerrar entrada
  open_quote:
    en: A quote is not closed, or a backslash has nothing after it.
    pt-BR: Há aspas sem fechar, ou uma barra invertida sem nada depois.
  advice_input:
    en: The program asked for a line after its input had ended. Write more lines under Input, or catch `EOFError` to end the loop.
    pt-BR: O programa pediu uma linha depois do fim da entrada. Escreva mais linhas em Entrada, ou capture `EOFError` para encerrar o loop.
  advice_threads:
    en: This program needs a second thread, and Python in a page has only one. `asyncio.to_thread` works here only if nothing else has to run while its function waits. Use `async` code with `AsyncAnthropic`, or run the program in a terminal.
    pt-BR: Este programa precisa de uma segunda thread, e o Python em uma página só tem uma. Aqui, `asyncio.to_thread` só funciona se nada mais precisar rodar enquanto a função espera. Use código `async` com `AsyncAnthropic`, ou execute o programa em um terminal.
  advice_event_loop:
    en: Since Python 3.14, `asyncio.get_event_loop()` no longer makes a loop, in this page or in a terminal. Write `asyncio.run(main())`, which works in every version.
    pt-BR: Desde o Python 3.14, `asyncio.get_event_loop()` não cria mais um loop, nem nesta página nem em um terminal. Escreva `asyncio.run(main())`, que funciona em todas as versões.
  advice_module:
    en: The page has no module `{}`, and cannot install one. It has `anthropic`, the packages that the SDK needs, and most of the standard library.
    pt-BR: A página não tem o módulo `{}` e não pode instalá-lo. Ela tem o `anthropic`, os pacotes de que o SDK precisa e a maior parte da biblioteca padrão.
  advice_file:
    en: The page cannot see your files, so `{}` is not there. A program can read only what it wrote in the same run.
    pt-BR: A página não vê os seus arquivos, então `{}` não existe aqui. Um programa só pode ler o que ele mesmo gravou na mesma execução.
  advice_system:
    en: A page has no network, subprocesses or signals. Run this program in a terminal.
    pt-BR: Uma página não tem rede, subprocessos nem sinais. Execute este programa em um terminal.
  advice_caught:
    en: "Line {} raised `{}`, which the program caught before it exited. That error is not from the API: the cause is in the code, or in a malformed stream."
    pt-BR: "A linha {} lançou `{}`, que o programa capturou antes de sair. Esse erro não veio da API: a causa está no código ou em um stream malformado."
  advice_repeated:
    en: The stream has no further response, so its last one answers each new request.
    pt-BR: O stream não tem mais respostas, então a última responde a cada nova requisição.
  advice_retry_after:
    en: "The response has `retry-after: {}`, so the SDK waits that many seconds before each retry. To see the error at once, write `Anthropic(max_retries=0)`."
    pt-BR: "A resposta tem `retry-after: {}`, então o SDK espera essa quantidade de segundos antes de cada nova tentativa. Para ver o erro na hora, escreva `Anthropic(max_retries=0)`."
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
  cases:
    en: Cases of streamref probe
    pt-BR: Casos do streamref probe
  later_case:
    en: "{} (request {})"
    pt-BR: "{} (requisição {})"
  probe:
    en: Try it against every failure
    pt-BR: Testar contra todas as falhas
  stop_probe:
    en: Stop trying the failures
    pt-BR: Parar o teste das falhas
  about_probe:
    en: Runs this code once for each way in which an answer can fail. To pass, it must exit with an error, or ask again and finish.
    pt-BR: Executa este código uma vez para cada forma como uma resposta pode falhar. Para passar, ele precisa sair com erro, ou pedir de novo e terminar.
  call:
    en: To try your tools too, name one and its arguments. It really runs, perhaps on shortened arguments
    pt-BR: Para testar também as ferramentas, informe uma e os seus argumentos. Ela roda de verdade, talvez com argumentos encurtados
  bad_call:
    en: 'Write the name of a tool, then a JSON object: get_tide {"port": "Natal"}'
    pt-BR: 'Escreva o nome de uma ferramenta e depois um objeto JSON: get_tide {"port": "Natal"}'
  probe_trying:
    en: Trying {}…
    pt-BR: Testando {}…
  probe_done:
    en: "Passed: {}. Failed: {}. Skipped: {}. Choose a row to see its run."
    pt-BR: "Passou: {}. Falhou: {}. Pulou: {}. Escolha uma linha para ver a execução."
  probe_untestable:
    en: No failure could be tried. Choose the row to see its run.
    pt-BR: Nenhuma falha pôde ser testada. Escolha a linha para ver a execução.
  probe_read:
    en: What to do
    pt-BR: O que fazer
  grade_pass:
    en: Pass
    pt-BR: Passou
  grade_fail:
    en: Fail
    pt-BR: Falhou
  grade_skip:
    en: Skip
    pt-BR: Pulou
  outcome_answered:
    en: It finished, with exit status 0.
    pt-BR: Terminou, com código de saída 0.
  outcome_untestable:
    en: It must ask for a message, accept a short text as the answer, and exit with status 0 without waiting for input.
    pt-BR: Ele precisa pedir uma mensagem, aceitar um texto curto como resposta e sair com código 0, sem esperar por entrada.
  outcome_exited:
    en: It noticed, and exited with status {}.
    pt-BR: Percebeu e saiu com código {}.
  outcome_asked-again:
    en: It noticed, asked again and finished.
    pt-BR: Percebeu, pediu de novo e terminou.
  outcome_passed-off:
    en: It exited with status 0, as it does after a whole answer.
    pt-BR: Saiu com código 0, como faz depois de uma resposta inteira.
  outcome_hung:
    en: It did not end in time, and was stopped.
    pt-BR: Não terminou a tempo e foi interrompido.
  outcome_same:
    en: It printed the same answer.
    pt-BR: Imprimiu a mesma resposta.
  outcome_differs:
    en: It failed or printed something else, though the answer was whole.
    pt-BR: Falhou ou imprimiu outra coisa, embora a resposta estivesse inteira.
  outcome_varies:
    en: Its output differs in every run, so it cannot be compared.
    pt-BR: A saída muda a cada execução, então não há como compará-la.
  outcome_not-reached:
    en: It did not make the request that was to fail.
    pt-BR: Não fez a requisição que iria falhar.
  outcome_not-tried:
    en: Only you know how long is too long. Choose this row to watch your code wait.
    pt-BR: Só você sabe quanto tempo é demais. Escolha esta linha para ver o seu código esperar.
  outcome_silent:
    en: It did not print the answer, so there is nothing to compare.
    pt-BR: Não imprimiu a resposta, então não há o que comparar.
  outcome_run-together:
    en: It asked again, and printed both attempts with nothing between them.
    pt-BR: Pediu de novo e imprimiu as duas tentativas sem nada entre elas.
  outcome_not-offered:
    en: No request offers the tool that you named.
    pt-BR: Nenhuma requisição oferece a ferramenta que você informou.
  outcome_not-fair:
    en: This case does not apply to your code.
    pt-BR: Este caso não se aplica ao seu código.
  outcome_sent-back:
    en: It sent back what it had to.
    pt-BR: Enviou de volta o que precisava.
  outcome_declined:
    en: It answered the call with an error result.
    pt-BR: Respondeu à chamada com um resultado de erro.
  outcome_result-kept:
    en: It asked again, with the result.
    pt-BR: Pediu de novo, com o resultado.
  outcome_ran:
    en: It answered as if the tool had run.
    pt-BR: Respondeu como se a ferramenta tivesse rodado.
  outcome_no-result:
    en: It never answered the call.
    pt-BR: Não respondeu à chamada.
  outcome_sent-back-wrong:
    en: Its next request lost or changed something.
    pt-BR: A requisição seguinte perdeu ou alterou algo.
  outcome_result-lost:
    en: It asked again without the result, so the tool would run twice.
    pt-BR: Pediu de novo sem o resultado, então a ferramenta rodaria duas vezes.
  outcome_tool-failed:
    en: The tool gave an error even for the whole call. Give arguments that it accepts.
    pt-BR: A ferramenta deu erro até com a chamada inteira. Informe argumentos que ela aceite.
  outcome_limit:
    en: The page could not finish this run.
    pt-BR: A página não conseguiu terminar esta execução.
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
    en: 'This text seems to contain an API key. Remove the key: the playground does not need one, saves the text without it, and will not put it in a link.'
    pt-BR: "Parece haver uma chave de API aqui. Remova a chave: o playground não precisa dela, salva o texto sem ela e não vai incluí-la em um link."
  too_large:
    en: The code and the stream can each have at most {} characters. For anything longer, use a terminal.
    pt-BR: O código e o stream podem ter no máximo {} caracteres cada um. Para algo maior, use um terminal.
  too_long:
    en: The code and the stream are too long for a link. Share them as files.
    pt-BR: O código e o stream são longos demais para um link. Compartilhe-os como arquivos.
  not_saved:
    en: The browser did not let the page save your edits, so they can be lost when you leave it.
    pt-BR: O navegador não deixou a página salvar suas edições, então você pode perdê-las ao sair.
  not_sse:
    en: This text has no line that starts with `data:`, so the SDK will find no event in it. For a log or printed events, turn off “Send it exactly as written”.
    pt-BR: Este texto não tem nenhuma linha que comece com `data:`, então o SDK não encontrará nenhum evento nele. Para um log ou eventos impressos, desmarque “Enviar exatamente como está escrito”.
