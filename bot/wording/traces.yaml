# Lines of a trace
trace_doing: {en: "Trying to {{ action }}", zh: "正在{{ action }}"}
trace_whole: {en: "Done: {{ action }}", zh: "已{{ action }}"}
trace_empty: {en: "Tried to {{ action }}: there was nothing", zh: "已{{ action }}：没有结果"}
trace_partial: {en: "Could {{ action }} only in part", zh: "{{ action }}：只拿到一部分"}
trace_chose:
  en: "Chose to {{ action }}: {{ 'it is first in line' if not best else 'the others have failed lately' if of == 0 else 'it has worked best lately, ' ~ worked ~ ' of ' ~ of }}"
  zh: "选用“{{ action }}”：{{ '它排在第一' if not best else '其他方式最近都失败过' if of == 0 else '最近成功率最高，' ~ of ~ '次成功' ~ worked ~ '次' }}"
trace_switched: {en: "So I switched, to {{ action }}", zh: "因此改为{{ action }}"}
trace_completeness: {en: "Checked it: {{ score }}% complete, and it needs {{ needed }}%", zh: "自检：完整度 {{ score }}%，要求 {{ needed }}%"}
trace_consistency: {en: "Checked it: {{ score }}% consistent, and it needs {{ needed }}%", zh: "自检：一致性 {{ score }}%，要求 {{ needed }}%"}
trace_freshness: {en: "Checked it: it is too old, or has no date", zh: 自检：数据太旧或没有时间}
trace_told_to_wait: {en: "Waiting {{ seconds | duration }}, as the system's rate limit asks", zh: "系统限流，等待{{ seconds | duration }}"}
trace_retrying: {en: "Trying again in {{ seconds | duration }}", zh: "{{ seconds | duration }}后重试"}
trace_failed: {en: "Could not {{ action }}: {{ reason }}", zh: "没能{{ action }}：{{ reason }}"}
trace_unknown: {en: "Tried to {{ action }}, but {{ reason }}", zh: "已尝试{{ action }}，但{{ reason }}"}
trace_awaiting: {en: "Waiting for {{ who }} to confirm", zh: "等待{{ who }}确认"}
trace_confirmed: {en: "{{ name }} confirmed", zh: "{{ name }}已确认"}
trace_rejected: {en: "{{ name }} rejected it", zh: "{{ name }}已拒绝"}
trace_settling: {en: Waiting to learn what became of it, zh: 等待核实结果}
trace_ticket: {en: "Waiting for a person to check (ticket {{ number }})", zh: "等待人工核实（工单 {{ number }}）"}
trace_happened: {en: "The call to {{ action }} did take effect", zh: "已核实：“{{ action }}”已生效"}
trace_did_not_happen: {en: "The call to {{ action }} did not take effect", zh: "已核实：“{{ action }}”未生效"}
trace_said_happened: {en: "{{ name }} checked: it happened", zh: "{{ name }}核实：已生效"}
trace_said_did_not: {en: "{{ name }} checked: it did not happen", zh: "{{ name }}核实：未生效"}

# Why a call did not succeed, by its code
reason_bad_input: {en: the request was incomplete or not valid, zh: 请求不完整或不合要求}
reason_unreachable: {en: the system could not be reached, zh: 连不上系统}
reason_not_found: {en: the system has no such record, zh: 系统里没有这条记录}
reason_refused: {en: the system refused, zh: 系统拒绝了}
reason_rejected: {en: the system did not accept the call, zh: 系统没有接受这次调用}
reason_timeout: {en: the system did not answer in time, zh: 系统没有及时响应}
reason_error: {en: the system reported an error, zh: 系统报错}
reason_bad_output: {en: the system's reply made no sense, zh: 系统返回的内容有误}
reason_too_large: {en: there was too much data, zh: 数据量太大}
reason_interrupted: {en: I was interrupted before the reply, zh: 收到回复前我被中断了}
reason_too_late: {en: I was held up for too long to send it safely, zh: 耽搁太久，已不宜发出}
reason_not_connected: {en: not connected to this bot, zh: 尚未接入}
reason_circuit_open: {en: "the system keeps failing, so I am leaving it alone for now", zh: 系统连续出错，已暂停调用}
reason_rate_limited: {en: the system is taking no more calls for now, zh: 系统正在限流}
reason_check_failed: {en: what came back did not pass my checks, zh: 返回的内容没通过自检}

# Joining a run
trace_joining: {en: "The same is already being looked into, so I am waiting for that", zh: 同一个问题正在查，等它的结果}
trace_joined: {en: "Took the result of the same request, which was under way", zh: 同一个问题已经在查，直接用了它的结果}
answered_above: {en: "{{ name }}, the answer above is to your question too.", zh: "{{ name }}，你问的是同一件事，请看上面的回复。"}
