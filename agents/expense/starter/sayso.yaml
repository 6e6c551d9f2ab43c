agents: [expense]

teams:
  finance: {role: controller} # It gets the tickets. Add its channel as `chat: {slack: C0123456789}`.

# Who may be quoted the documents in each folder of knowledge/.
knowledge:
  finance: {roles: [employee, manager, controller], groups: true}

# The agent takes no claim until these are filled in.
# settings:
#   expense:
#     # It numbers the claims, so one ledger has one register, for `sayso chat` too. Replicas need PostgreSQL.
#     register: ${CLAIMS_URL} # Such as sqlite:////var/lib/sayso/claims.db
#     currency: EUR
#     names: [Your Company Ltd] # As invoices have it.
#     tax_ids: []
#     controller_above: 1000
#     policy: policy.csv
