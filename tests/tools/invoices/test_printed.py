import json
import re

import pytest

from sayso.tools.files.spellings import moments
from sayso.tools.invoices import printed
from sayso.tools.invoices.reading import read_invoice
from sayso.tools.ocr import Line
from tests.tools.invoices.conftest import pdf_of


def fields(text, confidence=0.99):
    rows = [[Line(cell, (0, 0, 1, 1), confidence) for cell in row.split("|")] for row in text.split(";")]
    return printed.read(rows, "ocr").fields


@pytest.mark.parametrize(
    ("receipt", "total"),
    [
        ("Subtotal|40.00;Tax|3.20;Total|43.20;Cash|50.00;Change|6.80", "43.20"),
        ("Total|8.12;Rounding|-0.02;Total rounded|8.10;Cash|10.00;Change|1.90", "8.10"),
        ("Total qty|3.00;T0TAL|12.00;Total savings|4.00;Total GST|0.68", "12.00"),
        ("Total|7.00;Total inserted|20.00;Change|13.00", "7.00"),
        ("Amount incl. tax|7.00;Total given|20.00;Change|13.00", "7.00"),
        ("Total|21.20;GST Summary|Amount|Tax;SR|20.00|1.20;Total|20.00|1.20", "21.20"),
        ("Grand total;1,234.50;Visa|1,234.50", "1234.50"),
        ("Netto|1.000,00 €;MwSt 19%|190,00 €;Gesamtbetrag|1.190,00 €", "1190.00"),
        ("Total|300.00;Deposit paid|100.00;Balance due|200.00", "300.00"),
        ("合计|88.00;优惠|8.00;实付|80.00", "80.00"),
        ("小計|¥1,000;合計|¥1,100;お預り|¥2,000;お釣り|¥900", "1100"),
        ("Total|-USD 40.00", "-40.00"),
        ("Total|($1,040.00)", "-1040.00"),
        ("Total|40.00 CR", "-40.00"),
        ("Summe|40,00-", "-40.00"),
        ("Total - USD 40.00", "40.00"),
        ("Total|48.20;Cash|50.00;Change|6.80", None),
        ("Tea|3.00;Cash|50.00", None),
        ("Thank you", None),
    ],
)
def test_the_total_is_told_from_the_other_amounts_or_left_out(receipt, total):
    assert fields(receipt).get("total") == total


@pytest.mark.parametrize(
    ("row", "kind", "prepaid"),
    [
        ("Cancellation invoice", "credit_note", None),
        ("Example Ltd|QUOTATION", "pro_forma", None),
        ("Your quotation Q-17", None, None),
        ("*** VOID ***", "void", None),
        ("Void|-3.00", None, None),
        ("Prepaid:|EUR 40.00", None, "40.00"),
        ("Less deposit|-15.00", None, "15.00"),
        ("Prepaid SIM card|40.00", None, None),
    ],
)
def test_what_is_not_simply_payable_is_told_from_a_mention_of_it(row, kind, prepaid):
    found = fields(f"{row};Total|40.00")
    assert (found.get("kind"), found.get("prepaid")) == (kind, prepaid)


def test_a_total_that_was_hard_to_read_needs_something_else_to_agree():
    assert "total" not in fields("Total|43.20", confidence=0.6)
    assert fields("Total|43.20;Card|43.20", confidence=0.6)["total"] == "43.20"


@pytest.mark.parametrize(
    ("receipt", "day"),
    [
        ("Date: 03/04/2027;RM 3.00", "2027-04-03"),
        ("Austin, TX 78701;03/04/2027 10:15", "2027-03-04"),
        ("Date: 03/04/2027;$3.00", None),
        ("Invoice date 03/04/2027;Due date 03/18/2027;3.00 €", "2027-03-04"),
        ("Valid until 30/06/2027;14/02/2712:30:00", "2027-02-14"),
        ("Check-in 2027-01-02;Invoice date 5 January 2027", "2027-01-05"),
        ("Rechnungsdatum 3. März 2027", "2027-03-03"),
        ("Jan 5, 2027", "2027-01-05"),
        ("开票日期：2027年1月5日", "2027-01-05"),
        ("14/02/2027;15/02/2027", None),
        ("31/02/2027;Tel 03-4043 7678", None),
    ],
)
def test_the_date_is_the_invoices_own_or_left_out(receipt, day):
    assert fields(receipt).get("date") == day


def test_a_chinese_invoices_form_gives_both_parties():
    found = fields(
        "电子发票（普通发票）|发票号码：27312000000012345678;开票日期：2027年01月05日;"
        "购|名称：甲有限公司|销|名称：乙餐饮有限公司;"
        "纳税人识别号：91310000MA1FL0000A|纳税人识别号：91310000MA1FL0000B;项目名称|金额|税额;*餐饮服务*餐费|100.00|6%|6.00;"
        "合 计|¥100.00|¥6.00;价税合计（大写）|壹佰零陆圆整|（小写）¥106.00"
    )

    assert (found["buyer"], found["seller"], found["seller_tax_id"]) == (
        "甲有限公司",
        "乙餐饮有限公司",
        "91310000MA1FL0000B",
    )
    assert (found["net"], found["tax"], found["total"]) == ("100.00", "6.00", "106.00")


async def test_an_ordinary_pdf_is_read_from_its_words():
    invoice = await read_invoice(
        pdf_of(
            """Example Hotel Ltd
            Invoice No: H-2027/15 | Invoice date: 5 Jan 2027
            Room, 2 nights | | 200.00
            Subtotal | | 200.00
            VAT 20% | | 40.00
            Total | | GBP 240.00
            Deposit paid | | 100.00
            Balance due | | GBP 140.00"""
        )
    )

    assert (invoice.number, invoice.date, invoice.currency) == ("H-2027/15", "2027-01-05", "GBP")
    assert (invoice.total, invoice.amount_due, invoice.origins["total"]) == (240, 140, "text")


@pytest.mark.slow
async def test_real_receipts_are_read_rightly_or_not_at_all(data):
    paths, right = sorted(data.glob("sroie/img/*.jpg")), {"total": 0, "date": 0}
    for path in paths:
        key = json.loads((data / "sroie/key" / f"{path.stem}.json").read_text())
        invoice = await read_invoice(path.read_bytes())
        wanted = {"total": re.sub(r"[^\d.]", "", key["total"]), "date": str(moments(key["date"])["dmy"].date())}
        for name, value in wanted.items():
            found = getattr(invoice, name)
            assert found is None or (str(found), invoice.origins[name]) == (value, "ocr"), (path.name, name)
            right[name] += found is not None

    assert min(right.values()) >= len(paths) - 1 > 0
