title: LangChain
installer: pip
packages: ["langchain[anthropic]"]
also_name: [langchain-anthropic, anthropic]
offline:
  LANGSMITH_TRACING: "false"

measure:
  - kind: client
    file: langchain_first.py
  - kind: client
    file: langchain_careful.py
    command: python langchain_careful.py 5
  - kind: raw
    file: langchain_raw.py
  - kind: agent
    file: langchain_agent_first.py
  - kind: agent
    file: langchain_agent_careful.py
