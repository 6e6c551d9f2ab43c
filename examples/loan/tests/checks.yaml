what is missing is asked for, and an application is filed on the applicant's word:
  user: applicant
  turns:
    - {say: 月收入2.3万，2次逾期, expect: {status: asking, says: 想借多少, never_says: 收入多少}}
    - {say: 20万, expect: {says: 分几个月}}
    - {say: 三年, expect: {says: 每月要还多少}}
    - say: 没有
      expect: {status: done, says: [初步符合条件, "6,305.56", "23,000.00", ✓ 2 次], buttons: [apply], writes: []}
    - {click: apply, expect: {status: awaiting_approval, says: 征信, writes: []}}
    - {click: confirm, expect: {status: done, says: 编号 L1, writes: [file_application]}}
    - {click: apply, expect: {status: refused, says: 已有一份申请, writes: []}}

one message may have all of the figures, in any order and period:
  user: somebody
  turns:
    - say: I want 50k over 2 years, no late payments, no other debts, and I earn 96,000 a year
      expect: {status: done, says: [within our rules, "8,000.00 a month", over 24 months, ✓ 0]}

a figure can be changed afterwards:
  user: applicant
  turns:
    - say: I earn 8k a month, never missed a payment, my mortgage is 1500 a month, want 60,000 over 1 year
      expect: {says: outside our rules, buttons: [refer]}
    - {say: "what about 4 years?", expect: {says: [within our rules, over 48 months], buttons: [apply]}}
    - {say: "sorry, I had 2 late payments", expect: {says: [Borderline, over 48 months], buttons: [refer]}}
    - {click: refer, expect: {status: escalated, says: needs a loan officer}}

a range, another currency and a rate with no period are asked about:
  user: applicant
  turns:
    - {say: I earn 8-9k a month, expect: {status: asking, says: one exact figure}}
    - {say: $8000, expect: {says: only take that in CNY}}
    - say: stop
    - {say: 收入24万, expect: {says: 每月的数吗}}
    - {say: 是一年的, expect: {says: 几次逾期}}
    - {say: 没逾期，借5万分12期，没有其他贷款, expect: {status: done, says: "20,000.00"}}

a term that the rules do not have is named:
  user: applicant
  turns:
    - {say: 月薪1万，无逾期，无负债，想借10万分十年, expect: {says: 没有 120 个月的贷款}}
    - {say: 那就5年, expect: {says: 分 60 个月}}
