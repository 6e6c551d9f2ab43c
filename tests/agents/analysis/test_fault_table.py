import csv

import openpyxl
import pytest

from sayso.agents.equipment import faults
from sayso.bot.workspace.loading import Unsound, load
from sayso.tools.calls import Context
from sayso.tools.files.problems import Problems
from tests.agents.analysis.rig import START, at, holds_at, series

ROWS = [
    ["code", "machine", "meaning", "meaning_zh", "when", "manual", "cause", "evidence", "against", "checks", "parts"],
    ["E201", "", "Hot", "过热", "t > 80 for 5 min", "p. 7", "Filter", "f fell; f < 10", "", "Look; clean", "F-1; F-2"],
    ["", "", "", "", "", "", "Pump", "f < 2", "f > 5", "Listen, then feel", "P-1"],
    ["E201", "B1*", "", "", "t > 90", "", "", "", "", "Call the maker", ""],
    ["0401", "A327", "Servo off", "", "", "", "", "", "", "", ""],
]


def save(folder, rows, name="faults.csv", encoding="utf-8", **dialect):
    with (folder / name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return Context(START, {}, folder=folder)


def problems(folder):
    faults.check(folder, found := Problems())
    return [(each.place.line, f"{each.text} {each.mend}") for each in sorted(found.found)]


def test_rows_become_a_fault_with_its_causes(tmp_path):
    fault = faults.look_up(save(tmp_path, ROWS), "E201", "A327", "zh")
    assert (fault.meaning, fault.when, fault.manual) == ("过热", "t > 80 for 5 min", "p. 7")
    assert fault.causes == [
        faults.Cause("Filter", ["f fell", "f < 10"], [], ["Look", "clean"], ["F-1", "F-2"]),
        faults.Cause("Pump", ["f < 2"], ["f > 5"], ["Listen, then feel"], ["P-1"]),
    ]


def test_a_machine_gets_the_entry_that_names_it_most_closely(tmp_path):
    context = save(tmp_path, ROWS)
    own = faults.look_up(context, "e-201", "b105")
    assert (own.meaning, own.when, own.checks) == ("Hot", "t > 90", ["Call the maker"])
    assert [cause.text for cause in own.causes] == ["Filter", "Pump"]
    assert faults.look_up(context, "201").when == "t > 80 for 5 min"
    assert faults.look_up(context, "401").meaning == "Servo off"
    assert faults.look_up(context, "401", "B105") is None
    assert faults.look_up(context, "W201") is None
    assert [each.code for each in faults.entries(context, "B105")] == ["E201"]


@pytest.mark.parametrize("form", ["semicolons", "gb18030", "titled", "chinese", "repeated", "workbook"])
def test_it_reads_the_same_however_it_was_saved(tmp_path_factory, form):
    clean, folder = save(tmp_path_factory.mktemp("clean"), ROWS), tmp_path_factory.mktemp("other")
    headings = ["报警代码", "设备", "含义 (en)", "含义（zh）", "条件", "手册", "原因", "依据", "反证", "检查", "备件"]
    match form:
        case "semicolons":
            save(folder, ROWS, encoding="utf-8-sig", delimiter=";")
        case "gb18030" | "chinese":
            save(folder, [headings, *ROWS[1:]], encoding="gb18030" if form == "gb18030" else "utf-16", delimiter="\t")
        case "titled":
            save(folder, [["Line 2"], [], [*map(str.title, ROWS[0]), "Notes"], ROWS[1], [], *ROWS[2:]], "Faults.CSV")
        case "repeated":
            save(folder, [*ROWS[:2], ROWS[1][:6] + ROWS[2][6:], *ROWS[3:]])
        case "workbook":
            book = openpyxl.Workbook()
            for row in ROWS:
                book.active.append(row)
            book.active.merge_cells("A2:A3")
            book.active.merge_cells("E2:E3")
            book.save(folder / "faults.xlsx")
    assert problems(folder) == []
    for device in ("A327", "B105"):
        assert faults.entries(Context(START, {}, folder=folder), device) == faults.entries(clean, device)


def test_every_mistake_is_named_by_its_row(tmp_path):
    save(
        tmp_path,
        [
            ["code", "meaning", "when", "cause", "evidence"],
            ["", "Lost", "", "", ""],
            ["E1", "Hot", "t > 80C", "", ""],
            ["E2", "Cold", "", "", "t < 5"],
            ["E2", "Frozen", "", "", ""],
            ["E3", "", "", "", ""],
        ],
    )
    told = ["Fill in its code", "Leave units out", "Fill in `cause`", "already has another `meaning`", "E3 has no"]
    found = problems(tmp_path)
    assert [line for line, _ in found] == [2, 3, 4, 5, 6]
    assert all(part in text for part, (_, text) in zip(told, found, strict=True))


def test_a_misspelt_heading_is_not_taken_for_a_column_of_notes(tmp_path):
    save(tmp_path, [["code", "meaning", "evidense", "checked by", "category"], ["E1", "Hot", "t > 1", "", ""]])
    assert [(line, "Did you mean `evidence`?" in text) for line, text in problems(tmp_path)] == [(1, True)]


def test_a_workspace_with_a_bad_table_is_unsound(demo, tmp_path):
    save(demo, [["code", "meaning", "when"], ["E1", "Hot", "t >> 80"]])
    with pytest.raises(Unsound, match=r"faults\.csv:2: Column `when`"):
        load(demo, tmp_path / "state", {})


def test_an_edit_counts_at_once_and_a_bad_one_leaves_the_last_sound_table(tmp_path):
    context = save(tmp_path, ROWS)
    assert faults.look_up(context, "E9") is None
    save(tmp_path, [["code", "meaning", "when"], ["E9", "New", "t > 1"]])
    assert not faults.look_up(context, "E9").outdated
    save(tmp_path, [["code", "meaning", "when"], ["E9", "Newer", "t >"]])
    fault = faults.look_up(context, "E9")
    assert (fault.meaning, fault.outdated) == ("New", True)


AI4I = """code,machine,meaning,when
HDF,,Heat dissipation failure,process_temp - air_temp < 8.6 and rpm < 1380
PWF,,Power failure,not 3500 <= torque * rpm * 2 * pi / 60 <= 9000
OSF,L*,Overstrain failure,wear * torque > 11000
OSF,M*,,wear * torque > 12000
OSF,H*,,wear * torque > 13000
"""


@pytest.mark.parametrize(("code", "count"), [("HDF", 115), ("PWF", 95), ("OSF", 98)])
def test_the_table_alone_reproduces_the_labels_of_ai4i(shared, tmp_path, code, count):
    (tmp_path / "faults.csv").write_text(AI4I)
    with (shared / "data/ai4i2020/ai4i2020.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    columns = zip(("air_temp", "process_temp", "rpm", "torque", "wear"), list(rows[0])[3:8], strict=True)
    readings = {name: series(name, [row[column] for row in rows]) for name, column in columns}
    context, times = Context(START, {}, folder=tmp_path), [at(number) for number in range(len(rows))]
    verdicts = {kind: holds_at(faults.look_up(context, code, kind), readings, times) for kind in "LMH"}
    found = [verdicts[row["Type"]][number] for number, row in enumerate(rows)]
    assert found == [row[code] == "1" for row in rows]
    assert sum(found) == count
