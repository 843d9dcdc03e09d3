site_name: streamref
site_description: A tested reference for the events that Claude's Messages API streams, for Python developers.
site_url: !ENV [STREAMREF_LANGUAGE_URL, ""]
repo_url: !ENV [STREAMREF_REPO_URL, ""]
edit_uri: ""
copyright: An independent project, not Anthropic's. MIT licence.
docs_dir: docs/en
site_dir: build/en
# The theme's scripts that are served only as bundles.
exclude_docs: /bundled/
watch:
  - !!python/object/apply:streamref.site.config.package_path []
  - snippets
  - docs/theme

theme:
  name: material
  custom_dir: docs/theme
  language: en
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [content.code.copy, navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra:
  generator: false
  # Makes the header include our partials/alternate.html.
  alternate: true
  other_language: {folder: pt-BR, name: Português, short: PT}

extra_css: [assets/site.css, assets/reference.css, assets/interactive.css]
extra_javascript:
  - {path: assets/site.js, type: module}

plugins:
  search:
    separator: '[\s\-_,:!=\[\]()"`/{}]+|\.(?!\d)|&[lg]t;'
  mkdocstrings:
    handlers:
      python:
        paths:
          - !!python/object/apply:streamref.site.config.sdk_helpers_path []
        options:
          show_if_no_docstring: true
          separate_signature: true
          show_signature_annotations: true
          filters: ["!^_"]
          show_root_heading: true
          show_root_full_path: false
          show_source: false
          show_bases: false
          heading_level: 3
          members_order: source

markdown_extensions:
  attr_list: {}
  md_in_html: {}
  tables: {}
  toc: {permalink: true, toc_depth: 3}
  pymdownx.highlight: {pygments_lang_class: true}
  pymdownx.superfences: {}
  streamref.site.extension: {language: en}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Playground: playground.md
  - Inspector: inspector.md
  - FAQ: faq.md
  - Troubleshooting: troubleshooting.md
  - First steps:
      - Basics: guides/basics.md
      - Server-sent events: guides/sse.md
      - Roles and blocks: guides/roles-and-blocks.md
  - Reference:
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
  - Use tools:
      - Tool arguments: guides/tool-calls.md
      - Tool loop: guides/tool-loop.md
      - Tool runner: guides/tool-runner.md
      - Long turns: guides/long-turns.md
  - Use the output:
      - Thinking in a browser: guides/thinking.md
      - Structured outputs: guides/structured-outputs.md
      - Token counts: guides/tokens.md
      - A whole chat: guides/chat.md
      - Keep a conversation: guides/conversation.md
  - Stop and recover:
      - Retries and timeouts: guides/retries.md
      - Cancel: guides/cancel.md
      - Continue an answer: guides/continue.md
  - Test and debug:
      - Test with no key: guides/replay.md
      - Watch a live stream: guides/watch.md
      - Probe for failures: guides/probe.md
  - Libraries and gateways:
      - Libraries compared: clients.md
      - Agents compared: agents.md
      - Gateways compared: gateways.md
      - Write a gateway: guides/gateway.md
  - About:
      - commands.md
      - evidence.md
      - versions.md
