verdict:
  en:
    title: >-
      {{ "Your figures are within our rules" if verdict == "within"
      else "Borderline: a loan officer would have to look" if verdict == "borderline"
      else "Your figures are outside our rules" }}
    text: >-
      {{ input.wanted | money("CNY") }} over {{ input.months }} months is about {{ instalment | money("CNY") }} a month,
      at a flat {{ rule.flat_rate | percent }} a year.
    facts:
      Income: >-
        {{ "✓" if input.income >= rule.least_income else "✗" }} {{ input.income | money("CNY") }} a month
        (at least {{ rule.least_income | money("CNY") }})
      Late payments: '{{ "✓" if input.late <= rule.late_allowed else "✗" }} {{ input.late }} (at most {{ rule.late_allowed }})'
      Repayments: >-
        {{ "✓" if outgoings <= input.income * rule.share_allowed else "✗" }} {{ outgoings | money("CNY") }} a month with your present
        {{ input.repayments | money("CNY") }} (at most {{ rule.share_allowed | percent }} of income)
      Amount: '{{ "✗ over " ~ rule.largest_loan | money("CNY") if input.wanted > rule.largest_loan }}'
    note: This is an estimate from what you told me, and no offer or decision. To change a figure, just write it.
  zh:
    title: '{{ "初步符合条件" if verdict == "within" else "接近条件，需要信贷员人工评估" if verdict == "borderline" else "暂不符合条件" }}'
    text: >-
      借 {{ input.wanted | money("CNY") }}，分 {{ input.months }} 个月，按年费率 {{ rule.flat_rate | percent }} 估算，每月约还
      {{ instalment | money("CNY") }}。
    facts:
      月收入: >-
        {{ "✓" if input.income >= rule.least_income else "✗" }}
        {{ input.income | money("CNY") }}（至少 {{ rule.least_income | money("CNY") }}）
      逾期: '{{ "✓" if input.late <= rule.late_allowed else "✗" }} {{ input.late }} 次（最多 {{ rule.late_allowed }} 次）'
      月供合计: >-
        {{ "✓" if outgoings <= input.income * rule.share_allowed else "✗" }} {{ outgoings | money("CNY") }}，含现有
        {{ input.repayments | money("CNY") }}（不超过收入的 {{ rule.share_allowed | percent }}）
      金额: '{{ "✗ 超过上限 " ~ rule.largest_loan | money("CNY") if input.wanted > rule.largest_loan }}'
    note: 以上按你提供的数字估算，不是审批结果，也不是放款承诺。想改哪项，直接告诉我。

no_such_term:
  en: We have no loan over {{ input.months }} months. Tell me another term, and I will check again.
  zh: 目前没有 {{ input.months }} 个月的贷款。换个期限告诉我，我再算一次。

filed:
  en: Application {{ filed.id }} is filed. A loan officer will check your documents and decide.
  zh: 申请已提交，编号 {{ filed.id }}。信贷员核实材料后会给出结果。

referred:
  en: >-
    A pre-check needs a loan officer: {{ input.wanted | money("CNY") }} over {{ input.months }} months, income
    {{ input.income | money("CNY") }} a month, repayments {{ input.repayments | money("CNY") }}, late payments {{ input.late }}.
  zh: >-
    贷款预审需要人工评估：借 {{ input.wanted | money("CNY") }}，分 {{ input.months }} 个月，月收入
    {{ input.income | money("CNY") }}，现有月供 {{ input.repayments | money("CNY") }}，逾期 {{ input.late }} 次。
