"""Data files that a command writes, and that go stale when their source changes."""

import json

import pytest

from streamref import paths
from streamref.reference.stored import as_text
from streamref.site.context import current_site
from streamref.site.extras import schema
from streamref.site.views.player import fingerprint
from tests.site.sdk_names import sdk_aliases, sdk_names
from tests.site.sdk_yields import measure

pytestmark = pytest.mark.stored


def test_the_schema_for_editors_is_current(matches_stored):
    matches_stored(paths.DATA / "reference.schema.json", schema())
    first_line = paths.REFERENCE.read_text("utf-8-sig").splitlines()[0]
    assert first_line.endswith("$schema=data/reference.schema.json")
    assert json.loads(schema())["additionalProperties"] is False


@pytest.mark.exhaustive
def test_what_the_player_shows_is_what_the_sdk_yields(matches_stored):
    turns = (turn for recording in current_site("en").recordings for turn in recording.turns)
    measured = {fingerprint(turn): measure(turn) for turn in turns}
    matches_stored(paths.DATA / "sdk-yields.json", as_text(measured))


def test_the_class_names_are_the_sdks(matches_stored, reference):
    names = sdk_names(reference)
    matches_stored(paths.DATA / "sdk-names.json", as_text(names))
    matches_stored(paths.DATA / "sdk-aliases.json", as_text(sdk_aliases(names)))
