title: LiteLLM
installer: pip
packages: ["litellm[proxy]"]
# It would download each of these.
offline:
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True"
  LITELLM_LOCAL_AUTOROUTER_PRESETS: "True"
  LITELLM_LOCAL_BLOG_POSTS: "True"
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
  LITELLM_LOCAL_POLICY_TEMPLATES: "True"
changing:
  # After a cut, it counts the prompt's tokens itself, and the prompt holds a random mark.
  '("input_tokens": )[1-9]\d*': '\1…'

measure:
  - kind: gateway
    file: litellm-anthropic.yaml
    command: litellm --config litellm-anthropic.yaml --host 127.0.0.1 --port 4000
    options: "--header 'Authorization: Bearer sk-only-for-this-test'"
  - kind: gateway
    file: litellm-pass-through.yaml
    label: {en: pass-through, pt-BR: pass-through}
    command: litellm --config litellm-pass-through.yaml --host 127.0.0.1 --port 4000
    environment:
      ANTHROPIC_API_BASE: http://127.0.0.1:8100
      ANTHROPIC_API_KEY: dummy
    path: /anthropic
    options: "--header 'Authorization: Bearer sk-only-for-this-test'"
  - kind: gateway
    file: litellm-openai.yaml
    command: litellm --config litellm-openai.yaml --host 127.0.0.1 --port 4000
    options: "--header 'Authorization: Bearer sk-only-for-this-test' --upstream openai"
