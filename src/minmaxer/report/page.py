"""A report as one HTML file that needs nothing else."""

import jinja2

from minmaxer.files.messages import COMMAND_LINE, Message, Wording
from minmaxer.report.content import Choices, Listing, Report, Table


def page(report: Report, wording: Wording = COMMAND_LINE) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("minmaxer.report"),
        autoescape=True,
        finalize=lambda value: value.worded(wording) if isinstance(value, Message) else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["table"] = lambda block: isinstance(block, Table)
    environment.tests["listing"] = lambda block: isinstance(block, Listing)
    environment.tests["choices"] = lambda block: isinstance(block, Choices)
    return environment.get_template("report.html").render(report=report)
