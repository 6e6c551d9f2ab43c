import itertools
import shutil

import pytest
from fpdf import FPDF

from sayso.bot.workspace.demo import DEMO
from tests.harness import Bot, edit, in_the_demo

SETTINGS = """
timezone: Asia/Shanghai
encoder: none
agents: [expense]
connectors:
  ledger: {type: sql, url: "sqlite:///${STATE}/demo.db", simulator: ledger.catch_up}
teams:
  finance: {role: controller, chat: {local: finance}}
settings:
  expense:
    register: sqlite:///${STATE}/demo.db
    currency: CNY
    names: [Sayso Demo Ltd, 赛索演示有限公司]
    tax_ids: [91310000MA1DEM000T]
    controller_above: 5000
    policy: finance/policy.csv
    claimed_before: finance/claimed-before.csv
"""
CHINESE = """<?xml version="1.0" encoding="utf-8"?>
<EInvoice><Header><EIid>{number}</EIid></Header><EInvoiceData>
<SellerInformation><SellerIdNum>{seller_id}</SellerIdNum><SellerName>{seller}</SellerName></SellerInformation>
<BuyerInformation><BuyerIdNum>{buyer_id}</BuyerIdNum><BuyerName>{buyer}</BuyerName></BuyerInformation>
<BasicInformation><TotalAmWithoutTax>{net:.2f}</TotalAmWithoutTax><TotalTaxAm>{tax:.2f}</TotalTaxAm>
<TotalTax-includedAmount>{total:.2f}</TotalTax-includedAmount><RequestTime>{date} 10:00:00</RequestTime>
</BasicInformation>
<IssuItemInformation><ItemName>{item}</ItemName></IssuItemInformation></EInvoiceData>
<TaxSupervisionInfo><InvoiceNumber>{number}</InvoiceNumber><IssueTime>{date}</IssueTime></TaxSupervisionInfo></EInvoice>
"""


class Office:
    """The demo's finance side, and invoices made out to it."""

    def __init__(self, folder):
        self.folder, self.state, self.files = folder / "office", folder / "state", folder
        shutil.copytree(DEMO / "finance", self.folder / "finance")
        shutil.copytree(DEMO / "knowledge/finance", self.folder / "knowledge/finance")
        (self.folder / "tools").mkdir()
        for name in ("people.csv", "tools/ledger.py", "tools/ledger.yaml"):
            shutil.copy(DEMO / name, self.folder / name)
        (self.folder / "sayso.yaml").write_text(SETTINGS, encoding="utf-8")
        self._counts = itertools.count(1)

    def bot(self):
        return Bot(self.folder, self.state)

    def edit(self, name, old, new):
        edit(self.folder / name, old, new)

    def file(self, name, content):
        (path := self.files / name).write_bytes(content)
        return str(path)

    def xml(self, total=58, **fields):
        count = next(self._counts)
        values = {
            "number": f"273120000000000{count:03}50",
            "date": "2027-01-11",
            "seller": "示例出租汽车有限公司",
            "seller_id": "91310000MA1TAX100W",
            "buyer": "赛索演示有限公司",
            "buyer_id": "91310000MA1DEM000T",
            "item": "*运输服务*客运服务费",
            "total": total,
            "tax": round(total * 0.03, 2),
            "net": total - round(total * 0.03, 2),
        }
        return self.file(f"invoice{count}.xml", CHINESE.format(**values | fields).encode())

    def pdf(self, text, password=None):
        pdf = FPDF()
        pdf.set_font("helvetica", size=12)
        if password:
            pdf.set_encryption(owner_password=password, user_password=password)
        pdf.add_page()
        for row in text.split("|"):
            pdf.cell(text=row, h=9, new_x="LMARGIN", new_y="NEXT")
        return self.file(f"invoice{next(self._counts)}.pdf", bytes(pdf.output()))

    def sql(self, statement):
        return in_the_demo(self.state, statement)

    @property
    def payments(self):
        return self.sql("SELECT employee, amount FROM expense_payments")

    @property
    def states(self):
        return [state for (state,) in self.sql("SELECT state FROM expense_claims ORDER BY id")]


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path)
