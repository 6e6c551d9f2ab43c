# What the agent needs from a shop. A workspace connects those that it can in its tools/ folder.
# A tool that takes `customer` must treat another customer's order as one that does not exist.
# `language` is the asker's, for the shop's names of things. `by` is who asked, for the shop's own log.

find_customer:
  effect: read
  action: {en: look up your account, zh: 查询你的账户}
  trace: {en: Looked up your account, zh: 查询你的账户}
  input:
    type: object
    required: [account]
    properties:
      account: {type: string, description: The person's id in sayso.}
      customer: {type: string, description: The id of the customer that they have linked by a code. It goes before `account`.}
      language: &text {type: string}
  output: &customers
    type: object
    required: [customers]
    properties:
      customers:
        type: array
        items:
          type: object
          required: [id, name, methods]
          properties:
            id: *text
            name: {type: string, personal: true}
            email: {type: [string, "null"], personal: true}
            address: &address
              type: [object, "null"]
              personal: true
              required: [line1, city]
              properties:
                name: &maybe {type: [string, "null"]}
                phone: *maybe
                line1: *text
                line2: *maybe
                city: *text
                region: *maybe
                postcode: *maybe
                country: *maybe
            methods:
              type: array
              description: Their saved ways to pay, and their own gift cards or store credit.
              items: &method
                type: object
                personal: true
                required: [id, kind, name]
                properties:
                  id: *text
                  kind: {enum: [card, gift_card, other]}
                  name: {type: string, description: "Visa, PayPal, Gift card"}
                  last4: *maybe
                  balance: {type: [string, "null"], format: decimal}

search_customers:
  effect: read
  action: {en: look for the customer, zh: 查找客户}
  trace: {en: Looked for the customer, zh: 查找客户}
  input:
    type: object
    required: [query]
    properties:
      query: {type: string, personal: true, description: "A whole order number, customer id, email address or name."}
      language: *text
  output: *customers

read_orders:
  effect: read
  action:
    en: "{{ 'read order ' ~ input.order if input.order != null else 'read the orders' }}"
    zh: "{{ '查询订单 ' ~ input.order if input.order != null else '查询订单' }}"
  trace:
    en: "{{ 'Looked up order ' ~ input.order if input.order != null else 'Read the recent orders' }}"
    zh: "{{ '查询订单 ' ~ input.order if input.order != null else '查询最近的订单' }}"
  input:
    type: object
    required: [customer]
    properties: {customer: *text, order: *text, language: *text}
  output:
    type: object
    required: [orders]
    properties:
      orders:
        type: array
        description: The one that was named, if it is theirs. Else their recent ones, the newest first.
        items:
          type: object
          required: [id, state, currency, paid, lines, payments]
          properties:
            id: *text
            state: {enum: [pending, shipped, delivered, cancelled], description: Pending until any of it has left.}
            placed_at: &time {type: [string, "null"], format: date-time}
            delivered_at: *time
            currency: *text
            paid: {type: string, format: decimal, description: Less refunds that are made or promised.}
            address: *address
            lines:
              type: array
              items:
                type: object
                required: [id, product, variant, name, price, quantity, left]
                properties:
                  id: *text
                  product: *text
                  variant: *text
                  name: *text
                  aliases: &texts {type: array, items: *text}
                  tags: *texts
                  options: &options {type: object, additionalProperties: *text}
                  price: &money {type: string, format: decimal}
                  quantity: {type: integer, description: Less what was cancelled.}
                  left: {type: integer, description: How many of those are in no return or exchange.}
            payments:
              type: array
              description: The oldest first.
              items:
                type: object
                required: [kind, state, amount, method]
                properties:
                  kind: {enum: [payment, refund]}
                  state: {enum: [awaiting_return, pending, done, failed]}
                  amount: *money
                  method: *method
                  at: *time
            parcels:
              type: array
              items: {type: object, required: [number], properties: {carrier: *maybe, number: *text, url: *maybe}}
            returns:
              type: array
              items:
                type: object
                required: [id, kind, state]
                properties:
                  id: *text
                  kind: {enum: [return, exchange]}
                  state: {enum: [requested, received, declined]}
                  items: *texts
                  at: *time

read_variants:
  effect: read
  action: {en: check the stock, zh: 查询库存}
  trace: {en: Checked the options and their stock, zh: 查询可选规格和库存}
  input: {type: object, required: [products], properties: {products: *texts, language: *text}}
  output:
    type: object
    required: [variants]
    properties:
      variants:
        type: array
        items:
          type: object
          required: [id, product, options, price, in_stock]
          properties: {id: *text, product: *text, options: *options, price: *money, in_stock: {type: boolean}}

track_parcel: &tracking
  effect: read
  action: {en: ask the carrier, zh: 查询物流}
  trace: {en: Asked the carrier, zh: 向快递公司查询物流}
  timeout: 5s
  input: {type: object, required: [number], properties: {carrier: *text, number: *text, language: *text}}
  output:
    type: object
    required: [events]
    properties:
      events:
        type: array
        description: The newest first.
        items:
          type: object
          required: [at, text]
          properties: {at: {type: string, format: date-time}, text: {type: string, personal: true}, due: *time}
  fallback: track_parcel_elsewhere
  on_failure: {timeout: fallback, not_found: fallback, rejected: fallback}

track_parcel_elsewhere:
  <<: *tracking
  action: {en: ask the second tracking source, zh: 查询备用物流来源}
  trace: {en: Asked the second tracking source, zh: 向备用来源查询物流}
  fallback: null
  on_failure: {}

# The shop works out money, since only it knows tax, discounts and postage.
quote_refund:
  effect: read
  action: {en: work out the refund, zh: 计算退款金额}
  trace: {en: Worked out the refund, zh: 计算退款金额}
  input:
    type: object
    required: [customer, order, lines]
    properties:
      customer: *text
      order: *text
      lines: &lines
        type: array
        minItems: 1
        items:
          type: object
          required: [id, quantity, left, label]
          properties:
            id: *text
            quantity: {type: integer, minimum: 1}
            left: {type: integer, description: As it was read.}
            label: *text
            variant: {type: [string, "null"], description: "In a change or an exchange, what it is to become."}
            new_label: *maybe
      whole: {type: boolean, description: "The order is to be cancelled, so its postage counts too."}
  output: &quote
    type: object
    required: [possible, amount]
    properties:
      possible: {type: boolean, description: "Each line has that many left, and each new variant is in stock."}
      amount: *money

quote_change:
  effect: read
  action: {en: work out the price difference, zh: 计算差价}
  trace: {en: Worked out the price difference, zh: 计算差价}
  input: {type: object, required: [customer, order, lines], properties: {customer: *text, order: *text, lines: *lines}}
  output: *quote # Its amount is what the customer owes, and below zero what they get back.

cancel_order: &cancelling
  effect: irreversible
  action: {en: "cancel order {{ input.order }}", zh: "取消订单 {{ input.order }}"}
  trace: {en: "Cancelled order {{ input.order }}", zh: "已取消订单 {{ input.order }}"}
  input:
    type: object
    required: [customer, order, by, lines, amount, currency, to, review]
    properties: &refund
      customer: *text
      order: *text
      by: *text
      lines: *lines
      amount: *money
      currency: *text
      to: &to
        type: array
        description: Where the amount goes, or is taken from.
        items:
          type: object
          required: [method, label, amount]
          properties: {method: *text, label: {type: string, personal: true}, amount: *money}
      reason: *text
      review: {type: boolean, description: The policy wants staff to approve as well.}
  output: &done {type: object, properties: {reference: *maybe, instructions: *maybe}}
  resource: "the contents of order {{ input.order }}"
  once_for: input.lines
  # The second key is shared with exchanges, so that the last of a line goes only one way.
  once: &once
    - "refund {{ input.order }} {{ item.id }} of {{ item.left }}"
    - &emptied "{{ 'the rest of ' ~ input.order ~ ' ' ~ item.id if item.quantity == item.left }}"
  requires:
    - &pending_and_paid
      read: read_orders
      with: &this {customer: input.customer, order: input.order}
      checks:
        - &is_pending
          that: result.orders[0].state == "pending"
          otherwise: {en: The order has been shipped or cancelled meanwhile., zh: 订单刚刚已发货或已取消。}
        - &is_paid
          that: input.amount <= result.orders[0].paid
          otherwise: &overpaid {en: That is more than was paid., zh: 退款超过了实付金额。}
    - read: quote_refund
      with: {<<: *this, lines: input.lines, whole: true}
      checks: &same_refund
        - that: result.possible and result.amount == input.amount
          otherwise: {en: Its items or its amount have changed meanwhile. Please ask again., zh: 订单的商品或金额刚刚有变，请重新发起。}
  approval: &refunding
    by: requester
    also: [{when: input.review, by: staff}]
    expires: 1d
    unlisted: [customer, by, lines, amount, currency, to, reason, review]
    preview:
      en: |
        {% for line in input.lines %}
        • {{ line.label }}
        {% endfor %}
        {% for part in input.to %}
        Refund: {{ part.amount | money(input.currency) }} to {{ part.label }}
        {% endfor %}
        {{ 'Reason: ' ~ input.reason if input.reason != null }}
      zh: |
        {% for line in input.lines %}
        • {{ line.label }}
        {% endfor %}
        {% for part in input.to %}
        退款：{{ part.amount | money(input.currency) }}，退至{{ part.label }}
        {% endfor %}
        {{ '原因：' ~ input.reason if input.reason != null }}
    risk: {en: This cannot be taken back., zh: 确认后无法撤销。}
  settle: ask

cancel_items:
  <<: *cancelling
  action: {en: "cancel part of order {{ input.order }}", zh: "取消订单 {{ input.order }} 的部分商品"}
  trace: {en: "Cancelled part of order {{ input.order }}", zh: "已取消订单 {{ input.order }} 的部分商品"}
  requires:
    - *pending_and_paid
    - &refundable {read: quote_refund, with: {<<: *this, lines: input.lines}, checks: *same_refund}

# These two name no resource, since a return must not void the card for an exchange of the order's other items.
return_items:
  effect: irreversible
  action: {en: "return items of order {{ input.order }}", zh: "为订单 {{ input.order }} 申请退货"}
  trace: {en: "Opened a return for order {{ input.order }}", zh: "已为订单 {{ input.order }} 登记退货"}
  input: &sent_back
    type: object
    required: [customer, order, by, lines, amount, currency, to, review]
    properties: {<<: *refund, language: *text, photo: {type: object, format: file}}
  output: *done
  once_for: input.lines
  once: *once
  requires:
    - read: read_orders
      with: *this
      checks:
        - &is_sent
          that: result.orders[0].state in ["shipped", "delivered"]
          otherwise: {en: "The order has not been shipped, or has been cancelled.", zh: 订单尚未发货或已取消。}
        - *is_paid
    - *refundable
  approval:
    <<: *refunding
    unlisted: &with_photo [customer, by, lines, amount, currency, to, reason, review, photo, language]
    files: [photo]
    risk: {en: The refund is made once the items are back with us., zh: 我们收到退货后退款。}
  settle: ask

exchange_items:
  effect: irreversible
  action: {en: "exchange items of order {{ input.order }}", zh: "为订单 {{ input.order }} 申请换货"}
  trace: {en: "Opened an exchange for order {{ input.order }}", zh: "已为订单 {{ input.order }} 登记换货"}
  input: *sent_back
  output: *done
  once_for: input.lines
  once: ["exchange {{ input.order }} {{ item.id }} of {{ item.left }}", *emptied]
  requires:
    - {read: read_orders, with: *this, checks: [*is_sent, &covers {that: "-input.amount <= result.orders[0].paid", otherwise: *overpaid}]}
    - &in_stock
      read: quote_change
      with: {<<: *this, lines: input.lines}
      met: {en: In stock., zh: 有货。}
      checks:
        - that: result.possible and result.amount == input.amount
          otherwise: {en: "The stock, the price or the order has changed meanwhile. Please ask again.", zh: 库存、价格或订单刚刚有变，请重新发起。}
  approval: &swapping
    <<: *refunding
    unlisted: *with_photo
    files: [photo]
    preview:
      en: |
        {% for line in input.lines %}
        • {{ line.label }} → {{ line.new_label }}
        {% endfor %}
        {% for part in input.to %}
        {{ 'To pay' if input.amount > 0 else 'Refund' }}: {{ part.amount | money(input.currency) }} {{ 'with' if input.amount > 0 else 'to' }} {{ part.label }}
        {% else %}
        There is no price difference.
        {% endfor %}
        {{ 'Reason: ' ~ input.reason if input.reason != null }}
      zh: |
        {% for line in input.lines %}
        • {{ line.label }} → {{ line.new_label }}
        {% endfor %}
        {% for part in input.to %}
        {{ '需补差价' if input.amount > 0 else '退还差价' }}：{{ part.amount | money(input.currency) }}，{{ '扣自' if input.amount > 0 else '退至' }}{{ part.label }}
        {% else %}
        没有差价。
        {% endfor %}
        {{ '原因：' ~ input.reason if input.reason != null }}
    risk: {en: The exchange is made once the items are back with us., zh: 我们收到退回的商品后换货。}
  settle: ask

change_items:
  effect: irreversible
  action: {en: "change items of order {{ input.order }}", zh: "修改订单 {{ input.order }} 的商品"}
  trace: {en: "Changed items of order {{ input.order }}", zh: "已修改订单 {{ input.order }} 的商品"}
  input: {type: object, required: [customer, order, by, lines, amount, currency, to, review], properties: *refund}
  output: *done
  resource: "the contents of order {{ input.order }}"
  requires: [{read: read_orders, with: *this, checks: [*is_pending, *covers]}, *in_stock]
  approval: {<<: *swapping, risk: null, files: []}
  settle: ask

change_payment:
  effect: irreversible
  action: {en: "change how order {{ input.order }} is paid", zh: "更换订单 {{ input.order }} 的支付方式"}
  trace: {en: "Changed how order {{ input.order }} is paid", zh: "已更换订单 {{ input.order }} 的支付方式"}
  input:
    type: object
    required: [customer, order, by, method, label, amount, currency, to]
    properties:
      {customer: *text, order: *text, by: *text, method: *text, label: {type: string, personal: true}, amount: *money, currency: *text, to: *to}
  output: *done
  resource: "the contents of order {{ input.order }}"
  requires:
    - read: read_orders
      with: *this
      checks:
        - that: result.orders[0].state == "pending" and result.orders[0].paid == input.amount
          otherwise: {en: The order has been shipped or changed meanwhile., zh: 订单刚刚已发货或有变动。}
  approval:
    by: requester
    unlisted: [customer, by, method, amount, currency, to]
    preview:
      en: |
        To pay: {{ input.amount | money(input.currency) }} with {{ input.label }}
        {% for part in input.to %}
        Refund: {{ part.amount | money(input.currency) }} to {{ part.label }}
        {% endfor %}
      zh: |
        扣款：{{ input.amount | money(input.currency) }}，扣自{{ input.label }}
        {% for part in input.to %}
        退款：{{ part.amount | money(input.currency) }}，退至{{ part.label }}
        {% endfor %}
  settle: ask

change_order_address:
  effect: state
  action: {en: "change the address of order {{ input.order }}", zh: "修改订单 {{ input.order }} 的收货地址"}
  trace: {en: "Changed the address of order {{ input.order }}", zh: "已修改订单 {{ input.order }} 的收货地址"}
  input:
    type: object
    required: [customer, order, by, address, label]
    properties: {customer: *text, order: *text, by: *text, address: *address, label: {type: string, personal: true}}
  output: *done
  resource: "the address of order {{ input.order }}"
  requires: [{read: read_orders, with: *this, checks: [*is_pending]}]
  approval: &readdressing
    by: requester
    unlisted: [customer, by, address]
    preview: {en: "New address: {{ input.label }}", zh: "新地址：{{ input.label }}"}
  settle: ask

change_default_address:
  effect: state
  action: {en: change the default address, zh: 修改默认地址}
  trace: {en: Changed the default address, zh: 已修改默认地址}
  input:
    type: object
    required: [customer, by, address, label, name]
    properties:
      {customer: *text, by: *text, address: *address, label: {type: string, personal: true}, name: {type: string, personal: true}}
  output: *done
  resource: "the address of customer {{ input.customer }}"
  approval:
    <<: *readdressing
    preview: {en: "New default address of {{ input.name }}: {{ input.label }}", zh: "{{ input.name }}的新默认地址：{{ input.label }}"}
    risk: {en: Orders that are already placed keep their address., zh: 已下的订单不受影响。}
  settle: ask

# Connect it to an `smtp` connector. With no `to` it sends nothing, and nobody can tell the difference.
send_code:
  effect: state
  action: {en: request a code by email, zh: 申请邮件验证码}
  trace: {en: Requested a code by email, zh: 已申请邮件验证码}
  timeout: 20s
  input:
    type: object
    required: [subject, text]
    properties: {to: &private {type: string, personal: true}, subject: *text, text: *private}
  output: {type: object, properties: {folder: *text}}
  settle: ask

# For `notices:` in sayso.yaml. It may give an event any number of times, under the same id.
read_order_events:
  effect: read
  action: {en: read the news of orders, zh: 查询订单动态}
  input: {type: object, required: [since], properties: {since: &moment {type: string, format: date-time}}}
  output:
    type: object
    required: [events]
    properties:
      until: *moment
      events:
        type: array
        items:
          type: object
          required: [id, at, kind, order, customer]
          properties:
            id: *text
            at: *moment
            kind: {enum: [shipped, return_received, refunded]}
            order: *text
            customer: *text
            accounts: {type: array, items: *text, description: The people whom the shop itself ties to the customer.}
            carrier: *maybe
            number: *maybe
            amount: {type: [string, "null"], format: decimal}
            currency: *maybe
