title: {en: Work order, zh: 维修工单}
examples:
  en: ["open a work order for #A327"]
  zh: ["给#A327开工单"]
answers_questions: true
# What follows a colon is dictation for the record, and says nothing of whether the message is an order.
# A match that ended in -ed or -ing would be taken for a report, so it stops short of that.
match:
  - '^(?!.*\b(?:and|then) (?:re-?start|re-?boot|reserve))(?:(?:please|pls|ok|can you|could you),? )*(?:open|raise|create|log|file|submit|new|put in)(?: an?| new| urgent| another| separate)* (?:work ?order|w/?o|(?:repair|maintenance) (?:request|order|ticket))\b(?= ?(?:$|[,;:.!]|- |(?:for|on|against|about|to|because|please|pls|now|asap|or)\b|#?[a-z]+-?\d))(?:(?: for| on| against)? #?[a-z]*-?\d+)?(?: ?:[^,;.!?]*(?<!ed)(?<!ing))?'
  - '^(?:(?:please|pls|ok|can you|could you),? )*(?:close(?: out)?|sign off|(?:add|append)(?: an?| this| that| it| note| comment| [ew]\d+)* to|(?:note|comment) on)(?: the| that| this| open| existing| \S+\d.s)* (?:work ?order|w/?o)(?:[- #]*\d+)?\b(?:(?: for| on| of) #?[a-z]*-?\d+)?(?:(?: ?:| that\b| saying\b)[^,;.!?]*(?<!ed)(?<!ing))?'
  - '^(?!.*重[启啟])(?:[请請]|麻[烦煩]|[帮幫]我|[给給]? ?#?[a-z]+-?\d+ ?)*+(?:[开開建]|新建|[创創]建)[一个個张張新]*(?:[紧緊]急|加急|[维維]修)*工[单單](?![了的过過])(?: ?:[^,;。!?]*)?'
  - '^(?:[请請]|麻[烦煩]|[帮幫]我)*(?:[关關][闭閉掉] ?(?:工[单單]|wo)[ a-z-]*\d*|(?:[给給在] ?)?(?:工[单單]|wo)[ a-z-]*\d* ?[里上]?(?:[补補]充|追加|[备備][注註]))(?![了的过過])(?: ?:[^,;。!?]*)?'
  - '^(?:please )?(?:(?:re-?)?assign|re-?open|merge|delete|void) (?:the )?(?:work ?order|wo)(?:\b|\d)|^把?(?:工[单單]|wo)[ a-z-]*\d* ?(?:[转轉][给給]|作[废廢]|合[并併])'
cues:
  - '\b(?:open|raise|create|log|file|submit|make|put in|generate)(?: an?| new| urgent| another| separate)* (?:work ?order|w/?o|ticket|job|(?:repair|maintenance) (?:request|order|ticket))\b(?![- #]*\d)'
  - '\b(?:close(?: out)?|sign off|(?:add|append)(?: \S+){0,8}? to|(?:note|comment) on|update)(?: the| that| this| open| existing| \S+\d.s)* (?:work ?order|w/?o|ticket|job|open one)(?:[- #]*\d+)?\b'
  - '(?:[开開建下提]|新建|[创創]建|生成)[一个個张張新]*(?:[紧緊]急|加急)?(?:[维維]修|[检檢]修|[报報]修|故障|保[养養])?工?[单單]子?|[报報][个個]?修(?![单單记記过過])'
  - '[关關][闭閉掉] ?(?:#?[a-z]+-?\d+ ?的?)?(?:工[单單]|wo)[ a-z-]*\d*|(?:工[单單]|wo)[ a-z-]*\d* ?(?:[关關][闭閉掉]|[销銷]掉)|(?:追加|[补補]充|加)[到进進].{0,10}?(?:[单單]|wo[ -]?\d+)[里上]?'
input:
  device: {type: device, optional: true, recall: true, alike: true}
  code: {type: code, optional: true}
  work_order: {type: work_order, optional: true}
  action: {type: text, optional: true}
  words: {type: message, optional: true}
steps:
  - {id: said, run: dictation.take, with: {words: input.words, action: input.action, ids: "[input.device, input.code]"}}
  - id: meant
    run: words.meant_machine
    with: {device: input.device, recalled: recalled, words: input.words, usually: true, one: ordered}
  - id: which
    when: ordered and said.action == "open" and meant == null
    ask: {en: For which machine?, zh: 给哪台设备开工单？}
    type: device
  - {id: device, run: words.meant_machine, with: {device: which if which != null else meant}}
  - id: book
    when: connected.read_work_orders
    call: read_work_orders
    with: {device: device if input.work_order == null else null, language: person.language}
  - {id: chosen, run: orders.choose, with: {orders: book.orders, id: input.work_order, words: input.words}}
  - when: not ordered or said.action == "other" or (said.action != "open" and chosen.open | length == 0)
    answer: work_orders
    buttons:
      - start: work_order
        id: open
        label: {en: Open a work order, zh: 开工单}
        with: {device: device, code: input.code, action: "'open'", words: input.words if said.usable and said.action == "open" else null}
        when: connected.open_work_order and input.work_order == null
      - start: work_order
        id: add
        label: {en: Add a note, zh: 补充记录}
        with:
          device: device
          work_order: chosen.named.id
          action: "'add'"
          words: input.words if said.usable and said.action == "add" else null
        when: connected.add_to_work_order and chosen.open | length > 0
      - start: work_order
        id: close
        label: {en: Close with a report, zh: 写报告并关闭}
        with:
          device: device
          work_order: chosen.named.id
          action: "'close'"
          words: input.words if said.usable and said.action == "close" else null
        when: connected.close_work_order and chosen.open | length > 0
  - id: order
    when: said.action != "open"
    ask: {en: Which work order?, zh: 哪张工单？}
    choices: {for: each in chosen.open, label: {en: "{{ each.id }}, #{{ each.device }}: {{ each.problem }}"}}
    if_one: take

  - id: cause
    when: said.action == "close" and said.cause == null
    ask: {en: "What was the cause? ({{ order.id }}, #{{ order.device }})", zh: "故障原因是什么？（{{ order.id }}，#{{ order.device }}）"}
    type: text
  - {id: fix, when: said.action == "close" and said.fix == null, ask: {en: What did you do to fix it?, zh: 是怎么修好的？}, type: text}
  - id: parts
    when: said.action == "close" and not said.parts_known
    ask: {en: Which parts did you use? Say "none" if none., zh: 用了哪些备件？没用就回复“无”。}
    type: text
  - {id: used, run: dictation.parts_used, with: {answer: parts if parts != null else said.parts}}
  - when: said.action == "close"
    call: close_work_order
    with:
      order: order.id
      cause: cause if cause != null else said.cause
      fix: fix if fix != null else said.fix
      parts: used
      by: person.name
  - {when: said.action == "close", answer: order_closed}

  - {id: window, run: alarms.choose_window, with: {asked: asked}}
  - id: recent
    when: connected.read_alarms and (order == null or input.code != null)
    call: read_alarms
    with: {device: order.device if order != null else device, since: window.since, until: window.until, language: person.language}
    optional: true
  - id: told
    when: said.text == null and input.code == null and recent.alarms[0] == null
    ask:
      en: "{{ 'What shall I add to ' ~ order.id ~ '?' if order != null else 'What is wrong with #' ~ device ~ '?' }}"
      zh: "{{ '要给 ' ~ order.id ~ ' 补充什么？' if order != null else '#' ~ device ~ ' 有什么问题？' }}"
    type: text
  - id: job
    run: orders.describe
    with:
      asked: asked
      device: order.device if order != null else device
      text: told if told != null else said.text
      code: input.code
      alarms: recent.alarms
      orders: book.orders if order == null and not said.another else null
      newest: chosen.newest
    trace: already_open
  - id: how
    when: job.same == null and job.other != null and connected.add_to_work_order
    ask: add_or_new
    options: {add: {en: "Add to {{ job.other.id }}", zh: "补充到 {{ job.other.id }}"}, new: {en: Open a new one, zh: 另开一张}}
  - {when: job.same != null and (job.recorded or not connected.add_to_work_order), answer: open_already}
  - id: added
    when: order != null or job.same != null or how == "add"
    if_unknown: skip
    call: add_to_work_order
    with:
      order: order.id if order != null else job.same.id if job.same != null else job.other.id
      note: job.note
      by: person.name
  - {when: order != null or job.same != null or how == "add", if_unknown: skip, answer: note_added}
  - id: opened
    call: open_work_order
    with: {device: device, problem: job.problem, code: job.code, urgent: said.urgent, by: person.name, reference: job.reference}
  - answer: order_opened
