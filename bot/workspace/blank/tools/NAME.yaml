count_clashes:
  effect: read
  action: {en: check the bookings, zh: 查询已有预订}
  trace: {en: "Checked the bookings of {{ input.room }}", zh: "已查询 {{ input.room }} 的预订"}
  input:
    type: object
    required: [room, start, end]
    properties: &slot
      room: {type: string}
      start: {type: string, format: date-time}
      end: {type: string, format: date-time}
  output: {type: object, required: [count], properties: {count: {type: integer}}}
  connector: database
  sql: SELECT count(*) AS count FROM bookings WHERE room = :room AND starts < :end AND ends > :start

book_room:
  effect: irreversible
  action:
    en: "book {{ input.room }} for {{ input.start | period(input.end) }}"
    zh: "预订 {{ input.room }}，{{ input.start | period(input.end) }}"
  trace: {en: "Booked {{ input.room }}", zh: "已预订 {{ input.room }}"}
  input: {type: object, required: [who, room, start, end], properties: {<<: *slot, who: {type: string}}}
  output: {type: object, required: [id], properties: {id: {type: integer}}}
  resource: "{{ input.room }}"
  requires: # Read before the card is shown, and again just before the write.
    - read: count_clashes
      with: {room: input.room, start: input.start, end: input.end}
      checks: [{that: result.count == 0, otherwise: {en: It is taken then., zh: 这个时段已经有人订了。}}]
  approval: {by: requester, unlisted: [who]} # Or by a role, or `manager`.
  settle: ask # If the reply is lost, a person is asked whether it happened.
  connector: database
  sql: INSERT INTO bookings (who, room, starts, ends) VALUES (:who, :room, :start, :end) RETURNING id
