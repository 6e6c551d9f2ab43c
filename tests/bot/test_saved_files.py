"""A workspace's own tables, as spreadsheets and people save them."""

from datetime import UTC, date, datetime

import openpyxl
import pytest

from sayso.agents.expense import sheets
from sayso.bot.workspace.people import People, read_people
from sayso.bot.workspace.planned import PlannedWork
from sayso.bot.workspace.rota import read_rota
from sayso.bot.workspace.variables import substitute
from sayso.tools import ToolError
from sayso.tools.files.problems import Problems
from sayso.tools.files.source import Source


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return save


def said(problems):
    return [f"{each.place.line}: {each.text} {each.mend}" for each in sorted(problems.found)]


@pytest.mark.parametrize(
    "account", ["5123456789.0", "5.123.456.789", "5\xa0123\xa0456\xa0789", "5.123456789E+09", "５123456789"]
)
def test_an_id_that_a_spreadsheet_took_for_a_number_is_the_same_id(saved, account):
    file = saved("people.csv", f"id;roles;manager;telegram\n1001;lead;;\n007;fitter＠line1;1001.0;{account}")
    person = read_people(file, problems := Problems()).by_account("telegram", "5123456789")
    assert (person.id, person.manager, [*person.written_roles()], said(problems)) == (
        "007",
        "1001",
        ["fitter@line1"],
        [],
    )


@pytest.mark.parametrize(("account", "cause"), [("5.12346E+09", "has rounded"), ("@lina", "is a name")])
def test_an_account_that_could_never_match_is_a_mistake(saved, account, cause):
    read_people(saved("people.csv", f"id,roles,telegram\nli,fitter,{account}"), problems := Problems())
    [mistake] = said(problems)
    assert mistake.startswith("2: ") and cause in mistake


def holidays(saved, text):
    problems = Problems()
    people = read_people(saved("people.csv", "id,roles\nli,fitter"), problems)
    rota = read_rota(saved("holidays.csv", text).parent, people, problems)
    return [(leave.first, leave.last) for leave in rota.leaves], said(problems)


@pytest.mark.parametrize(
    "days", ["01.02.2027;13.02.2027", "2/1/2027;2/13/2027", "46419;46431", "1 Feb 2027;2027年2月13日"]
)
def test_a_holiday_may_have_its_days_in_any_clear_spelling(saved, days):
    assert holidays(saved, f"person;first;last\nli;{days}") == ([(date(2027, 2, 1), date(2027, 2, 13))], [])


def test_a_holiday_that_is_unclear_is_a_mistake(saved):
    assert holidays(saved, "person,first,last,deputi\nli,01/02/2027,05/02/2027")[1] == [
        "1: There is no column `deputi`. Did you mean `deputy`?",
        "2: `01/02/2027` in the column `first` could be 2027-02-01 or 2027-01-02. Write it like 2027-01-13.",
    ]


@pytest.mark.parametrize("name", ["holidays.xlsx", "holidays.csv.txt", "rota.csv.csv"])
def test_a_file_under_nearly_its_name_is_not_passed_over(saved, name):
    read_rota(saved(name, "").parent, People([]), problems := Problems())
    [problem] = problems.found
    assert (problem.place.file.name, problem.text) == (name, "This file would not be read.")


def test_planned_work_in_serial_numbers_ends_at_its_time_or_with_its_day(saved):
    work = PlannedWork(saved("planned.csv", "device,from,to\nA,46419,46419.5\nB,46419,46419"), "device", UTC)
    start = datetime(2027, 2, 1, tzinfo=UTC).timestamp()
    assert [(each.since - start, each.until - start) for each in work.stretches()] == [(0, 43200), (0, 86400)]


def test_the_dates_of_earlier_claims_are_read_as_a_column(saved):
    file = saved(
        "before.csv", "发票号码;开票日期;价税合计（元）\n10000001.0;03.11.2026;486,00\n10000002;20.11.2026;58", "gbk"
    )
    assert sheets.earlier(file.parent, file.name)["10000001"] == [(2, "2026-11-03", 486, None)]


def test_a_cap_whose_formula_failed_is_not_lifted(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["category", "cap"])
    book.active.append(["hotel", "#REF!"])
    book.save(tmp_path / "policy.xlsx")
    with pytest.raises(ToolError, match="`#REF!` is not an amount"):
        sheets.rules(tmp_path, "policy.xlsx")


def test_a_misspelt_column_does_not_make_a_rule_hold_everywhere(saved):
    with pytest.raises(ToolError, match="Did you mean `city`"):
        sheets.rules(saved("policy.csv", "category,citys,cap\nhotel,Beijing,900").parent, "policy.csv")


def test_a_secret_may_have_been_saved_by_powershell(saved):
    saved("token", "hush\r\n", "utf-16")
    source = Source.read(saved("sayso.yaml", "token: ${file:token}"), Problems(), secret=True)
    substitute(source, {}, set())
    assert source.data == {"token": "hush"}
