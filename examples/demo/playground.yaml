# What the console's playground offers first. Each scene sets two people side by side.
groups: [floor, maintenance, support, finance]

names:
  technician: {zh: 技术员}
  supervisor: {zh: 主管}
  customer: {zh: 顾客}
  customer2: {zh: 顾客乙}
  newcomer: {zh: 新顾客}
  staff: {zh: 客服}
  employee: {zh: 员工}
  manager: {zh: 经理}
  controller: {zh: 财务主管}
  stranger: {en: Stranger, zh: 陌生人}

scenes:
  - title: {en: A machine stops, zh: 设备停机}
    about:
      en: "#A327 has stopped again. Find out why, then ask for a restart, which the supervisor must confirm."
      zh: "#A327 又停机了。先查原因，再申请重启；重启须经主管确认。"
    seats: [{person: technician}, {person: supervisor}]
    say:
      en: ["#A327 alarmed again", "restart A327", "what does E201 mean", "chart the temperature of A327", "restart B105"]
      zh: ["#A327又报警了", "重启A327", "E201是什么意思", "#A327的温度曲线", "重启B105"]
  - title: {en: An order goes wrong, zh: 订单售后}
    about:
      en: Track a parcel or cancel an order. Ask for a person, and the ticket lands with the shop's staff.
      zh: 查物流、取消订单；要求转人工，工单就会送到客服群。
    seats: [{person: customer}, {person: staff, group: support}]
    say:
      en: ["where is my parcel", "cancel order W1001", "I want to talk to a person", "how long do I have to return something"]
      zh: ["我的快递到哪了", "取消订单W1001", "转人工", "七天无理由退货有什么条件"]
  - title: {en: A claim is paid, zh: 费用报销}
    about:
      en: Send the sample invoice, or one of your own. It is checked against the policy and goes to the manager.
      zh: 发一张示例发票，或上传自己的发票；对照制度审核后，交经理审批。
    seats: [{person: employee}, {person: manager}]
    say:
      en: [{text: claim this taxi ride, file: taxi.xml}, what is the meal allowance, has my claim been paid]
      zh: [{text: 报销这张打车发票, file: taxi.xml}, 餐费标准是多少, 我的报销到账了吗]

# Each is sent with the demo's date, and twelve digits that are new.
files:
  taxi.xml: |
    <?xml version="1.0" encoding="utf-8"?>
    <EInvoice>
      <Header><EIid>27312000{digits}</EIid></Header>
      <EInvoiceData>
        <SellerInformation>
          <SellerIdNum>91310000MA1TAX100W</SellerIdNum><SellerName>Example Taxi 示例出租</SellerName>
        </SellerInformation>
        <BuyerInformation>
          <BuyerIdNum>91310000MA1DEM000T</BuyerIdNum><BuyerName>赛索演示有限公司</BuyerName>
        </BuyerInformation>
        <BasicInformation>
          <TotalAmWithoutTax>56.31</TotalAmWithoutTax><TotalTaxAm>1.69</TotalTaxAm>
          <TotalTax-includedAmount>58.00</TotalTax-includedAmount><RequestTime>{date} 00:00:00</RequestTime>
        </BasicInformation>
        <IssuItemInformation><ItemName>*运输服务*客运服务费</ItemName></IssuItemInformation>
      </EInvoiceData>
      <TaxSupervisionInfo><InvoiceNumber>27312000{digits}</InvoiceNumber><IssueTime>{date}</IssueTime></TaxSupervisionInfo>
    </EInvoice>
