agents:
  support:
    public: true # Customers need not be in people.csv. Each sees only the orders of the account that they have linked.
    # types: {order: {pattern: '#(\d{4,8})\b'}} # If your order numbers are not like W1001.

teams:
  support: {role: staff} # It gets the tickets. Add its channel as `chat: {slack: C0123456789}`.

# Who may be quoted the documents in each folder of knowledge/.
knowledge:
  shop: public
