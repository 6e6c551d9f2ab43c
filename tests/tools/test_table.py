import openpyxl
import pytest

from sayso.tools.files.grids import MOST_LINES, read_grids
from sayso.tools.files.problems import Mistake
from sayso.tools.files.table import heading_mistakes, read_table

CLEAN = 'id,name,roles\nzhang,张伟（夜班维修）,"technician,supervisor"\nli,李娜,technician\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("gbk"),
        f"sep=,\nID,2027-01\n{CLEAN}".encode(),
        f"{CLEAN}\ufeffid,name,roles\n\x1a".replace("李娜", "\u200b李娜\0\0").replace("li,", '="li",').encode(),
        "id，name，roles\nzhang，张伟（夜班维修），technician,supervisor\nli，李娜，technician".encode(),
        f"```csv\n{CLEAN}```\n".encode(),
        CLEAN.replace("id,", "ＩＤ,").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("id,name,roles", " ID , Name , Roles ").encode(),
        f"Our people, 2027\n\n{CLEAN}\n,,\n".encode(),
        "id;name;roles\nzhang;张伟（夜班维修）;technician,supervisor\nli;李娜;technician".encode(),
        "id\tname\troles\nzhang\t张伟（夜班维修）\ttechnician,supervisor\t\nli\t李娜\ttechnician".encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "people.csv").write_bytes(saved)
    assert [row.cells for row in read_table(path, ["id"])] == [
        {"id": "zhang", "name": "张伟（夜班维修）", "roles": "technician,supervisor"},
        {"id": "li", "name": "李娜", "roles": "technician"},
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("name\nli\n", 1),
        ("id,roles\na,x\nb,x,y\n", 3),
        ('id,roles\na,"x\nb,y\n', 2),
        ("\nid,ID\na,b\n", 2),
        ("id;roles\na;x\nb,y\n", 3),
        ("name,id,roles\nLi，li，x\n", 2),
        ("name,roles,id\nLi,x，li\n", 2),
    ],
)
def test_an_unclear_table_is_refused_at_its_line(tmp_path, text, line):
    (path := tmp_path / "people.csv").write_text(text)
    with pytest.raises(Mistake) as refusal:
        read_table(path, ["id"])
    assert refusal.value.place.line == line


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_is_read_from_the_sheet_that_has_the_columns(tmp_path):
    people = [[], [None, "Our people"], [None, "ID", "Team", "Days"], [None, 1001, "night", 0.1 + 0.2], [None, 1002]]
    book = workbook(path := tmp_path / "people.xlsx", notes=[["Read me"]], now=people, before=[["id"], ["gone"]])
    book["now"].merge_cells("C4:C5")
    book["now"].merge_cells("D4:D5")
    book.save(path)
    assert [(row.place.line, row.cells) for row in read_table(path, ["id"])] == [
        (4, {"id": "1001", "team": "night", "days": "0.3"}),
        (5, {"id": "1002", "team": "night", "days": ""}),
    ]
    assert read_table(path, ["id"], "before")[0].cells == {"id": "gone"}
    with pytest.raises(Mistake, match="Did you mean `before`"):
        read_table(path, ["id"], "befor")


def test_a_file_that_is_no_workbook_is_refused(tmp_path):
    (path := tmp_path / "people.xlsx").write_text(CLEAN)
    with pytest.raises(Mistake, match="Save it again"):
        read_table(path, ["id"])


def test_a_formula_that_failed_is_not_an_empty_cell(tmp_path):
    workbook(path := tmp_path / "caps.xlsx", caps=[["id", "cap"], ["hotel", "#DIV/0!"]])
    assert read_table(path, ["id"])[0].cells == {"id": "hotel", "cap": "#DIV/0!"}


@pytest.mark.parametrize("corner", ["XFD6000", "XFD1048576"])
def test_a_sheet_that_spans_too_much_is_refused(tmp_path, corner):
    book = workbook(path := tmp_path / "vast.xlsx", vast=[["id"]])
    book["vast"][corner] = 1
    book.save(path)
    with pytest.raises(Mistake, match="spans over 25,000,000 cells"):
        read_table(path, ["id"])


@pytest.mark.parametrize(("columns", "lines"), [(1, MOST_LINES + 1), (30_000, 1000)])
def test_a_text_past_the_limit_is_refused(tmp_path, columns, lines):
    (path := tmp_path / "vast.csv").write_text("id" + "," * columns + "\n" * lines + "a")
    with pytest.raises(Mistake, match="Split it"):
        read_table(path, ["id"])


@pytest.mark.parametrize(
    ("text", "firms"),
    [
        ("firm,goods,sum\nAcme,bolts,12\nTotal,,12", ["Acme"]),
        ("firm,goods,sum\nAcme,bolts,12\n小计,,12\nBolt,nuts,1\n合 计：,,CNY 13\nAverage,,6.5", ["Acme", "Bolt"]),
        ("firm,goods,sum\nAcme,bolts,12\nTotal,fuel,", ["Acme", "Total"]),
        ("firm,sum\nAcme,12\nBolt,1.5\nTotal,13.5", ["Acme", "Bolt"]),
        ("firm,sum\nAcme,12\nBolt,1.5\nTotal,40", ["Acme", "Bolt", "Total"]),
        ("firm,goods,sum\n,,EUR\nAcme,bolts,12", ["Acme"]),
        ("firm,goods,sum\n,nuts,\nAcme,bolts,12", ["", "Acme"]),
    ],
)
def test_lines_of_totals_and_of_units_are_not_rows(tmp_path, text, firms):
    (path := tmp_path / "firms.csv").write_text(text, encoding="utf-8")
    assert [row.cells["firm"] for row in read_table(path, ["firm"])] == firms


def test_a_column_takes_the_first_of_its_aliases_that_is_there(tmp_path):
    (path := tmp_path / "t.csv").write_text("Invoice,发票号码\na,b", encoding="utf-8")
    [row] = read_table(path, ["number"], aliases={"number": ["发票号码", "invoice"]})
    assert row.cells == {"invoice": "a", "number": "b"}


def test_a_column_that_may_be_left_out_is_not_misspelt_or_doubled_in_silence(tmp_path):
    (path := tmp_path / "t.csv").write_text("id,nmae,Slack ID,city,city,note,note\na")
    found = heading_mistakes(read_table(path, ["id"]), ["id", "name", "slack", "city", "rate"])
    assert [str(each) for each in found] == [
        "There are two columns called `city`. Rename one.",
        "There is no column `nmae`. Did you mean `name`?",
        "There is no column `slack_id`. Did you mean `slack`?",
    ]


def test_a_documents_table_is_split_by_the_separator_that_fits(tmp_path):
    (path := tmp_path / "t.csv").write_text('sep=;\npart;size\nbolt;1,"\nnut;2,5\n')
    assert [cells for cells in read_grids(path)[0][1] if cells] == [["part", "size"], ["bolt", '1,"'], ["nut", "2,5"]]
