title: {en: Loan pre-check, zh: 贷款预审}
examples:
  en: ["I earn 8k a month, 2 late payments, want 50,000 over 3 years"]
  zh: [月收入2.3万，2次逾期]
match: ['\b(loan|borrow|earn(ing)?|i make|income|salary|late payments?|paid late)\b', '[贷借]|收入|[周月年]薪|月入|工资|逾期']

input:
  income:
    type: amount
    currency: CNY
    per: month
    min: 0
    personal: true
    words: ['\b(income|salary|wages?|earnings|take[- ]home( pay)?)\b', '收入|工资|薪[水资]?|到手']
    follows: ['\b(earn(ing)?|(?<=i )make|making|(get|am|(?<='')m) paid|bring (in|home))\b', '[赚挣]|(?<=[月年])入']
    unless:
      - '\b(wife|husband|partner|spouse|he|she|his|her|we|household|family|together|combined)\b|\bmy \w+(''s| earns| makes)\b'
      - '老[婆公]|爱人|配偶|对象|[他她爸妈父母哥姐弟妹]|儿子|女儿|朋友|我们|家庭|夫妻'
      - '\b(used to|will earn|gross|before tax|rent|spend)\b|[以之]前|下个?月|明年|原[来先]|税前|房租|花'
    ask: {en: "What do you earn a month, after tax?", zh: 你每月税后收入多少？}
  late:
    type: number
    min: 0
    max: 99
    personal: true
    words: ['\b((late|missed|overdue)( (re)?payments?)?|arrears)\b', 逾期]
    follows: ['\bmissed\b']
    unless: ['\byears ago\b|年[以之]?前']
    ask: {en: How many payments have you made late in the last two years?, zh: 近两年有几次逾期？}
  wanted:
    type: amount
    currency: CNY
    min: 1000
    personal: true
    words: ['\b(loan|the amount)\b', '[贷借]款|(?<!\w)金额']
    follows: [&borrow '\b(want|need|borrow|(?<=''d )like|would like|looking for|apply for)\b|[贷借需想]|申请']
    unless: [&owed '\b(already|existing|outstanding|owe|have an?)\b|已|欠|还有|[贷借][了过]']
    ask: {en: How much would you like to borrow?, zh: 想借多少？}
  months:
    type: number
    unit: months
    min: 1
    max: 360
    words: ['\b(term|loan|instal?lments)\b', '期限|(?<!逾)期|[贷借]款|还清|(?<=[年月])还']
    follows: [*borrow, '\b(repay|pay (it )?back|over(?= \S+ (year|month)))\b|分']
    unless: [*owed, '\b(job|work\w*)\b|工作']
    ask: {en: Over how many months?, zh: 打算分几个月还？}
  repayments:
    type: amount
    currency: CNY
    per: month
    min: 0
    personal: true
    words:
      - '\b(repayments?|debts?|mortgage|(car|student|other|existing) loans?)( payments?)?\b'
      - '月供|负债|欠款|还[款贷]|[房车网]贷|(其他|别的)贷款'
    follows: ['\b(re)?pay(ing)?( off| back)?\b', '(?<=月)要?还']
    unless: ['\b(can|could|want to (re)?pay|rent)\b', '[能想]还|可以还|房租']
    ask: {en: What do you repay each month on other debts? Say "none" if nothing., zh: 现在每月要还多少贷款？没有就说“没有”。}

steps:
  - {id: found, call: read_rules, with: {months: input.months}}
  - {when: found.rules | length == 0, answer: no_such_term}
  - {id: rule, value: found.rules | first}
  - {id: instalment, value: (input.wanted / input.months + input.wanted * rule.flat_rate / 12) | round(2)}
  - {id: outgoings, value: instalment + input.repayments}
  - id: verdict
    value: >-
      "unlikely" if input.income < rule.least_income or input.wanted > rule.largest_loan
        or input.late > rule.late_reviewed or outgoings > input.income * rule.share_reviewed
      else "borderline" if input.late > rule.late_allowed or outgoings > input.income * rule.share_allowed
      else "within"
  - answer: verdict
    buttons:
      - start: apply
        when: verdict == "within"
        label: {en: Apply, zh: 提交申请}
        style: primary
        with: &figures {wanted: input.wanted, months: input.months, income: input.income, late: input.late, repayments: input.repayments}
      - {start: refer, when: verdict != "within", label: {en: Ask a loan officer, zh: 请信贷员看看}, with: *figures}
