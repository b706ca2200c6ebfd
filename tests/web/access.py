"""Checks that what is on the page can be read: by anyone, and in a narrow window."""

import re

from axe_playwright_python.base import AXE_SCRIPT

# A flag, a key, a command, a path, or NAME=VALUE.
NOT_FOR_THE_PAGE = re.compile(
    r"(?<![\w-])--[a-z]|Ctrl-C|minmaxer (cogs|tyrant|qup|maze|dandelifeon|resume)"
    r"|[\w}]=[\w{]|/tmp|[A-Z]:\\"
)
SMALLEST_TEXT = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let smallest = Infinity;
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !element.checkVisibility()) continue;
    const scale = element.getScreenCTM?.().a ?? 1;
    smallest = Math.min(smallest, scale * parseFloat(getComputedStyle(element).fontSize));
  }
  return smallest;
}"""


def check_access(player):
    page = player.unfold().page
    page.evaluate(AXE_SCRIPT)
    for scheme, width in (("light", 1280), ("dark", 400)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(x["id"], x["nodes"][0]["html"], scheme) for x in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(SMALLEST_TEXT) >= 11
    assert NOT_FOR_THE_PAGE.findall(player.text("main")) == []
