"""The shortcut for long logs gives what `json.loads` gives, or nothing."""

import json

import pytest

from streamref.capture.paste.alike import parser_of_alike
from streamref.stream.events import Event

START = '{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":'


def parser(example):
    return parser_of_alike(Event(1, "content_block_delta", json.loads(example), example))


@pytest.mark.parametrize("rest", ['""}}', '"São \\"}}\\" \\n\\ud83c\\udf0a"}   }'])
def test_another_text_is_parsed(rest):
    assert parser(START + '"High"}}')(START + rest) == json.loads(START + rest)


@pytest.mark.parametrize(
    "source",
    [
        *(START + rest for rest in ('"a', '"a"}', '"a"}} more', "7}}", '"a","b":1}}', '"\t"}}')),
        START.replace("0", "1") + '"a"}}',
    ],
)
def test_any_other_difference_is_left_to_the_full_parser(source):
    assert parser(START + '"High"}}')(source) is None


@pytest.mark.parametrize("rest", ['"High","b":1}}', '"High"},"replayed":true}'])
def test_a_key_after_the_examples_text_is_not_given_to_other_deltas(rest):
    assert parser(START + rest)(START + '"a"}}') is None
