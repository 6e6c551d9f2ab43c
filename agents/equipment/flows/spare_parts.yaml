title: {en: Spare parts, zh: 备件库存}
examples:
  en: [is the coolant filter in stock]
  zh: [冷却液滤网有库存吗]
answers_questions: true
match:
  - '^(?!.*(?:re-?start|re-?boot|work ?order))(?:(?:please|pls|ok|can you|could you),? )*(?:reserve|(?:set|put) aside)\b(?![^,;.]*\b(?:is|are|has|levels?|room|table|seat)\b)'
  - '^(?!.*(?:重[启啟]|工[单單]))(?:[请請]|麻[烦煩]|[帮幫]我|[给給][^,。]{1,8}?|先){0,5}(?:[预預]留|留(?=[一二两兩三四五\d]))(?![了的过過]|[数數]量|情[况況])'
cues:
  - '\b(?:reserve|earmark|(?:set|put) (?:\w+ ){0,4}?aside|book out)\b(?![^,;.]*\b(?:is|are|has|levels?)\b)'
  - '[预預][留定订訂]|留(?=[一二两兩三四五\d][个個件只根套条條台桶盒])'
input:
  device: {type: device, optional: true, recall: true, alike: true}
  code: {type: code, optional: true}
  part: {type: text, optional: true}
  words: {type: message, optional: true}
steps:
  - {id: window, run: alarms.choose_window, with: {asked: asked}}
  - {id: stock, call: read_parts, with: {language: person.language}}
  # "The spare" is the one for the machine's latest alarm.
  - id: recent
    when: input.device != null and input.code == null and input.part == null and connected.read_alarms
    call: read_alarms
    with: {device: input.device, since: window.since, until: window.until, language: person.language}
    optional: true
  - {id: focus, run: alarms.find_focus, with: {window: window, alarms: recent.alarms, code: input.code}}
  - {id: known, when: focus.code != null, run: knowing.look_up, with: {code: focus.code, device: input.device, language: person.language}}
  - id: found
    run: spares.find
    with:
      parts: stock.parts
      words: input.words
      part: input.part
      device: input.device
      stated: input.device != null and "device" not in recalled
      fault: known.fault
  - {id: wanted, run: spares.is_wanted, with: {words: input.words}}
  - when: not (ordered and (wanted or input.part != null)) or found.reservable | length == 0 or found.only_like
    answer: spares
    buttons:
      - for: each in found.reservable
        start: spare_parts
        label: {en: "Reserve {{ each.name }}", zh: "预留{{ each.name }}"}
        with: {device: found.device, part: each.id}
        when: connected.reserve_part and found.by in ["name", "fault"]
  - id: part
    when: found.parts | length > 1
    ask: {en: Which part shall I reserve?, zh: 要预留哪个备件？}
    choices: {for: each in found.parts, label: {en: "{{ each.name }} ({{ each.id }})", zh: "{{ each.name }}（{{ each.id }}）"}}
  - {id: counted, run: spares.quantity, with: {words: input.words}}
  - {id: count, when: counted == null, ask: {en: How many?, zh: 要几个？}, type: number}
  - {id: book, when: found.device != null and connected.read_work_orders, call: read_work_orders, with: {device: found.device}, optional: true}
  - id: request
    run: spares.prepare
    with:
      asked: asked
      part: part if part != null else found.parts[0]
      quantity: counted if counted != null else count
      by: person.id
      device: found.device
      orders: book.orders
  - {when: request == null, refuse: {en: "I can reserve only a whole number of parts, one or more.", zh: 预留数量必须是正整数。}}
  - id: reserved
    call: reserve_part
    with:
      part: request.part.id
      quantity: request.quantity
      device: found.device
      order: request.order
      by: person.name
      reference: request.reference
  - answer: reserved
