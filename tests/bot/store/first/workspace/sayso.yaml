timezone: Asia/Shanghai
teams:
  finance: {role: lead, chat: {local: finance}, respond: 30m, next: board}
  board: {role: director, chat: {local: board}}
