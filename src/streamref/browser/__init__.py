"""The Python that runs in a page, under Pyodide, and what packs it.

    inspector/    runs in the page: judges a capture, and works out what the inspector draws
    playground/   runs in the page: a reader's program on the real SDK, with replay as its server
    packing/      fetches Pyodide, the SDK and the editor, and packs them once
    downloads     adds what was packed to a site, with this project's own code
    jobs          the runs of snippets that a page can repeat

In docs/theme/, bundled/ holds the worker that starts Python, and assets/run/ the page's end of it.
"""
