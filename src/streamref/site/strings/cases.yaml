# The words of the probe's tables. {} is filled in.

cases:
  case:
    en: Case
    pt-BR: Caso
  program:
    en: What your program gets
    pt-BR: O que o seu programa recebe
  agent:
    en: What your agent gets, and what it must do
    pt-BR: O que o seu agente recebe e o que precisa fazer
  gateway:
    en: What must hold
    pt-BR: O que precisa valer
  only_with:
    en: Only with `--upstream {}`
    pt-BR: Só com `--upstream {}`
  finish_reason:
    en: OpenAI's finish reason
    pt-BR: finish_reason da OpenAI
