"""What a player does on the page, for the browser tests."""

from pathlib import Path

_DROP = """(element, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files)
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
_IS_IN_VIEW = """element => {
  const box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const fits = box.left >= 0 && box.right <= innerWidth && box.top >= 0;
  return fits && box.bottom <= innerHeight && box.width > 0 && element.contains(top);
}"""


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, path):
        self.page.goto(path)
        return self.settle()

    def reload(self):
        self.settle().page.reload()
        return self.settle()

    def settle(self):
        """Until the server has kept and read all that was entered."""
        self.page.wait_for_selector("main:not([aria-busy=true])")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def unfold(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(x => x.open = true)")
        return self

    def enter(self, **values):
        for name, value in values.items():
            field = self.unfold().page.locator(f"[id='field-{name.replace('__', '.')}']")
            if field.evaluate("x => x.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(str(value))
        return self.settle()

    def choose(self, label, *files):
        """Each is a path, or a name and a text."""
        picker = self.unfold().page.locator("label.button", has_text=label).locator("input")
        picker.set_input_files([{"name": x, "mimeType": "", "buffer": y} for x, y in _read(files)])
        return self.settle()

    def drop(self, *files):
        self.page.locator("h1").evaluate(_DROP, [(x, list(y)) for x, y in _read(files)])
        return self.settle()

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.locator(".drop textarea").press("ControlOrMeta+V")
        return self.settle()

    def copied(self, label):
        self.button(label).click()
        self.button("Copied").wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def draw(self, x, y, width, height):
        surface = self.page.locator(".surface")
        box = surface.bounding_box()
        at = {"x": (x + 0.5) * box["width"] / width, "y": (y + 0.5) * box["height"] / height}
        surface.click(position=at)
        return self.settle()

    def run(self, command="optimize", **values):
        """Returns the result, as the page offers it."""
        shown = self.enter(**values).shown()
        self.page.click(f"#{command}")
        return self.answer(other_than=shown)

    def answer(self, other_than=""):
        self.page.wait_for_selector(f".answer:not([data-run='{other_than}']), .bar .problem")
        assert self.problems() == [], self.problems()
        self.settle()
        return self.server.api(f"runs/{self.shown()}/files/result.json")

    def shown(self):
        """The id of the run whose answer is on the page."""
        return self.page.evaluate("document.querySelector('.answer')?.dataset.run ?? ''")

    def is_stale(self):
        return self.page.locator(".outdated").count() == 1

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def problems(self):
        return self.page.locator("main .card .problem").all_inner_texts()

    def is_in_view(self, selector):
        return self.page.locator(selector).evaluate(_IS_IN_VIEW)

    def kept(self, game, example=False):
        """The input that the server has."""
        screen = self.settle().server.api(f"games/{game}/screen?example={example}")
        return screen["drafts"][-1]["input"]

    def download(self, label):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=label, exact=True).click()
        return download.value.suggested_filename, download.value.path().read_bytes()


def _read(files):
    for each in files:
        if isinstance(each, Path):
            yield each.name, each.read_bytes()
        else:
            yield each[0], each[1].encode() if isinstance(each[1], str) else each[1]
