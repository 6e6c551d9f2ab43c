agents: [equipment]

# shifts: {day: 08:00-20:00, night: 20:00-08:00}

teams:
  maintenance: {role: supervisor} # It gets the tickets. Add its channel as `chat: {slack: C0123456789}`.

# Who may be quoted the documents in each folder of knowledge/.
knowledge:
  manuals: {roles: [technician, supervisor], groups: true}
