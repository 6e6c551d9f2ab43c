"""docs/limits.md states what the code enforces."""

import re
from importlib import import_module

from tests.harness import CHECKOUT

UNITS = {"KiB": 2**10, "MiB": 2**20, "MB": 10**6, "million": 10**6}
# By row: a module and its names, in the order in which the row has their values.
ENFORCED = {
    "A message": "bot.gateway.spec GatewaySpec.longest",
    "One person's messages": "bot.gateway.spec RateSpec.messages RateSpec.per",
    "Open runs of one person in one chat or thread": "bot.conversation.requests MOST_OPEN_RUNS",
    "Files in a message": "bot.conversation.inputs MOST_FILES LARGEST_FILE",
    "A person's notes": "bot.conversation.notebook MOST_NOTES LONGEST_NOTE",
    "A reply": "core.adapter LONGEST_REPLY",
    "Calls in a run": "agents.spec ExitSpec.calls",
    "Items that a step repeats over": "bot.conversation.steps _MOST_REPEATS",
    "A step's function": "bot.conversation.computing _FUNCTION_SECONDS",
    "A turn that holds the event loop": "bot.dispatch.stalls SECONDS",
    "A webhook's body": "bot.server LARGEST_BODY BODY_SECONDS",
    "A WeCom callback's body": "adapters.wecom.callback _LARGEST_BODY",
    "A console request's body": "bot.console.server _LARGEST_BODY",
    "Wrong console logins": "bot.console.door _MOST_GUESSES_OF_ONE _MOST_GUESSES _GUESSING_SECONDS",
    "A call": "tools.spec ToolSpec.timeout",
    "Any tool's output, as JSON": "tools.bulk MOST_BYTES DEEPEST",
    "An HTTP reply, unpacked": "tools.connectors.http.spec HttpSpec.max_reply",
    "Pages of an HTTP list": "tools.connectors.http.spec PagingSpec.max_pages",
    "An MCP server's reply over HTTP": "tools.connectors.mcp.session LARGEST_REPLY",
    "An MTConnect reply": "tools.connectors.mtconnect.connector _LARGEST",
    "An MQTT payload": "tools.connectors.mqtt.payloads _LARGEST",
    "Rows from a database, table or historian": "tools.connectors.rows MOST",
    "A BibTeX file": "tools.connectors.bibtex.connector BibtexSpec.max_reply",
    "LaTeX in a title or abstract": "tools.latex _LONGEST _DEEPEST",
    "A language model's reply": "tools.model _LARGEST_REPLY",
    "An invoice's pages": "tools.invoices.reading pdf.MOST_PAGES _MOST_SCANNED",
    "A picture": "tools.ocr MOST_PIXELS",
    "A zip or OFD, unpacked": "tools.invoices.archive MOST_BYTES MOST_MEMBERS",
    "Reading an invoice": "tools.invoices.reading _worker._seconds _worker._megabytes",
    "OCR of a page": "tools.ocr _worker._seconds _worker._megabytes",
    "Bank statements in a zip": "agents.expense.camt _MOST_BYTES",
    "A YAML file": "tools.files.parsing _MOST_BYTES _MOST_VALUES _DEEPEST",
    "An expression or template": "tools.language.expressions _DEEPEST",
    "A fault table's condition": "agents.equipment.faults_grammar _LONGEST _MOST_BRACKETS",
    "A CSV or other text file": "tools.files.text MOST_BYTES",
    "A table": "tools.files.grids MOST_LINES workbook.MOST_CELLS",
    "Reading a workbook": "tools.files.workbook SECONDS MEGABYTES",
    "A knowledge document": "tools.documents reading.MOST_BYTES pdf.MOST_PAGES document.MOST_CHARACTERS",
    "Reading a knowledge document": "tools.documents.reading worker._seconds worker._megabytes",
    "Scanned pages of a document": "tools.documents.reading MOST_SCANNED_PAGES",
}


def enforced(module, *names):
    for name in names:
        found = import_module(f"sayso.{module}")
        for part in name.split("."):
            if fields := getattr(found, "model_fields", None):
                found = fields[part].default
            else:
                found = getattr(found, part, None) or import_module(f"{found.__name__}.{part}")
        yield found << 20 if name.lower().endswith("megabytes") else found


def stated(cell):
    figures = re.findall(rf"(\d+(?:,\d\d\d)*) ?({'|'.join(UNITS)})?", cell)
    return [int(digits.replace(",", "")) * UNITS.get(unit, 1) for digits, unit in figures]


def test_the_table_has_the_codes_values():
    table = (CHECKOUT / "docs/limits.md").read_text().partition("\n## ")[0]
    rows = {name: stated(limit) for name, limit in re.findall(r"^\| ([^|]+) \| (\d[^|]*) \|", table, re.M)}
    assert rows == {name: list(enforced(*where.split())) for name, where in ENFORCED.items()}
