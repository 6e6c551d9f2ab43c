# Connects the support agent to Shopify's GraphQL Admin API. docs/agents/shopify.md says why some tools are left out.

find_customer: {connector: shopify, function: customers.find}
search_customers: {connector: shopify, function: customers.search}
read_orders: {connector: shopify, function: orders.read, timeout: 20s}
read_order_events: {connector: shopify, function: events.read, timeout: 2m}
quote_refund: {connector: shopify, function: refunds.quote, timeout: 20s}
change_order_address: {connector: shopify, function: addresses.of_order, timeout: 20s}
change_default_address: {connector: shopify, function: addresses.of_customer, timeout: 20s}
send_code: {connector: mail}

# Each of these leaves its key in a note on the order, by which a lost reply is made up for.
cancel_items: &noted
  connector: shopify
  function: refunds.cancel_items
  timeout: 30s
  settle: &looked_up
    lookup: find_change
    with: {customer: input.customer, order: input.order, key: key}
    found: result.made
    output: {reference: result.reference}
return_items: {<<: *noted, function: refunds.return_items}
cancel_order:
  <<: *noted
  function: refunds.cancel_order
  settle: {<<: *looked_up, grace: 10m} # Shopify cancels in a background job.

find_change:
  effect: read
  action: {en: check with the shop whether it went through, zh: 向店铺核实是否已办理}
  trace: {en: Checked with the shop whether it went through, zh: 向店铺核实是否已办理}
  input:
    type: object
    required: [customer, order, key]
    properties: {customer: {type: string}, order: {type: string}, key: {type: string}}
  output:
    type: object
    required: [made]
    properties: {made: {type: [boolean, "null"]}, reference: {type: [string, "null"]}}
  timeout: 20s
  connector: shopify
  function: refunds.find_change
