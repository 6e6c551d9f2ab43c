agents: [expense]

teams:
  finance: {role: controller} # It gets the tickets. Add its channel as `chat: {slack: C0123456789}`.

# Who may be quoted the documents in each folder of knowledge/.
knowledge:
  finance: {roles: [employee, manager, controller], groups: true}

# The agent takes no claim until these are filled in.
# settings:
#   expense:
#     register: sqlite:///${STATE}/claims.db # Where it keeps the claims. Replicas need PostgreSQL.
#     currency: EUR
#     names: [Your Company Ltd] # As invoices have it.
#     tax_ids: []
#     controller_above: 1000
#     policy: policy.csv
