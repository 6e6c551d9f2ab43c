"""Sound inputs for each target to start from."""

import json

TIMES = [
    "alarms since last night between 9pm and 3:30 a.m.",
    "the day before yesterday from noon to half past 4, past 24 hours, 3 days ago",
    "2027-01-12 08:00 to 12/1/2027, Jan 5th 2026, the first 2 weeks of March, Q3 last year, week 12",
    "next Friday's night shift, in two and a half months, this weekend, until the end of the quarter",
    "昨晚十点半到今天凌晨3点一刻",
    "最近两个半小时，前天夜班，上周三至本周五，去年第三季度",
    "二〇二六年十二月三十一日到1月5号下午，三天前，下个月底之前，春节以来",
]
AMOUNTS = [
    "¥1,234.50 and 1.234,50 € and USD 2.3k, twenty-five hundred and three dollars, 1 200 kr, 15%",
    "月收入2.3万，两万三千零五块六毛，壹佰贰拾元整，一亿零五百万，百分之三十，三点五折",
    "within 30 days, 3-5 kg, half a million, 80 °C, call +86 138 0013 8000 or a@example.com, 4111 1111 1111 1111",
]
PEOPLE = ["technician", "customer", "employee", "controller"]
# The first line's length picks the person.
CHATS = [
    "\n#A327 alarmed again last night\nwhat about B105 and the other one\nwhat does E201 mean",
    "\nchart the temperature of A327 for 3 hours\n昨天呢\nA327的刀具寿命和备件CF-200",
    "\nopen a work order for A327: replaced 2 filters, took 30 min\nno, I meant A328\nremember that I work nights",
    "\n夜班交接报告\nA327上个月修过几次\n重启它",
    "x\ncancel order W1001\nthe second one\nordered by mistake",
    "x\nreturn 2 of the blue items in W1003 to my gift card\nall except the first\nexchange it for size 42",
    "x\nchange the address of W1001 to 12 Main St, Apt 4, Austin, TX 78701\n改成上海市浦东新区世纪大道100号3单元",
    "x\n把W1001里的两件换成大号\n我的退款到哪了\nhow long do I have to return something",
    "xx\nclaim 58 yuan for a taxi yesterday\n餐费标准是多少\nwithdraw claim 12",
    "xxx\nexpense report for last quarter by category\nwhat waits for me\nconfirm AB12",
]
LANGUAGE = [
    'a.n * 2 + -1.5 / a.n > 3 and not a.b or a.s in ["x", "y"] and a.rows[0].name != null',
    '{"k": a.s | round(2) ~ "x" if a.at | age >= 60 else (a.rows | first).name | upper}',
    "{% for row in a.rows %}{{ loop.index }} {{ row.name }}{% else %}none{% endfor %} {{ a.s | money('CNY') }}",
    "{% if a.n is none %}{{ a.at | time }}{% elif a.b %}{{ a.n | duration }}{{ a.rows | join(', ') }}{% endif %}",
]
CONDITIONS = [
    "(spindle_temp - room > 40 and not flow fell) for more than 5 min",
    'abs(max(a, "b c") ^ 2 / -pi) <= 1e3 or alarm E201 or 3 < either(x, y) < 4',
    "主轴温度大于80持续5分钟且流量下降",
]
TABLES = [
    'Title\n\nid,amount,at\n1,"1,234.50",2027-01-13 10:00:00+08:00\n2,(¥12),13/1/2027 3:05 PM\nTotal,5,\n',
    "id;金额;时间\na;1.234,5 €;2027年1月13日 下午3:05\nb;12%;1799800000000\nc;1e3;Jan 5, 2027\nd;是;46400.5\n",
]
YAML = [
    """name: Plant
timezone: Asia/Shanghai
language: zh
agents: [a]
shifts: {day: 08:00-20:00}
teams:
  desk: &desk {role: staff, chat: {slack: 12}, hours: Mon-Fri 09:00-18:00, respond: 30m}
  other: {<<: *desk, idle: !!str 4h}
gateway: {longest: 0x10, blocked: [a], policy: {p: {value: 1.5, unit: days, terms: [x]}}, rate: {per: 1e3}}
canary: 10%
retention: 90d
settings: {a: !!int 3, b: !!binary aGk=, c: !!float 1, d: !!bool true, ? e : 2027-01-13}
"""
]
MACHINES = [
    '<MTConnectStreams><Header instanceId="1" creationTime="2027-01-13T02:00:00Z" bufferSize="8" firstSequence="1" '
    'lastSequence="2" nextSequence="3"/><Streams><DeviceStream name="a" uuid="b"><ComponentStream><Samples>'
    '<Load dataItemId="l" sequence="1" timestamp="2027-01-13T02:00:00.123456Z">12.5</Load></Samples><Condition>'
    '<Fault dataItemId="f" sequence="2" nativeCode="E1" timestamp="1799800000">Hot</Fault></Condition>'
    "</ComponentStream></DeviceStream></Streams></MTConnectStreams>",
    '<MTConnectDevices><Devices><Device name="a"><DataItem id="l" category="CONDITION"/></Device></Devices>'
    "</MTConnectDevices>",
    '{"a": [{"value": 1.5, "ts": 1799800000, "quality": 192, "code": 201, "level": 700, "active": 1}], "time": "1"}',
]
INVOICES = [
    "<EInvoice><EInvoiceData><SellerInformation><SellerIdNum>91310000MA1TAX100W</SellerIdNum></SellerInformation>"
    "<BasicInformation><TotalAmWithoutTax>56.31</TotalAmWithoutTax><TotalTaxAm>1.69</TotalTaxAm>"
    "<TotalTax-includedAmount>58.00</TotalTax-includedAmount></BasicInformation></EInvoiceData><TaxSupervisionInfo>"
    "<InvoiceNumber>27312000000000000001</InvoiceNumber><IssueTime>2027-01-12</IssueTime></TaxSupervisionInfo>"
    "</EInvoice>",
    '<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2"><ID>1</ID><IssueDate>2027-01-12'
    "</IssueDate><DocumentCurrencyCode>EUR</DocumentCurrencyCode><LegalMonetaryTotal><TaxInclusiveAmount>11.90"
    "</TaxInclusiveAmount><PayableAmount>11.90</PayableAmount></LegalMonetaryTotal></Invoice>",
    '<Page><TextObject ID="1" Boundary="1 2 30 4"><TextCode>价税合计（小写）¥58.00</TextCode></TextObject></Page>',
    "01,32,,27312000000000000001,58.00,20270112,,AB12",
    "电子发票（普通发票）\n发票号码：27312000000000000001\n开票日期：2027年01月12日\n合计|¥56.31|¥1.69\n"
    "价税合计（大写）|伍拾捌圆整|（小写）¥58.00",
    "Cafe Ltd\nInvoice No: A-12\nDate: 12 Jan 2027 13/01/27\nSubtotal|10.00\nVAT 19%|1.90\nTotal EUR|11,90\nCash|20.00",
]
STATEMENTS = [
    '<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt><Acct><Id><IBAN>DE02'
    '</IBAN></Id></Acct><Ntry><Amt Ccy="EUR">12.50</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts><Cd>BOOK</Cd></Sts><NtryDtls>'
    '<TxDtls><Refs><EndToEndId>C1</EndToEndId></Refs><Chrgs><Amt Ccy="EUR">1</Amt></Chrgs></TxDtls></NtryDtls></Ntry>'
    "</Stmt></BkToCstmrStmt></Document>"
]
BIBTEX = [
    '@article{key,\n  title = "{U}ni $x^2$ \\"{o} \\emph{b} -- 5%",\n  author = {A, B and\n C, D},\n  year = 2020,\n}\n'
]
WORD = '<w:{0} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{1}</w:{0}>'
DOCUMENTS = [
    "# Title\n\n## 1.2 Part\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n3. item\n   - *deep* [a](x)\n\n> quote\n\n```\ncode\n```",
    '<html><h1>A</h1><ol start="3"><li>x</ol><table><tr><th colspan="2">a<tr><td rowspan="2">1<td>2</table></html>',
    "第一章 总则\n\n1.1 Scope\n=====\n\nA line that is\nwrapped.\n\fPage 2\n",
    WORD.format(
        "document",
        '<w:body><w:p><w:pPr><w:outlineLvl w:val="1"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
        '</w:pPr></w:p><w:p><w:r><w:rPr><w:b/><w:sz w:val="24"/></w:rPr><w:t>1.2 Part</w:t></w:r></w:p><w:tbl><w:tr>'
        '<w:tc><w:tcPr><w:gridSpan w:val="2"/><w:vMerge/></w:tcPr><w:p/></w:tc></w:tr></w:tbl></w:body>',
    ),
]
_TABLE = {"type": "table", "rows": [[{"type": "raw_text", "text": "a"}, {"type": "rich_text", "elements": []}]]}
_SLACK = {"type": "message", "channel": "D1", "user": "U1", "ts": "1.2", "text": "<@UBOT> <#C1|a> &amp;"}
_TELEGRAM = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}, "text": "/ask@the_bot 😀 @the_bot"}
PLATFORMS = [
    json.dumps(each)
    for each in (
        {"type": "event_callback", "event": _SLACK | {"attachments": [{"blocks": [_TABLE]}], "files": [{"id": "F"}]}},
        {"type": "block_actions", "user": {"id": "U1"}, "actions": [{"action_id": "a", "value": "b"}]},
        {"update_id": 1, "message": _TELEGRAM | {"entities": [{"type": "mention", "offset": 16, "length": 8}]}},
        {"msgid": "1", "from": {"userid": "a"}, "text": {"content": "@The Bot @A B\u2005hello @C"}},
    )
]
BACKUPS = [
    '{"sayso_backup":1,"made":1,"progress":{"row":"progress","serial":1,"time":1,"epoch":"a","began":1}}\n'
    '{"row":"mail","stream":"a","id":"b","body":"aGk="}\n{"row":"end","sha256":"0"}\n'
]
