a room is booked once it is confirmed, and is then taken:
  user: me
  now: 2027-01-13T10:00:00
  turns:
    - {say: book Maple tomorrow 2pm to 4pm, expect: {status: awaiting_approval, says: "14 Jan 14:00–16:00", writes: []}}
    - {click: confirm, expect: {status: done, writes: [book_room]}}
    - {say: book Maple tomorrow 3pm for an hour, expect: {status: refused, says: It is taken}}

what is missing is asked for:
  user: me
  turns:
    - {say: book a room tomorrow at 9, expect: {status: asking, buttons: [Maple, Cedar]}}
    - {click: Cedar, expect: {says: Until when}}
    - {say: 2 hours, expect: {status: awaiting_approval, says: "09:00–11:00"}}
