read_rules:
  action: {en: read the lending rules, zh: 读取贷款规则}
  trace: {en: Read the lending rules, zh: 已读取贷款规则}
  connector: files
  table: {file: rules.csv, where: [from_months <= months, to_months >= months]}
  input: {required: [months], properties: {months: {type: number}}}
  into: rules
  output:
    type: object
    properties:
      rules:
        type: array
        items:
          properties:
            from_months: {type: integer}
            to_months: {type: integer}
            flat_rate: &decimal {type: string, format: decimal}
            least_income: *decimal
            largest_loan: *decimal
            late_allowed: {type: integer}
            late_reviewed: {type: integer}
            share_allowed: *decimal
            share_reviewed: *decimal

file_application:
  effect: irreversible
  action: {en: file your loan application, zh: 提交贷款申请}
  trace: {en: "Filed application {{ output.id }}", zh: "已提交申请 {{ output.id }}"}
  input:
    required: [applicant, wanted, months, income, late, repayments]
    properties:
      applicant: {type: string}
      wanted: &money {type: string, format: decimal, personal: true}
      months: {type: number}
      income: *money
      late: {type: number, personal: true}
      repayments: *money
  output: {type: object, required: [id], properties: {id: {type: string}}}
  resource: "{{ input.applicant }}"
  requires:
    - read: find_application
      with: {applicant: input.applicant}
      checks:
        - that: result.id == null
          otherwise: {en: "Your application {{ result.id }} is already with us.", zh: "你已有一份申请（{{ result.id }}）在处理中。"}
  approval:
    by: requester
    unlisted: [applicant]
    preview:
      en: |-
        {{ input.wanted | money("CNY") }} over {{ input.months }} months
        Income: {{ input.income | money("CNY") }} a month
        Repayments: {{ input.repayments | money("CNY") }} a month
        Late payments: {{ input.late }}
      zh: |-
        借款 {{ input.wanted | money("CNY") }}，分 {{ input.months }} 个月
        月收入：{{ input.income | money("CNY") }}
        现有月供：{{ input.repayments | money("CNY") }}
        逾期：{{ input.late }} 次
    risk: {en: The lender will check your credit record., zh: 提交后，贷款方会查询你的征信。}
  settle: {lookup: find_application, with: {applicant: input.applicant}, found: result.id != null, output: result}
  connector: lender
  sql: >-
    INSERT INTO applications VALUES (NULL, :applicant, :wanted, :months, :income, :late, :repayments, :now, :key)
    RETURNING 'L' || id AS id

find_application:
  effect: read
  action: {en: look for your application, zh: 查找你的申请}
  trace: {en: Looked for an earlier application, zh: 已查过是否有在办申请}
  input: {required: [applicant], properties: {applicant: {type: string}}}
  output: {type: object, required: [id], properties: {id: {type: [string, "null"]}}}
  connector: lender
  sql: SELECT 'L' || max(id) AS id FROM applications WHERE applicant = :applicant
