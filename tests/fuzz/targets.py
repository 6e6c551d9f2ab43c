"""What is fuzzed. Each target is given a folder, and gives a function of bytes and some texts to start from.

The function swallows the refusal that its reader is meant to give, so that whatever it raises is a fault. Imports are
inside, for atheris to instrument them.
"""

import asyncio
import gzip
import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from tests.fuzz import seeds

TARGETS = {}
NOW = datetime(2027, 1, 13, 10, tzinfo=ZoneInfo("Asia/Shanghai"))
_LONGEST_MESSAGE = 8000


def target(function):
    TARGETS[function.__name__] = function
    return function


def _text(data):
    return data.decode(errors="ignore")[:_LONGEST_MESSAGE]


def _stored(value):
    """Whatever is heard has to go into the store, and come out again."""
    import msgspec

    msgspec.json.decode(msgspec.json.encode(value), type=type(value))


@target
def times(folder):
    from sayso.agents.parser.periods import find_period
    from sayso.agents.parser.text import normalise

    shifts = {"day": (timedelta(hours=8), timedelta(hours=20)), "night": (timedelta(hours=20), timedelta(hours=8))}

    def read(data):
        for future in (False, True):
            if (period := find_period(normalise(_text(data)), NOW, shifts, future=future)) and not period.doubt:
                assert period.since.timestamp() <= period.until.timestamp(), "it ends before it begins"

    return read, seeds.TIMES


@target
def amounts(folder):
    from sayso.agents.parser import figures, goals, money, numbers
    from sayso.agents.parser.text import normalise
    from sayso.tools import masking

    def read(data):
        masking.mask(_text(data))
        text = normalise(_text(data))
        for each in money.find_money(text):
            goals.decimal_text(each.amount)
        numbers.find_numbers(text)
        list(map(figures.is_claim, figures.figures(text)))

    return read, seeds.AMOUNTS


@target
def chat(folder):
    """Each line is a message to the demo: slots, references and every agent's own reading of words."""
    from sayso.bot.driver import Line
    from sayso.bot.retention.rounds import LOG
    from sayso.bot.workspace.demo import DEMO
    from tests.harness import Bot

    loop = asyncio.new_event_loop()
    bot = loop.run_until_complete(Bot(DEMO, folder).__aenter__())
    log = (folder / LOG).open()

    def read(data):
        first, *lines = _text(data).split("\n")[:4]
        user = seeds.PEOPLE[len(first) % len(seeds.PEOPLE)]
        for text in [*lines, "stop", "stop"]:
            loop.run_until_complete(bot.driver.send(Line(user, text)))
        loop.run_until_complete(bot.driver.send(Line(advance=3600)))
        faults = [line for line in log if '"level":"error"' in line or '"code":"error"' in line]
        assert not faults, faults[0][-200:]

    return read, seeds.CHATS


@target
def language(folder):
    """What `sayso check` lets through may fail on a value, but must not take the bot's time or memory."""
    from sayso.tools import schema
    from sayso.tools.files.problems import Place, Problems
    from sayso.tools.files.source import Source
    from sayso.tools.language.expressions import Written
    from sayso.tools.language.templates import Template
    from sayso.tools.language.voice import Voice

    rows = {"type": "array", "items": schema.record(name=schema.STRING)}
    types = {"a": schema.record(n=schema.NUMBER, s=schema.STRING, b=schema.BOOLEAN, at=schema.TIME, rows=rows)}
    values = {"a": {"n": 2, "s": "12.50", "b": True, "at": NOW.isoformat(), "rows": [{"name": "x"}, {"name": "y"}]}}
    voice = Voice("en", NOW.timestamp(), NOW.tzinfo)

    def read(data):
        for kind in (Written, Template):
            source = Source(_text(data), lambda path: Place(folder), problems := Problems())
            (written := kind(source)).check(types)
            with suppress(ArithmeticError, TypeError, ValueError):
                if not problems:
                    (written.evaluate if kind is Written else written.render)(values, voice)

    return read, seeds.LANGUAGE


@target
def conditions(folder):
    from sayso.agents.equipment.faults_grammar import parse
    from sayso.tools.files.problems import Mistake

    def read(data):
        with suppress(Mistake):
            assert isinstance(parse(_text(data)).negated().names, tuple)

    return read, seeds.CONDITIONS


@target
def tables(folder):
    from sayso.tools.connectors.tags import cells
    from sayso.tools.files import spellings
    from sayso.tools.files.grids import read_grids
    from sayso.tools.files.problems import Mistake
    from sayso.tools.files.table import read_table

    def read(data):
        (file := folder / "table.csv").write_bytes(data)
        with suppress(Mistake):
            read_grids(file)
            for cell in (cell for row in read_table(file, ["id"]) for cell in row.cells.values()):
                spellings.numbers(cell), spellings.moments(cell), spellings.currency(cell), spellings.truth(cell)
                cells.moment(cell, NOW.tzinfo), cells.number(cell), cells.level(cell, (), ()), cells.is_good(cell, ())

    return read, seeds.TABLES


@target
def yaml(folder):
    from sayso.bot.workspace.spec import WorkspaceSpec
    from sayso.tools.files.problems import Problems
    from sayso.tools.files.source import Source

    def read(data):
        (file := folder / "sayso.yaml").write_bytes(data)
        Source.read(file, Problems(), secret=True).parse(WorkspaceSpec)

    return read, seeds.YAML


@target
def machines(folder):
    from sayso.tools.calls import ToolError
    from sayso.tools.connectors.http import xml
    from sayso.tools.connectors.mqtt.payloads import Payload
    from sayso.tools.connectors.mqtt.spec import MqttSpec
    from sayso.tools.connectors.mtconnect import documents, follower

    spec = MqttSpec(type="mqtt", url="mqtt://127.0.0.1")

    def read(data):
        with suppress(ToolError):
            list(map(follower.event, documents.streams(data).observations))
        for reader in (documents.items, lambda body: xml.decode(body, ())):
            with suppress(ToolError):
                reader(data)
        payload = Payload(data, NOW.timestamp(), spec, UTC)
        for path in ((), ("a", "0")):
            payload.latest(path), payload.events(path, "topic", NOW.timestamp())

    return read, seeds.MACHINES


@target
def invoices(folder):
    """As XML, as an OFD's page, as a QR code's text and as printed words."""
    from sayso.tools import ocr
    from sayso.tools.invoices import printed, qr, reading
    from sayso.tools.invoices.invoice import Signature, merge
    from sayso.tools.workers import WorkError

    def read(data):
        with suppress(WorkError):
            if data.startswith(b"<Page"):
                opened = reading._open_ofd({"OFD.xml": b"<OFD/>", "Doc_0/Pages/Page_0/Content.xml": data})
            elif data.startswith((b"<", b"PK")):
                opened = reading._open(data)
            else:
                rows = [
                    [
                        ocr.Line(cell, (99 * x, 9 * y, 99 * x + 50, 9 * y + 8), 1)
                        for x, cell in enumerate(row.split("|"))
                    ]
                    for y, row in enumerate(_text(data).splitlines())
                    if row
                ]
                found = [printed.read(rows, "ocr"), *filter(None, [qr.read(_text(data))])]
                opened = reading._Opened("photo", found, Signature())
            _stored(merge(opened.format, opened.readings, opened.signature))

    return read, seeds.INVOICES


@target
def statements(folder):
    from sayso.agents.expense import camt
    from sayso.core.messages import File

    def read(data):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("账.xml", seeds.STATEMENTS[0])
        # A few bytes are laid over a sound zip, since bytes at random never make one.
        damaged = bytearray(packed.getvalue())
        for at, byte in zip(data[:6:2], data[1:6:2], strict=False):
            damaged[at - 128] = byte
        for content in (data, bytes(damaged)):
            camt.is_statement([File("statement", content)])
            with suppress(camt.Unreadable):
                camt.read([File("statement", content)])

    return read, seeds.STATEMENTS


@target
def bibtex(folder):
    from sayso.tools import latex
    from sayso.tools.connectors.bibtex import index
    from sayso.tools.workers import WorkError

    def read(data):
        (folder / "papers.bib").write_bytes(data)
        (folder / "papers.bib.index").unlink(missing_ok=True)
        with suppress(WorkError):
            index.build(str(folder / "papers.bib"), str(folder / "index"))
            index.search(folder / "index", _text(data).split()[2:3], 0, 9999, 5)
        latex.escaped(latex.plain(_text(data)[:300]))

    return read, seeds.BIBTEX


@target
def documents(folder):
    import docx

    from sayso.tools.documents import reading
    from sayso.tools.workers import WorkError

    docx.Document().save(blank := io.BytesIO())
    with zipfile.ZipFile(blank) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["word/styles.xml"] = parts["word/stylesWithEffects.xml"] = seeds.WORD.format("styles", "").encode()

    def read(data):
        if data.startswith(b"<w:"):
            with zipfile.ZipFile(file := folder / "file.docx", "w") as archive:
                for name, content in (parts | {"word/document.xml": data}).items():
                    archive.writestr(name, content)
        else:
            suffix = ".html" if data.startswith(b"<") else ".md" if data.startswith(b"#") else ".txt"
            (file := folder / f"file{suffix}").write_bytes(data)
        with suppress(WorkError):
            reading._parse(str(file), {})

    return read, seeds.DOCUMENTS


@target
def platforms(folder):
    import msgspec

    from sayso.adapters.slack import inbound as slack
    from sayso.adapters.slack.typed import as_typed
    from sayso.adapters.telegram import inbound as telegram
    from sayso.adapters.telegram import wire
    from sayso.adapters.wecom import hearing
    from sayso.adapters.wecom.mentions import without_mention
    from sayso.core.messages import Said

    def read(data):
        try:
            payload = json.loads(data)
        except (ValueError, RecursionError):
            return
        heard = post = callback = None
        with suppress(ValueError, RecursionError):
            heard = slack.read(payload, slack.Identity("UBOT", "T1")) if isinstance(payload, dict) else None
        with suppress(ValueError, RecursionError):
            post = wire.update_of(payload).message
        with suppress(msgspec.ValidationError, UnicodeError):
            callback = msgspec.convert(payload, hearing._Callback, strict=False)
        if isinstance(heard, Said):
            _stored(as_typed(heard.text, {}))
        if post:
            _stored((telegram.words(post, wire.User(1, True, "Bot", username="the_bot")) or [""])[0])
            telegram.files(post)
        if callback:
            without_mention(callback.words(), "The Bot")

    return read, seeds.PLATFORMS


@target
def backups(folder):
    from sayso.bot.store.port import StoreError
    from sayso.bot.store.transfer import backup_file

    def read(data):
        for content in (gzip.compress(data, 1), gzip.compress(seeds.BACKUPS[0].encode())[: len(data)] + data[:9]):
            with suppress(StoreError):
                list(backup_file.read(io.BytesIO(content), "backup")[1])

    return read, seeds.BACKUPS
