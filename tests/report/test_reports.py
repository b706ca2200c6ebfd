import re
from html.parser import HTMLParser

import pytest

import minmaxer
from minmaxer.report.figures import change, figure
from minmaxer.report.live import progress_line
from tests.games.cogs.made_up import character, cog, save, write


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_page_has_both_boards_every_swap_and_the_chart_and_loads_nothing(tmp_path):
    result = minmaxer.optimize("cogs", example=True, evaluations=20_000, html=tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    plans = [result.solution, *result.details["shorter_plans"], result.solution]
    assert page.tags.count("figure") == 3 + len(plans)  # a chart of the choices, and their boards
    assert page.tags.count("input") == sum(len(plan["swaps"]) for plan in plans) > 0
    assert "made-up example" in page.text
    assert not re.search(r"https?:|src=|@import|href=\"[^#]", page.source)


def test_names_stay_text(tmp_path):
    name = '<img x="y">&</svg>'
    path = write(tmp_path, save({0: cog(a=1), 96: character(name, a=5)}))
    minmaxer.optimize("cogs", path, evaluations=500, html=tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    assert "img" not in page.tags
    assert f"{name} leaves the rack" in page.text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (14386.3, "14,386.3"),
        (999_999.9, "1M"),
        (1.9455645e12, "1.94556T"),
        (8.613226e17, "8.61323e17"),
    ],
)
def test_figures(value, text):
    assert figure(value) == text


def test_changes():
    pairs = [(2, 3), (1000, 999.5), (0, 1), (1, 1), (1, 50)]
    assert [change(*pair) for pair in pairs] == ["+50.00%", "-0.05%", "from 0", "same", "x50"]


def test_the_progress_line_has_the_time_left_the_best_and_the_rate():
    line = progress_line(minmaxer.Progress(12.5, 30_000_000, 1.5, 3.5)).plain
    assert "3.5 s left  best 12.5  20M/s" in line
