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
      pt-BR: O stream está completo, mas o limite de tokens parou a resposta na metade.
    link: reference/stop-reasons.md#max_tokens
    stop_reason: max_tokens

  - name: refusal
    about:
      en: The stream is complete, but a refusal stopped the answer halfway.
      pt-BR: O stream está completo, mas uma recusa parou a resposta na metade.
    link: reference/stop-reasons.md#refusal
    stop_reason: refusal

  - name: bytes
    about:
      en: The whole answer arrives one byte at a time, which splits lines and characters.
      pt-BR: A resposta inteira chega um byte por vez, o que parte linhas e caracteres.
    link: guides/sse.md#raw
    fault: bytes

  - name: stall
    about:
      en: The stream goes silent in the middle of the text, and stays open.
      pt-BR: O stream fica em silêncio no meio do texto e continua aberto.
    link: guides/retries.md#deadline
    fault: stall
