# The words of the player. {} is filled in.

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
    en: What the server sends
    pt-BR: O que o servidor envia
  yields:
    en: gives your loop
    pt-BR: entrega ao seu loop
  nothing:
    en: (nothing)
    pt-BR: (nada)
  message:
    en: The message so far
    pt-BR: A mensagem até agora
  partial_json:
    en: Until a tool call's arguments form valid JSON, the player shows their text in the message as `partial_json`. After that they appear as `input`, which is the field that your code reads.
    pt-BR: Enquanto os argumentos de uma chamada de ferramenta não formam um JSON válido, o reprodutor mostra o texto deles na mensagem como `partial_json`. Depois eles aparecem como `input`, que é o campo que o seu código lê.
  transcript:
    en: All events, as a list
    pt-BR: Todos os eventos, em lista
