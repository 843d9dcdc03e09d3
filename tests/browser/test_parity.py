"""The browser's checker gives the same reports as Python's."""

import gzip
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from streamref import check, paths
from streamref.stream import judge
from streamref.stream.spec import make_spec
from streamref.stream.tokens import totals
from tests.stream import hostile
from tests.stream.mutations import NAMES, mutations
from tests.stream.pastes import AS_JSON, PASTES, paste
from tests.stream.streams import faults, message, recorded, tricky, wire
from tests.support import CAPTURES, turns

# Text crosses as JSON both ways, which keeps lone surrogates and large integers.
LOAD = """async (spec) => {
    Object.assign(window, await import("./judge.js"), await import("./tokens.js"));
    window.spec = JSON.parse(spec);
    document.body.replaceChildren(
        Object.assign(document.createElement("input"), {type: "file", multiple: true}));
}"""
JUDGE_TEXTS = "(texts) => JSON.stringify(JSON.parse(texts).map((text) => judge(text, spec).report))"
JUDGE_FILES = """async (input) => JSON.stringify(await Promise.all([...input.files].map((file) =>
    new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result);
        reader.onerror = reject;
        reader.readAsText(file);
    }).then((text) => judge(text, spec).report))))"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def twin(browser, reference):
    handler = partial(Quiet, directory=paths.DOCS / "theme" / "assets")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/stream/")
        page.evaluate(LOAD, json.dumps(make_spec(reference)))
        yield page
        server.shutdown()


def printed(report):
    return json.loads(json.dumps(report))


def assert_same_on_files(twin, files):
    assert files
    twin.set_input_files("input", files)
    reports = json.loads(twin.locator("input").evaluate(JUDGE_FILES))
    for file, report in zip(files, reports, strict=True):
        assert report == printed(check(file.read_bytes())), file.name


def assert_same_on_texts(twin, texts):
    texts = list(texts)
    reports = json.loads(twin.evaluate(JUDGE_TEXTS, json.dumps(texts)))
    for text, report in zip(texts, reports, strict=True):
        assert report == printed(check(text)), ascii(text[:4000])


def test_captures_examples_and_recordings(twin, tmp_path):
    packed = tmp_path / "stream.gz"
    packed.write_bytes(gzip.compress(wire(message()).encode(), mtime=0))
    shipped = [*paths.EXAMPLES.glob("*.txt"), *paths.RECORDINGS.glob("*.sse")]
    assert_same_on_files(twin, sorted([*CAPTURES.glob("*/*"), *shipped, packed]))


def test_corpus(twin, corpus):
    files = (file for file in corpus.rglob("*") if file.is_file())
    assert_same_on_files(twin, sorted(files))


def test_pastes(twin):
    bodies = [wire(tricky()), *(write(tricky()) for write in AS_JSON.values())]
    assert_same_on_texts(twin, (paste(form, body)[0] for form in PASTES for body in bodies[::4]))


def test_faults(twin):
    assert_same_on_texts(twin, (wire(broken) for _, broken, _ in faults(recorded("fallback"))))


def test_mutations(twin):
    assert_same_on_texts(twin, mutations(600, seed=4))


def test_names_that_mean_something_to_javascript(twin):
    body = wire(recorded("thinking-tool"))
    words = ("ping", "text_delta", "tool_use", "stop_sequence", "output_tokens", "model")
    assert_same_on_texts(twin, (body.replace(word, name) for word in words for name in NAMES))


def test_hostile_shapes(twin):
    deep = [
        nest(depth)
        for nest in (hostile.nested_event, hostile.nested_input)
        for depth in (200, 201, 50_000)
    ]
    odd = [*map(hostile.with_input, hostile.ODD_INPUTS), hostile.saying("\\ud83c")]
    assert_same_on_texts(twin, [*deep, *odd, *hostile.repeated(2000)])


@pytest.mark.parametrize(
    ("piece", "ending", "verdict"),
    [("a", '"}}', "complete"), ("🌊 \\n", '"}}', "complete"), ('\\"', "", "malformed")],
)
def test_a_string_of_ten_megabytes(twin, piece, ending, verdict):
    script = """([before, piece, after]) =>
        judge(before + piece.repeat(1e7 / piece.length) + after, spec).report.verdict"""
    before, after = hostile.saying("?").split('?"}}')
    assert twin.evaluate(script, [before, piece, ending + after]) == verdict


def test_the_size_limit(twin):
    script = "() => judge('é'.repeat(MAX_BYTES / 2 + 1), spec).report"
    expected = check("é" * 25_000_001)
    assert twin.evaluate(script) == expected
    assert twin.evaluate("() => refuse('too-large', {limit: 50}, spec).report") == expected


def test_records_name_their_message_and_block(twin):
    script = "(text) => judge(text, spec).records.map((r) => [r.message ?? null, r.block ?? null])"
    body = turns("fallback")[0].body + "data: [DONE]\n\n" + wire(message())
    # The fallback block has the first one's index, and a position of its own.
    blocks = [None, 0, None, 0, 0, 0, 1, 1, 2, 2, 2, 2, None, None]
    expected = [*([0, block] for block in blocks), [None, None], *[[1, None]] * 3]
    assert twin.evaluate(script, body) == expected


def test_token_totals(twin, reference):
    script = """(text) => judge(text, spec).messages.map(
        (message) => [totals(message.firstUsage), totals(message.fields.usage)])"""
    body = (CAPTURES / "valid" / "usage-is-cumulative.sse").read_text("utf-8")
    messages = judge(body, make_spec(reference)).messages
    expected = [[list(totals(m.first_usage)), list(totals(m.fields["usage"]))] for m in messages]
    assert twin.evaluate(script, body) == expected
