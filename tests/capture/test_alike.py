"""The shortcuts for long logs give what the full parsers give, or nothing."""

import random

import pytest

from streamref import check
from streamref.capture.lines import Lines
from streamref.capture.paste import values
from streamref.capture.paste.alike import parse_printed
from streamref.capture.paste.literal import Literal
from tests.capture.test_dress import FORMS
from tests.stream.hostile import PIECES
from tests.stream.streams import TEXT, message, text

PRINTED = (
    "(delta=TextDelta(text='High', type='text_delta'), index=0, parsed_output=None)",
    """{'a': "it's {0}", '{1}': ['\\n\\ud83c\\udf0a', b'x', 1.5, None, {}], 'c': ('a' 'b')}""",
    "{ type: 'ping', from_: 'a' + \"b\", at: datetime.datetime(2026, 3, 2, tzinfo=UTC) }",
)
NOT_PLAIN = (
    "{'a': ...}",
    "{'a': 'b'} {}",
    "{'a': 'b''c'}",
    "(a='b' # 'c'\n)",
    "{'a': 'b}",
    "(a=b)",
)


@pytest.mark.parametrize("source", PRINTED)
def test_a_template_gives_what_the_full_parser_gives(source):
    for _ in range(2):
        value = parse_printed(source)
        assert value == Literal(Lines([source], [1]), 0, 0).value != {}
        value.clear()


@pytest.mark.parametrize("source", NOT_PLAIN)
def test_anything_else_is_left_to_the_full_parser(source):
    assert parse_printed(source) is None


def test_the_shortcuts_change_no_report(monkeypatch):
    chance, events = (
        random.Random(1),
        message((TEXT, *map(text, ["a", "it's", '"', "\n", "{0}"] * 2))),
    )
    logs = []
    for form in ("logged body", "JSON", "dict", "object", "name, then JSON"):
        log = "".join(map(FORMS[form], events))
        places = (chance.randrange(len(log)) for _ in range(25))
        logs += [log, *(log[:at] + chance.choice(PIECES) + log[at + 1 :] for at in places)]
    with_shortcuts = list(map(check, logs))
    monkeypatch.setattr(values, "parse_printed", lambda source: None)
    monkeypatch.setattr(values._Values, "_read_repeats", lambda self, row, step: row)
    for log, report in zip(logs, with_shortcuts, strict=True):
        assert check(log) == report, log
