import os

import openpyxl
import pytest

from sayso.tools import ToolError
from tests.tools.connectors.tagged import ago

FILES = "type: table, folder: exports"
WIDE = "log: {connector: system, file: '*.*'}"
EXPECTED = [(3, 1234.5), (2, None), (1, 80.25)]


@pytest.fixture
def exports(tmp_path):
    (tmp_path / "exports").mkdir()
    return tmp_path / "exports"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", "time,speed\n2027-01-13 09:57,1234.5\n2027-01-13 09:58,\n2027-01-13 09:59,80.25"),
        ("utf-16", "Time\tSPEED\r\n13.01.2027 09:59:00\t80,25\r\n13.01.2027 09:58\tBad\r\n13.01.2027 09:57\t1.234,5"),
        (
            "gbk",
            "趋势导出\n\nTime;Speed\n;rpm\n2027年1月13日 9:57;1234.5\n2027/1/13 9:58;#N/A\n\n2027/1/13 9:59;80.25%\n",
        ),
        ("utf-8-sig", 'time,speed\n1/13/2027 9:57 AM,"1,234.5"\n1/13/2027 9:58 AM,NaN\n1/13/2027 9:59 AM,80.25'),
        ("utf-8", "time;speed\n46400,41458333;1234,5\n46400,41527778;\n46400,41597222;80,25"),
        ("utf-8", "# time,speed\n2027-01-13 09.57,1234.5\n2027-01-13 09.58,\n2027-01-13 09.59,80.25\nMax,1234.5"),
        ("utf-8", "time,speed,Quality\n1799805420,1234.5,Good\n1799805480,0,Bad\n1799805540,80.25,192"),
        ("utf-8", "time,speed\n2027-01-13T01:57Z,1234.5\n2027-01-13T01:58Z,I/O Timeout\n2027-01-13T01:59Z,80.25"),
    ],
)
async def test_an_export_gives_the_same_readings_however_it_was_saved(tagged, exports, encoding, text):
    (exports / "trend.csv").write_bytes(text.encode(encoding))
    tagged.start(FILES, "", "P1,speed,log,Speed", sources=WIDE)
    assert (await tagged.readings(), await tagged.status("speed")) == (EXPECTED, 80.25)


async def test_another_signal_tells_which_mark_starts_a_fraction(tagged, exports):
    (exports / "a.csv").write_text(
        "Time,2027-01-13 10:00\n\ntime,speed,flow\n2027-01-13 09:59,1.013,7.2\nFor use; not for sale"
    )
    tagged.start(FILES, "", "P1,speed,log,speed", sources=WIDE)
    assert await tagged.readings() == [(1, 1.013)]


async def test_a_workbook_may_have_a_row_a_tag_and_its_date_apart_from_its_time(tagged, exports):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Time", "Tag", "Value"])
    for minutes, tag, value in [*((minutes, "S", value) for minutes, value in EXPECTED), (1, "M", "Running")]:
        book.active.append([ago(minutes).date(), ago(minutes).time(), tag, value])
    book.save(exports / "trend.xlsx")
    (exports / "~$trend.xlsx").write_bytes(b"\0lock")
    sources = "log: {connector: system, file: '*.xlsx', time: [Date, Time], tag: Tag, value: Value}"
    tagged.start(FILES, "", "P1,speed,log,S", "P1,state,log,M", sources=sources)
    assert (await tagged.readings(), await tagged.status("state")) == (EXPECTED, "running")


async def test_exports_that_overlap_count_once_and_the_time_that_none_covers_is_named(tagged, exports):
    (exports / "a.csv").write_text("time,speed\n2027-01-13 09:10,1\n2027-01-13 09:11,2")
    tagged.start(FILES, "", "P1,speed,log,speed", sources=WIDE)
    assert await tagged.status("speed", "at") == (None, ago(49).isoformat())
    (exports / "b.csv").write_text("time,other,speed\n2027-01-13 09:11,0,2\n2027-01-13 09:12,0,3")
    assert await tagged.readings() == [(50, 1), (49, 2), (48, 3)]
    assert await tagged.gaps("readings") == [(60, 50, "not_recorded"), (48, 0, "not_recorded")]


async def test_a_list_of_events_tells_nothing_of_the_time_after_it_was_saved(tagged, exports):
    (exports / "a.csv").write_text("time,code\n2027-01-13 09:10,007")
    os.utime(exports / "a.csv", (0, ago(20).timestamp()))
    tagged.start(FILES, "kind", "P1,alarm,log,*,events", sources="log: {connector: system, file: a.csv, code: code}")
    assert (await tagged.events(), await tagged.gaps()) == ([(50, "007", "fault")], [(20, 0, "not_recorded")])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("time,speed\n01/02/2027 09:00,1", "a.csv:2: `01/02/2027 09:00` in the column `time` could be"),
        ("time,speed\n2027-01-13 09:59,1.234", "a.csv:2: `1.234` in the column `speed` could be"),
        ("time,speed\n2027-01-13 09:58,0\n,900", "a.csv:3: This row has no time"),
        ("when,speed\n2027-01-13 09:59,1", "No line names the columns"),
        ("time,speed,speed\n2027-01-13 09:59,1,2", "no column `speed`. Did you mean `speed_#2`?"),
        ("time,speed,quality,quality\n2027-01-13 09:59,1,0,192", "two columns called `quality`"),
        ("time,sped\n2027-01-13 09:59,1", "no column `speed`. Did you mean `sped`?"),
    ],
)
async def test_what_could_be_misread_is_refused_with_its_line(tagged, exports, text, words):
    (exports / "a.csv").write_text(text)
    tagged.start(FILES, "", "P1,speed,log,speed", sources=WIDE)
    with pytest.raises(ToolError) as failure:
        await tagged.status("speed")
    assert words in str(failure.value) and words in await tagged.probe()
