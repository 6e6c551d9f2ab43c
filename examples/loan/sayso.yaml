name: Loan desk
timezone: Asia/Shanghai

connectors:
  files: {type: table, folder: .}
  lender:
    type: sql
    url: sqlite:///${STATE}/loans.db
    simulator: lender.create # A made-up lender. Remove this for a real one.

teams:
  credit: {role: officer, chat: {local: credit}}
