roles: [clerk]
tools: [read_order, refund, wire]
types:
  order: {pattern: '\bW\d+'}
flows:
  refund:
    match: [refund]
    input: {order: {type: order, ask: {en: "Which order?"}}}
    steps:
      - {id: order, call: read_order, with: {order: input.order}}
      - {call: refund, with: {order: input.order, amount: order.total}}
      - answer: {en: "Refunded {{ order.total }} for {{ input.order }}."}
  wire:
    match: [wire]
    input: {order: {type: order}}
    steps:
      - {call: wire, with: {order: input.order}}
      - answer: {en: "Wired for {{ input.order }}."}
