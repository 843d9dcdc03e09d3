"""Runs snippets in the reader's browser, on the real SDK.

`packing` fetches Python for the browser (Pyodide), the SDK and the editor, and packs them once.
`downloads` adds them to a site, and `views` writes the buttons and the page. `browser` is the
Python that runs in the page; docs/theme/assets/playground/ holds the scripts that drive it.
"""
