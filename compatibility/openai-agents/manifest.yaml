title: OpenAI Agents
installer: pip
packages: ["openai-agents[litellm]"]
also_name: [litellm]
# The programs turn tracing off. LiteLLM would download each of these.
offline:
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True"
  LITELLM_LOCAL_AUTOROUTER_PRESETS: "True"
  LITELLM_LOCAL_BLOG_POSTS: "True"
  LITELLM_LOCAL_MODEL_COST_MAP: "True"
  LITELLM_LOCAL_POLICY_TEMPLATES: "True"

measure:
  - kind: agent
    file: openai_agents_first.py
  - kind: agent
    file: openai_agents_careful.py
