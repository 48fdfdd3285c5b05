"""The review page, as a person uses it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.server.decks import PLAIN


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.keys = page.keyboard
        page.goto(url)
        self.wait_until_read()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def wait_until_read(self):
        self.page.wait_for_selector("[data-ready] #slide:not([aria-busy])")

    def reload(self):
        self.page.reload()
        self.wait_until_read()

    def pick(self, content=PLAIN, name="talk.pptx"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self["#file"].set_input_files(file)

    def open(self, content=PLAIN, name="talk.pptx"):
        self.pick(content, name)
        expect(self["#file-name"]).to_have_text(name)
        self.wait_until_read()

    def write(self, text):
        self["#text"].fill(text)
        self.wait_until_read()

    def word(self, text):
        return self["#slide"].get_by_role("button", name=text, exact=True)

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def drag(self, first, last):
        self.word(first).hover()
        self.page.mouse.down()
        self.word(last).hover()
        self.page.mouse.up()

    def shows(self, *marked):
        """Assert the words that have new emphasis."""
        self.wait_until_read()
        expect(self[".word.marked"]).to_have_text(list(marked))

    def saved(self, button="#download"):
        with self.page.expect_download() as download:
            self[button].click()
        return Path(download.value.path())

    def downloaded(self):
        return self.saved().read_bytes()

    def copied(self):
        """The clipboard's Markdown and HTML."""
        self["#copy"].click()
        expect(self["#status"]).to_contain_text("Copied")
        return self.page.evaluate(
            """async () => {
              const [item] = await navigator.clipboard.read();
              const read = async (type) => (await item.getType(type)).text();
              return Promise.all(["text/plain", "text/html"].map(read));
            }"""
        )


def css_color(rgb):
    return "rgb({}, {}, {})".format(*bytes.fromhex(str(rgb)))
