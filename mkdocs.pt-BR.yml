INHERIT: mkdocs.yml
site_description: Uma referência testada dos eventos que a Messages API do Claude envia em streaming, para quem programa em Python.
copyright: Projeto independente, não é da Anthropic. Licença MIT. Tradução feita por modelo, sem revisão de falante nativo.
docs_dir: docs/pt-BR
site_dir: build/pt-BR

theme:
  language: pt-BR
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Mudar para o modo escuro}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Mudar para o modo claro}

extra:
  other_language: {folder: en, name: English, short: EN}

markdown_extensions:
  toc: {permalink_title: Link permanente}
  streamref.site.extension: {language: pt-BR}

nav:
  - Início: index.md
  - Playground: playground.md
  - Inspetor: inspector.md
  - Perguntas frequentes: faq.md
  - Solução de problemas: troubleshooting.md
  - Primeiros passos:
      - O básico: guides/basics.md
      - Server-sent events: guides/sse.md
      - Papéis e blocos: guides/roles-and-blocks.md
  - Referência:
      - reference/lifecycle.md
      - reference/fields.md
      - reference/deltas.md
      - reference/blocks.md
      - reference/stop-reasons.md
      - reference/send-back.md
      - reference/usage.md
      - reference/errors.md
      - reference/sdk.md
      - reference/findings.md
      - reference/recordings.md
  - Usar ferramentas:
      - Argumentos: guides/tool-calls.md
      - Loop de ferramentas: guides/tool-loop.md
      - Tool runner: guides/tool-runner.md
      - Turnos longos: guides/long-turns.md
  - Usar a saída:
      - Pensamento no navegador: guides/thinking.md
      - Saídas estruturadas: guides/structured-outputs.md
      - Contagem de tokens: guides/tokens.md
      - Um chat completo: guides/chat.md
      - Guardar uma conversa: guides/conversation.md
  - Parar e retomar:
      - Novas tentativas e timeouts: guides/retries.md
      - Cancelar: guides/cancel.md
      - Continuar uma resposta: guides/continue.md
  - Testar e depurar:
      - Testar sem chave: guides/replay.md
      - Observar um stream: guides/watch.md
      - Provocar falhas: guides/probe.md
  - Bibliotecas e gateways:
      - Bibliotecas comparadas: clients.md
      - Agentes comparados: agents.md
      - Gateways comparados: gateways.md
      - Escrever um gateway: guides/gateway.md
  - Sobre:
      - commands.md
      - evidence.md
      - versions.md
