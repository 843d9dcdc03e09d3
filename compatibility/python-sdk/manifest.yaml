title: Python SDK
installer: pip
packages: [anthropic]

measure:
  - kind: client
    file: python_sdk_first.py
  - kind: client
    file: python_sdk_careful.py
    command: python python_sdk_careful.py 5
  - kind: raw
    file: python_sdk_raw.py
  - kind: agent
    file: python_sdk_loop_first.py
    label: {en: hand loop, pt-BR: loop manual}
  - kind: agent
    file: python_sdk_loop_careful.py
    label: {en: hand loop, pt-BR: loop manual}
  - kind: agent
    file: python_sdk_runner_first.py
    label: {en: tool runner, pt-BR: tool runner}
  - kind: agent
    file: python_sdk_runner_careful.py
    label: {en: tool runner, pt-BR: tool runner}
