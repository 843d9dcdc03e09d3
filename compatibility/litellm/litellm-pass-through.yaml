# The route /anthropic needs no model list. It takes its upstream from ANTHROPIC_API_BASE.
general_settings:
  master_key: sk-only-for-this-test
