public: true
team: credit
tools: [read_rules, file_application]
force: {file_application: {applicant: person.id}}

flows:
  # Only a button under a pre-check starts these two, so nothing is filed that the rules have not seen.
  apply:
    intent: false
    input: &figures
      wanted: {type: amount, personal: true}
      months: {type: number}
      income: {type: amount, personal: true}
      late: {type: number, personal: true}
      repayments: {type: amount, personal: true}
    steps:
      - id: filed
        call: file_application
        with: {wanted: input.wanted, months: input.months, income: input.income, late: input.late, repayments: input.repayments}
      - answer: filed
  refer:
    intent: false
    input: *figures
    steps:
      - escalate: {reason: referred}
