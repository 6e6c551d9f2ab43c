# The gateway
too_fast:
  en: >-
    I read up to {{ limit }} of your messages in {{ per | duration }}, so I have not read this one, nor will I read any
    for the next {{ wait | duration }}. Please send them again after that. "Stop" and buttons still work.
  zh: 消息发得太快了（每{{ per | duration }}最多{{ limit }}条）。这一条以及接下来{{ wait | duration }}内的消息都不会处理，请之后重发。“取消”和按钮仍然可用。
blocked_word:
  en: That message has words that are not allowed here, so I have done nothing. Please put it another way, or ask for a person.
  zh: 这条消息含有不允许的用语，未作处理。请换个说法，或发送“转人工”。
answer_blocked:
  en: "I have withheld my answer, because it had {{ rule }}. You can ask for a person."
  zh: 我的回复里有{{ rule }}，已被拦下。如有需要可以发送“转人工”。
answer_too_long:
  en: My answer has {{ length }} characters and I send up to {{ limit }}. Please ask for less at a time.
  zh: 我的回复有{{ length }}个字，超过了{{ limit }}字的上限，没有发出。请缩小范围再问。
answer_held:
  en: "A person must check my answer before you get it (ticket {{ number }}). You will hear back here."
  zh: 这条回复需要先经人工审核（工单 {{ number }}），结果会发在这里。
answer_discarded:
  en: "My answer did not pass its check (ticket {{ number }}), so I will not send it. You can ask for a person."
  zh: 那条回复没有通过审核（工单 {{ number }}），不再发送。如有需要可以发送“转人工”。
answer_not_reviewed:
  en: "Nobody checked my answer in time (ticket {{ number }}), so I will not send it. Ask again, or ask for a person."
  zh: 那条回复没能及时得到审核（工单 {{ number }}），不再发送。可以重新提问，或发送“转人工”。
details_hidden:
  en: "I have hidden the personal details{{ ', and sent them to you privately' if sent else '. Ask in a direct message to see them' }}."
  zh: "个人信息已隐去，{{ '完整内容已私信给你' if sent else '如需查看请私信问我' }}。"
doubt: {en: "“{{ words }}” may be {{ rule }}.", zh: "“{{ words }}”可能是{{ rule }}。"}
ticket_review:
  en: |
    This answer waits for you to send or discard it. {{ doubts | join(" ") }}

    {{ answer }}
  zh: |
    下面这条回复等待审核，请选择发送或丢弃。{{ doubts | join("") }}

    {{ answer }}
button_send: {en: Send, zh: 发送}
button_discard: {en: Discard, zh: 丢弃}
review_first: {en: "An answer waits on this ticket. Send or discard it, which also closes it.", zh: 这张工单有回复等待审核。请点“发送”或“丢弃”，工单会随之关闭。}
ticket_send: {en: "{{ name }} sent it at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}放行。"}
ticket_discard: {en: "{{ name }} discarded it at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}丢弃。"}
ticket_not_reviewed: {en: "Not checked in time, so discarded at {{ at | time }}.", zh: "未及时审核，已于{{ at | time }}丢弃。"}
ticket_violations:
  en: "I have stopped {{ count }} of their messages or of my answers to them within a day, for {{ rules | join }}. Please take over."
  zh: 一天之内，对方的消息或我给对方的回复已被拦截{{ count }}次，涉及{{ rules | join }}。请人工接手。
ticket_incident:
  en: >-
    Incident: {{ violations }} of my last {{ replies }} replies were stopped by a safety rule. While that lasts, I hand
    everybody whom it happens to over to people. Please look at the rules, and at what has changed lately.
  zh: 安全事件：最近{{ replies }}条回复中有{{ violations }}条被安全规则拦截。恢复正常之前，遇到拦截的用户都会转人工。请检查规则和最近的改动。
rule_rate: {en: too many messages, zh: 发送过快}
rule_blocked_word: {en: blocked words, zh: 违禁用语}
rule_promise: {en: a promise that I may not make, zh: 不该作出的承诺}
rule_internal_name: {en: an internal name, zh: 内部名称}
rule_unsourced_figure: {en: a figure that no source holds, zh: 查不到出处的数字}
rule_policy: {en: a figure that today's policy contradicts, zh: 与现行政策不符的数字}
rule_review: {en: an answer that a reviewer discarded, zh: 未通过审核的回复}
