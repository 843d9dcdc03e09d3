title: Pydantic AI
installer: pip
packages: ["pydantic-ai-slim[anthropic]"]
also_name: [anthropic]
offline:
  PYDANTIC_AI_NO_BANNER: "1"

measure:
  - kind: client
    file: pydantic_ai_first.py
  - kind: client
    file: pydantic_ai_careful.py
    command: python pydantic_ai_careful.py 5
  - kind: raw
    file: pydantic_ai_raw.py
  - kind: agent
    file: pydantic_ai_agent_first.py
  - kind: agent
    file: pydantic_ai_agent_careful.py
