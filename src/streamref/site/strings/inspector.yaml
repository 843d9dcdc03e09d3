# The words of the inspector. {} is filled in.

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
    en: One example of each finding
    pt-BR: Um exemplo de cada diagnóstico
  open:
    en: Open a file
    pt-BR: Abrir um arquivo
  start_over:
    en: Clear
    pt-BR: Limpar
  wire:
    en: Exactly as the server sent it (`--wire`)
    pt-BR: Exatamente como o servidor enviou (`--wire`)
  shows_part:
    en: This input is large, so the box shows only a part of it, from line {}. All of it is checked. You can edit this part, or select it all to replace the whole input.
    pt-BR: Esta entrada é grande, então a caixa mostra só uma parte dela, a partir da linha {}. Ela é verificada por inteiro. Você pode editar esta parte, ou selecioná-la toda para substituir a entrada inteira.
  shows_archive:
    en: A HAR file or a cassette is not shown, because its requests can hold your API key. Typing or pasting in the box replaces it.
    pt-BR: Um arquivo HAR ou um cassete não é exibido, porque as requisições dele podem conter a sua chave de API. Digitar ou colar na caixa o substitui.
  shows_oversized:
    en: This input is larger than 50 MB, so it is neither shown nor checked.
    pt-BR: Esta entrada tem mais de 50 MB, então não é exibida nem verificada.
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
    en: This looks like a known error message
    pt-BR: Isto parece uma mensagem de erro conhecida
  symptom_means:
    en: 'Read about its cause and its fix:'
    pt-BR: 'Veja a causa e a correção:'
  symptom_also:
    en: 'The input also holds a known error message. Read about its cause and its fix:'
    pt-BR: 'A entrada também contém uma mensagem de erro conhecida. Veja a causa e a correção:'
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
    en: Only the start is shown here. The button copies all of it.
    pt-BR: Só o início é exibido aqui. O botão copia tudo.
