agents: [knowledge]

# Who may be quoted the documents in each folder of knowledge/.
knowledge:
  handbook: {roles: [employee], groups: true}
