name: Set up
description: Gives a job Python, Node, and the environments that it built from the same locks before.

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.11"
    # Vercel's AI SDK, which compatibility/ measures, needs this version.
    - uses: actions/setup-node@v6
      with:
        node-version: "22"
    - uses: actions/cache@v5
      with:
        path: |
          .venv
          .sdks
          .tools
          .cache/playground
          node_modules
          compatibility/*/node_modules
        key: >-
          ${{ github.job }}-${{ runner.os }}-${{ steps.python.outputs.python-version }}-${{
          hashFiles('Makefile', 'pyproject.toml', '*.lock', 'package-lock.json',
          'compatibility/targets.mk', 'compatibility/*/*.lock', 'compatibility/*/package-lock.json') }}
    # The checkout is newer than the cache, so make would build each environment again.
    - shell: bash
      run: |
        shopt -s nullglob
        touch -c .venv/ready .sdks/*/ready .tools/*/ready .tools/*/*/ready node_modules/ready
