read_order:
  effect: read
  function: till.read_order
  input: &order {type: object, required: [order], properties: {order: {type: string}}}
  output: {type: object, required: [total], properties: {total: {type: string, format: decimal}}}

find_refund:
  effect: read
  function: till.find_refund
  input: *order
  output: {type: object, required: [made], properties: {made: {type: boolean}}}

refund:
  effect: irreversible
  function: till.refund
  action: "refund {{ input.order }}"
  input:
    type: object
    required: [order, amount]
    properties: {order: {type: string}, amount: {type: string, format: decimal}}
  output: {type: object}
  resource: "order {{ input.order }}"
  once: "refund {{ input.order }}"
  approval: {by: lead, count: 2, expires: 2h}
  settle: {lookup: find_refund, with: {order: input.order}, found: result.made}

wire:
  effect: irreversible
  function: till.wire
  action: "wire for {{ input.order }}"
  input: *order
  output: {type: object}
  approval: {by: lead}
  settle: ask
