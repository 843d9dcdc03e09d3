# The words of the probe's tables. {} is filled in.

cases:
  case:
    en: Case
    pt-BR: Caso
  program:
    en: What your program gets
    pt-BR: O que o seu programa recebe
  gateway:
    en: What must hold
    pt-BR: O que precisa valer
  only_with:
    en: Only with `--upstream {}`
    pt-BR: Só com `--upstream {}`
  finish_reason:
    en: OpenAI's finish reason
    pt-BR: finish_reason da OpenAI
