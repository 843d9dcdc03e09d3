"""A stored run's command, as the job that its Run button starts."""

import pytest

from streamref.browser.jobs import job_of
from streamref.errors import StreamrefError


@pytest.mark.parametrize("word", ["--delay", "--check-requests", "--wire", "gone"])
def test_what_a_page_would_ignore_stops_the_build(word):
    with pytest.raises(StreamrefError, match=f"cannot replay `{word}`"):
        job_of(f"$ streamref replay text {word} -- python snippets/stream_text.py")
