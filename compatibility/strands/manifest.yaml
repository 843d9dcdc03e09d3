title: Strands
installer: pip
packages: ["strands-agents[anthropic]"]
also_name: [anthropic]

measure:
  - kind: agent
    file: strands_agent_first.py
  - kind: agent
    file: strands_agent_careful.py
