# The shop's rules. Until there are any, nothing has a time limit and staff approve every refund.
# `says` is what the bot quotes, and `{days}` in it stands for that rule's days.

# returns:
#   days: 14
#   says: {en: "Items can be returned within {days} days of delivery."}
# exchanges: {days: 14}
# faults: {days: 30}
# excluded: {tags: [perishable]}
# refunds: {approve_above: 100}
