"""The QR code of a Chinese invoice: version, type, code, number, amount, day, and more."""

import re
from typing import TYPE_CHECKING

from sayso.tools.files import spellings
from sayso.tools.invoices.invoice import Reading, stated

if TYPE_CHECKING:
    from PIL.Image import Image

_CODE = re.compile(r"01,(\d\d),(\d{10,12})?,(\d{8,20}),(-?\d{0,12}\.?\d{1,6})?,(\d{8}|\d{4}-\d\d-\d\d)(?:,.*)?", re.S)
_SPECIAL = ("01", "08", "31")
# The older VAT invoices, on paper or not, whose amount leaves the tax out.
_NET = ("01", "04", "08", "10", "11", "14")


def find(picture: "Image") -> list[Reading]:
    import zxingcpp

    found = zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
    return [reading for text in dict.fromkeys(each.text for each in found) if (reading := read(text))]


def read(text: str) -> Reading | None:
    if not (match := _CODE.fullmatch(text.strip())):
        return None
    kind, code, number, amount, written = match.groups()
    day = spellings.moments(written).get("ymd")
    amounts = {"total": amount} if code is None else {"net": amount} if kind in _NET else {}
    title = "增值税专用发票" if kind in _SPECIAL else None
    fields = stated(number=number, code=code, date=day and day.date(), currency="CNY", title=title, **amounts)
    for name in amounts.keys() & fields.keys():
        whole, _, cents = fields[name].partition(".")
        fields[name] = f"{whole}.{cents:0<2}"
    return Reading("qr", fields)
