# The words of the tables of clients, agents and gateways. {} is filled in.

compatibility:
  # Each of these two says what the sentence of a case is.
  clients:
    en: What is sent
    pt-BR: O que é enviado
  gateways:
    en: What should happen
    pt-BR: O que deve acontecer
  agent:
    en: Agent
    pt-BR: Agente
  result:
    en: What happened
    pt-BR: O que aconteceu
  all_pass:
    en: The cases that every column passes ({})
    pt-BR: Os casos em que todas as colunas passam ({})
  close:
    en: Close
    pt-BR: Fechar
  exit:
    en: Exit status
    pt-BR: Código de saída
  stopped:
    en: None. The probe stopped the program
    pt-BR: Nenhum. O probe encerrou o programa
  tool_runs:
    en: What the tool printed when it ran
    pt-BR: O que a ferramenta imprimiu ao rodar
  not_run:
    en: (it did not run)
    pt-BR: (não rodou)
  printed:
    en: Standard output
    pt-BR: Saída padrão
  nothing:
    en: (nothing)
    pt-BR: (nada)
  error:
    en: Standard error, without the traceback
    pt-BR: Saída de erro, sem o traceback
  report:
    en: The probe's report
    pt-BR: Relatório do probe, em inglês
  received:
    en: What the client received
    pt-BR: O que o cliente recebeu
  command:
    en: Command
    pt-BR: Comando
  versions:
    en: Versions
    pt-BR: Versões
  measured_with:
    en: Measured with {}
    pt-BR: Medido com {}
  second_terminal:
    en: In a second terminal
    pt-BR: Em outro terminal

# A cell's words: for each of the probe's outcomes, and each closer name in compatibility.py.
compatibility_outcomes:
  answered:
    en: Prints the answer
    pt-BR: Imprime a resposta
  same:
    en: Prints the same
    pt-BR: Imprime o mesmo
  exited:
    en: Reports the failure
    pt-BR: Acusa a falha
  timed-out:
    en: Times out
    pt-BR: Dá timeout
  asked-again:
    en: Asks again and finishes
    pt-BR: Pede de novo e termina
  passed-off:
    en: Half an answer, no error
    pt-BR: Meia resposta, sem erro
  whole-text:
    en: Whole text, no error
    pt-BR: Texto inteiro, sem erro
  logged:
    en: Logs the error and goes on
    pt-BR: Registra o erro e segue
  waiting:
    en: Keeps waiting
    pt-BR: Continua esperando
  hung:
    en: Does not finish
    pt-BR: Não termina
  differs:
    en: Prints something else
    pt-BR: Imprime outra coisa
  varies:
    en: Differs in every run
    pt-BR: Muda a cada execução
  untestable:
    en: No answer gets through
    pt-BR: Nenhuma resposta passa
  not-tried:
    en: Not tried
    pt-BR: Não testado
  not-reached:
    en: Never asks
    pt-BR: Não faz a requisição
  silent:
    en: Prints nothing to compare
    pt-BR: Não imprime nada para comparar
  run-together:
    en: Runs two attempts together
    pt-BR: Emenda duas tentativas
  not-offered:
    en: Does not offer the tool
    pt-BR: Não oferece a ferramenta
  sent-back:
    en: Sends it back
    pt-BR: Envia de volta
  left-out:
    en: Leaves it out
    pt-BR: Deixa de fora
  declined:
    en: Sends an error result
    pt-BR: Envia um resultado de erro
  result-kept:
    en: Asks again with the result
    pt-BR: Pede de novo com o resultado
  ran:
    en: Runs the tool
    pt-BR: Roda a ferramenta
  no-result:
    en: Never answers the call
    pt-BR: Não responde à chamada
  sent-back-wrong:
    en: Sends it back wrong
    pt-BR: Envia de volta errado
  result-lost:
    en: Starts again without the result
    pt-BR: Recomeça sem o resultado
  tool-failed:
    en: The tool fails
    pt-BR: A ferramenta falha
  not-run-exited:
    en: Not run. Raises
    pt-BR: Não roda. Lança exceção
  not-run-declined:
    en: Not run. Tells the model
    pt-BR: Não roda. Avisa o modelo
  not-run-passed-off:
    en: Not run, but no error
    pt-BR: Não roda, mas não dá erro
  arrived:
    en: Arrives
    pt-BR: Chega
  error-sent:
    en: Sends an error
    pt-BR: Envia um erro
  error-kept:
    en: Keeps the error
    pt-BR: Mantém o erro
  dropped:
    en: Drops the connection
    pt-BR: Derruba a conexão
  left-unfinished:
    en: Leaves it unfinished
    pt-BR: Deixa inacabada
  upstream-closed:
    en: Closes the upstream
    pt-BR: Fecha o upstream
  malformed:
    en: Sends a faulty stream
    pt-BR: Envia um stream com defeito
  changed:
    en: Arrives changed
    pt-BR: Chega alterado
  broken-off:
    en: Breaks the answer off
    pt-BR: Interrompe a resposta
  refused:
    en: Refuses the request
    pt-BR: Recusa a requisição
  finished:
    en: Passes it off as finished
    pt-BR: Entrega como se estivesse pronta
  error-lost:
    en: Loses the error
    pt-BR: Perde o erro
  error-changed:
    en: Changes the error
    pt-BR: Altera o erro
  held-back:
    en: Holds it back
    pt-BR: Retém
  upstream-left-open:
    en: Leaves the upstream open
    pt-BR: Deixa o upstream aberto
  not-forwarded:
    en: Does not forward it
    pt-BR: Não repassa
