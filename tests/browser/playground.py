"""Drives the playground's page as a reader would."""

import base64
import zlib
from textwrap import dedent

from playwright.sync_api import expect

CALL = 'model="m", max_tokens=9, messages=[{"role": "user", "content": "Hi"}]'


def packed_text(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


class Playground:
    def __init__(self, page):
        self.page = page
        self.output = page.locator("[data-output=playground]")
        self.editor = page.locator(".cm-content")
        self.notice = page.locator("[data-part=notice]")
        self.after = page.locator("[data-part=after]")
        self.wait()

    def wait(self):
        self.page.locator(".sr-playground[data-ready]").wait_for()

    def start_over(self):
        self.follow("run=stream_text")
        return self

    def reload(self):
        self.page.reload()
        self.wait()

    def field(self, name):
        return self.page.locator(f".sr-playground [name={name}]")

    def press(self, action):
        self.page.locator(f".sr-playground [data-action={action}]").click()

    def follow(self, fragment):
        """Follows a link with no new page load, so that Python stays warm."""
        self.page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        self.page.wait_for_function("!location.hash")

    def type(self, code):
        self.editor.focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(dedent(code).strip().replace("CALL", CALL))

    def send(self, text):
        new = self.field("stream").locator("[data-own] option").last
        self.field("stream").select_option(new.get_attribute("value"))
        self.field("text").fill(text)

    def run(self, code=None):
        """Returns the output and the exit status."""
        if code:
            self.type(code)
        self.press("run")
        return self.result()

    def result(self):
        self.page.locator("[data-output=playground][data-exit]").wait_for()
        return self.output.text_content(), self.output.get_attribute("data-exit")

    def share(self):
        self.press("share")
        expect(self.page.locator(".sr-shared")).to_be_visible()
        return self.field("link").input_value()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def advice(self):
        notes = self.page.locator("[data-advice]")
        return notes.evaluate_all("(notes) => notes.map((note) => note.dataset.advice)")

    def endings(self):
        rows = self.page.locator("[data-ending]")
        return rows.evaluate_all("(rows) => rows.map((row) => row.dataset.ending)")
