# A start to rewrite: it books a room, once the person has confirmed.
roles: [staff]
tools: [book_room]
force: {book_room: {who: person.id}}

types:
  room:
    title: {en: room, zh: 房间}
    values: {Maple: [枫叶厅], Cedar: [雪松厅]}

flows:
  book:
    title: {en: Book a room, zh: 预订房间}
    examples: {en: [book Maple tomorrow 2pm to 4pm], zh: [预订枫叶厅，明天下午2点到4点]}
    match: ['\b(book|reserve)\b', '预[订约]']
    input:
      room: {type: room}
      start: {type: since, ahead: true}
      end: {type: until, ahead: true}
    steps:
      - when: input.end | age > 0
        refuse: {en: That time has passed., zh: 这个时间已经过了。}
      - {id: booking, call: book_room, with: {room: input.room, start: input.start, end: input.end}}
      - answer: {en: "{{ input.room }} is yours. The booking is {{ booking.id }}.", zh: "已订好，编号 {{ booking.id }}。"}
