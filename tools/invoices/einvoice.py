"""Invoices as XML: UBL, CII (also ZUGFeRD 1), and China's three families of tags."""

import re
from collections.abc import Mapping
from decimal import Decimal

from lxml import etree

from sayso.tools.files import spellings
from sayso.tools.invoices.invoice import Reading, stated
from sayso.tools.workers import WorkError

Element = etree._Element

# The credit notes of UNTDID 1001. Their amounts are written positive.
_CREDIT = {"81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532"}
_PRO_FORMA = "325"
_CENT = Decimal("0.01")
# The tags of the fully digital invoice, of the older VAT e-invoice, of the Ministry of Finance's XBRL (VAT, air and
# rail), and the names in an OFD's own metadata. The first that is there counts.
_CHINESE = {
    "number": "InvoiceNumber InvoiceNo NumberOfInvoice ElectronicInvoiceAirTransportReceiptNumber"
    " ElectronicInvoiceRailwayETicketNumber EIid 发票号码",
    "code": "InvoiceCode CodeOfInvoice 发票代码",
    "date": "IssueTime IssueDate DateOfIssue RequestTime 开票日期",
    "total": "TotalTax-includedAmount TaxInclusiveTotalAmount TaxIncludedAmountInFigures TotalAmount Fare 价税合计",
    "net": "TotalAmWithoutTax TaxExclusiveTotalAmount TotalAmountExcludingTax 合计金额",
    "tax": "TotalTaxAm TaxTotalAmount TotalTaxAmount VatTaxAmount 合计税额",
    "seller": "SellerName NameOfSeller IssueParty 销售方名称",
    "seller_tax_id": "SellerIdNum SellerTaxID TaxpayerIdentificationNumberUnifiedSocialCreditCodeOfSeller"
    " UnifiedSocialCreditCodeOfSeller 销售方纳税人识别号",
    "buyer": "BuyerName NameOfPurchaser 购买方名称",
    "buyer_tax_id": "BuyerIdNum BuyerTaxID TaxpayerIdentificationNumberUnifiedSocialCreditCodeOfPurchaser"
    " UnifiedSocialCreditCodeOfPurchaser 购买方纳税人识别号",
    "title": "TypeOfVoucher GeneralOrSpecialVAT",
}
_CHINESE_ITEMS = ("ItemName", "Item", "NameOfTaxableGoodsOrServices")


def parse(data: bytes) -> Element:
    refusal = WorkError("It declares XML entities or a DTD, which no invoice needs and I do not read.")
    if b"<!ENTITY" in data:
        raise refusal
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise WorkError(f"Its XML is damaged at line {error.lineno}.") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise refusal
    return root


def name_of(element: Element) -> str:
    return etree.QName(element).localname


def read(root: Element) -> tuple[str, Reading] | None:
    """The format and the fields. None if it is not an invoice."""
    # It may be in an envelope, as on Peppol.
    for document in root.iter("{*}Invoice", "{*}CreditNote", "{*}CrossIndustryInvoice", "{*}CrossIndustryDocument"):
        if name_of(document).startswith("Cross"):
            return "cii", _cii(document)
        if ":ubl:" in document.tag:
            return "ubl", _ubl(document)
    texts: dict[str, list[str]] = {}
    for element in root.iter(etree.Element):
        words = element.text or ""
        if name_of(element) == "GeneralOrSpecialVAT":
            words = _text(element, "LabelName") or ""
        if words.strip():
            texts.setdefault(name_of(element), []).append(words.strip())
    reading = chinese(texts)
    return ("cn-xml", reading) if reading.fields.keys() >= {"number", "total"} else None


def chinese(texts: Mapping[str, list[str]]) -> Reading:
    found = {
        name: next((texts[tag][0] for tag in tags.split() if tag in texts), None) for name, tags in _CHINESE.items()
    }
    if "ElectronicInvoiceRailwayETicketNumber" in texts:
        found["tax"] = found["tax"] or next(iter(texts.get("TaxAmount", ())), None)
    if "ElectronicInvoiceAirTransportReceiptNumber" in texts:
        found["title"] = found["title"] or "电子发票（航空运输电子客票行程单）"
    amounts = {name: _amount(found[name]) for name in ("total", "net", "tax")}
    fields = stated(**{**found, **amounts, "date": _date(found["date"])})
    items = [each for tag in _CHINESE_ITEMS for each in texts.get(tag, ())]
    return Reading("xml", fields | ({"currency": "CNY"} if fields else {}), items)


def _all(element: Element | None, path: str) -> list[Element]:
    return [] if element is None else element.findall(re.sub(r"([A-Za-z]+)", r"{*}\1", path))


def _first(element: Element | None, *paths: str) -> Element | None:
    return next((found for path in paths for found in _all(element, path)), None)


def _text(element: Element | None, *paths: str) -> str | None:
    found = (str(each.xpath("string()")).strip() for path in paths for each in _all(element, path))
    return next(filter(None, found), None)


def _amount(text: str | None) -> Decimal | None:
    return spellings.numbers(spellings.plain(text)).get(".") if text else None


def _date(text: str | None) -> str | None:
    match = re.match(r"(\d{4})\D?(\d\d?)\D?(\d\d?)", text or "")
    day = match and spellings.moments("-".join(match.groups())).get("ymd")
    return day.date().isoformat() if day else None


def _tax(amounts: list[Element], currency: str | None) -> Decimal | None:
    """It may be stated again in the currency of the seller's accounts."""
    return next((_amount(each.text) for each in amounts if each.get("currencyID", currency) == currency), None)


def _reading(fields: dict[str, str], type_code: str | None, rounding: Decimal | None, items: list[Element]) -> Reading:
    def amount(name: str) -> Decimal:
        return Decimal(fields.get(name, 0))

    sums = []
    if fields.keys() >= {"net", "total"}:
        sums.append(amount("net") + amount("tax") - amount("total"))
    # The smallest profile of Factur-X states what is due, and has no field for what was paid.
    if fields.keys() >= {"total", "amount_due"} and ("prepaid" in fields or amount("amount_due") > amount("total")):
        sums.append(amount("total") - amount("prepaid") + (rounding or 0) - amount("amount_due"))
    fields["kind"] = "credit_note" if type_code in _CREDIT else "pro_forma" if type_code == _PRO_FORMA else "invoice"
    adds_up = all(abs(each) <= _CENT for each in sums) if sums else None
    return Reading("xml", fields, [(each.text or "").strip() for each in items], adds_up)


def _ubl(root: Element) -> Reading:
    sums, currency = _first(root, "LegalMonetaryTotal"), _text(root, "DocumentCurrencyCode")
    seller, buyer = _first(root, "AccountingSupplierParty/Party"), _first(root, "AccountingCustomerParty/Party")
    if currency is None and (payable := _first(sums, "PayableAmount")) is not None:
        currency = payable.get("currencyID")
    names = ("PartyLegalEntity/RegistrationName", "PartyName/Name")
    fields = stated(
        number=_text(root, "ID"),
        date=_date(_text(root, "IssueDate")),
        currency=currency,
        total=_amount(_text(sums, "TaxInclusiveAmount")),
        amount_due=_amount(_text(sums, "PayableAmount")),
        net=_amount(_text(sums, "TaxExclusiveAmount")),
        tax=_tax(_all(root, "TaxTotal/TaxAmount"), currency),
        prepaid=_amount(_text(sums, "PrepaidAmount")),
        seller=_text(seller, *names),
        seller_tax_id=_ubl_tax_id(seller),
        buyer=_text(buyer, *names),
        buyer_tax_id=_ubl_tax_id(buyer),
    )
    type_code = "381" if name_of(root) == "CreditNote" else _text(root, "InvoiceTypeCode")
    return _reading(fields, type_code, _amount(_text(sums, "PayableRoundingAmount")), _all(root, "*/Item/Name"))


def _ubl_tax_id(party: Element | None) -> str | None:
    schemes = sorted(_all(party, "PartyTaxScheme"), key=lambda each: _text(each, "TaxScheme/ID") != "VAT")
    return _text(schemes[0], "CompanyID") if schemes else None


def _cii(root: Element) -> Reading:
    head = _first(root, "ExchangedDocument", "HeaderExchangedDocument")
    trade = _first(root, "SupplyChainTradeTransaction", "SpecifiedSupplyChainTradeTransaction")
    settlement = _first(trade, "ApplicableHeaderTradeSettlement", "ApplicableSupplyChainTradeSettlement")
    sums = _first(
        settlement, "SpecifiedTradeSettlementHeaderMonetarySummation", "SpecifiedTradeSettlementMonetarySummation"
    )
    seller, buyer = _first(trade, "*/SellerTradeParty"), _first(trade, "*/BuyerTradeParty")
    currency = _text(settlement, "InvoiceCurrencyCode")
    fields = stated(
        number=_text(head, "ID"),
        date=_date(_text(head, "IssueDateTime")),
        currency=currency,
        total=_amount(_text(sums, "GrandTotalAmount")),
        amount_due=_amount(_text(sums, "DuePayableAmount")),
        net=_amount(_text(sums, "TaxBasisTotalAmount")),
        tax=_tax(_all(sums, "TaxTotalAmount"), currency),
        prepaid=_amount(_text(sums, "TotalPrepaidAmount")),
        seller=_text(seller, "Name"),
        seller_tax_id=_cii_tax_id(seller),
        buyer=_text(buyer, "Name"),
        buyer_tax_id=_cii_tax_id(buyer),
    )
    items = _all(trade, "*/SpecifiedTradeProduct/Name")
    return _reading(fields, _text(head, "TypeCode"), _amount(_text(sums, "RoundingAmount")), items)


def _cii_tax_id(party: Element | None) -> str | None:
    ids = sorted(_all(party, "SpecifiedTaxRegistration/ID"), key=lambda each: each.get("schemeID") != "VA")
    return ids[0].text if ids else None
