"""The inspector's Python. It runs in the page, and in the build for the page's samples.

`answer` judges a capture as `streamref check` does. `view` and `chart` cut the judgement down to
what the page draws, and `keepsake` takes the keys out of a capture that the tab is to keep.
"""
