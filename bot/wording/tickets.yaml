# Tickets, as their team sees them
ticket:
  en:
    title: Ticket {{ number }}
    text: "{{ summary }}"
    facts:
      From: "{{ requester if requester != null }}"
      They wrote: "{{ said | join('\\n') }}"
      Failed at: "{{ failure }}"
      Left hanging: "{{ stuck | join('\\n') }}"
      Done: "{{ done | join('\\n') }}"
      Undone: "{{ undone | join('\\n') }}"
      Not done: "{{ not_done | join('\\n') }}"
      Trace: "{{ trace | join('\\n') }}"
      To answer: >-
        {% if requester != null %}Talk in this thread stays here. To write to {{ requester }}, start with "reply:", or
        outside the thread with "reply {{ number }}:".{% endif %}
      Status: "{{ status }}"
  zh:
    title: 工单 {{ number }}
    text: "{{ summary }}"
    facts:
      来自: "{{ requester if requester != null }}"
      最近的消息: "{{ said | join('\\n') }}"
      出错位置: "{{ failure }}"
      遗留未撤销: "{{ stuck | join('\\n') }}"
      已完成: "{{ done | join('\\n') }}"
      已撤销: "{{ undone | join('\\n') }}"
      未执行: "{{ not_done | join('\\n') }}"
      经过: "{{ trace | join('\\n') }}"
      如何回复: "{% if requester != null %}话题内的讨论仅内部可见。要发给{{ requester }}，请以“回复：”开头；在话题外则用“回复 {{ number }}：”。{% endif %}"
      状态: "{{ status }}"
ticket_heading: {en: "Ticket {{ number }}", zh: "工单 {{ number }}"}
ticket_person_wanted: {en: They have asked for a person., zh: 对方要求转人工。}
ticket_misunderstood: {en: I have failed to understand them three times in a row., zh: 我连续三次没能理解对方的意思。}
ticket_restored:
  en: >-
    My records were restored from an earlier state, in which a request of {{ at | time }} to {{ action }} was still waiting.
    It may have been carried out since. Please check, and say what you find.
  zh: 我的记录恢复到了较早的状态，其中{{ at | time }}的“{{ action }}”还在等待，但之后可能已经执行过。请核实后点选结果。
ticket_reminder:
  en: "Ticket {{ number }} is still open{{ ', with ' ~ owner if owner != null else ', and nobody has claimed it' }}."
  zh: "工单 {{ number }} 仍未解决，{{ '负责人是' ~ owner if owner != null else '还没有人认领' }}。"
button_claim: {en: Claim, zh: 认领}
button_reassign: {en: Reassign, zh: 转交}
button_hand_back: {en: Hand back, zh: 交还机器人}
button_undone: {en: I undid it, zh: 已手动撤销}
ticket_undone: {en: "{{ name }} undid it by hand, at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}手动撤销。"}
button_reopen: {en: Reopen, zh: 重新打开}
ticket_claimed: {en: "Claimed by {{ name }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}认领。"}
ticket_assigned: {en: "{{ by }} gave it to {{ name }} at {{ at | time }}.", zh: "{{ by }}已于{{ at | time }}转交给{{ name }}。"}
ticket_moved: {en: "{{ name }} passed it to {{ team }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}转给 {{ team }}。"}
ticket_climbed: {en: "Not taken up in time, so it went to {{ team }} at {{ at | time }}.", zh: "未及时处理，已于{{ at | time }}升级到 {{ team }}。"}
ticket_handed_back:
  en: "{{ name }} handed the conversation back to the bot at {{ at | time }}."
  zh: "{{ name }}已于{{ at | time }}把会话交还机器人。"
ticket_gone_quiet: {en: "Idle, so the bot took the conversation back at {{ at | time }}.", zh: "长时间无人跟进，机器人已于{{ at | time }}接回会话。"}
ticket_resolved: {en: "Resolved by {{ name }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}解决。"}
ticket_reopened: {en: "Reopened by {{ name }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}重新打开。"}
ticket_is_yours: {en: "{{ name }} has given you ticket {{ number }}. {{ summary }}", zh: "{{ name }}把工单 {{ number }} 转交给了你。{{ summary }}"}
reassign_to: {en: "Who should have ticket {{ number }}?", zh: "工单 {{ number }} 转交给谁？"}
already_claimed: {en: "{{ name }} has it already. Use Reassign to take it over.", zh: "{{ name }}已经认领了。要接手请点“转交”。"}
verdict_first: {en: "A run waits on this ticket. Say whether it happened, which also closes it.", zh: 有任务在等这张工单的结论。请点选是否生效，工单会随之关闭。}
requester_said:
  en: "{{ name }}: {{ text }}{{ ' (I could not fetch ' ~ (lost | join) ~ '.)' if lost | length > 0 }}"
  zh: "{{ name }}：{{ text }}{{ '（没能取到' ~ (lost | join) ~ '）' if lost | length > 0 }}"
reply_sent: {en: "✓ Sent to {{ name }}.", zh: "✓ 已发给{{ name }}。"}
reply_not_delivered: {en: "✗ Not delivered to {{ name }}.", zh: "✗ 没能发给{{ name }}。"}
reply_files_lost: {en: "✗ Not sent: I could not fetch {{ lost | join }}.", zh: "✗ 未发送：没能取到{{ lost | join }}。"}
reply_to_nobody: {en: "✗ Not sent: this ticket is closed, or has nobody to write to.", zh: ✗ 未发送：工单已关闭，或没有可回复的人。}
reply_to_another: {en: "✗ Not sent: this is the thread of ticket {{ number }}.", zh: "✗ 未发送：这里是工单 {{ number }} 的话题。"}
reply_is_empty: {en: "✗ Not sent: there was nothing after the colon.", zh: ✗ 未发送：冒号后面没有内容。}
which_ticket:
  en: '✗ Not sent: I cannot tell which open ticket you mean. Write in its thread, or start with "reply NUMBER:".'
  zh: ✗ 未发送：不确定是哪张工单。请在工单的话题里回复，或以“回复 工单号：”开头。
ticket_unknown:
  en: >-
    At {{ at | time }} I set out to {{ action }}, and cannot tell whether it took effect. Please check, and say what you
    find.
  zh: "{{ at | time }}发起了“{{ action }}”，无法确定是否已生效。请核实后点选结果。"
ticket_undeliverable:
  en: "I could not deliver a message to {{ chat }} (cause: {{ cause }}).{% if words != null %} It said: {{ words }}{% endif %}"
  zh: "有一条消息没能发到 {{ chat }}（原因：{{ cause }}）。{% if words != null %}内容是：{{ words }}{% endif %}"
ticket_set_aside:
  en: >-
    {% if kind == "conversation" %}A message or click in {{ subject }}'s conversation
    {%- elif kind == "outbox" %}A message for the chat {{ subject }}
    {%- elif kind == "ticket" %}An update to ticket {{ subject }}
    {%- else %}A piece of background work ({{ kind }}: {{ subject }}){% endif %}
    made me fail again and again, so I have set it aside. It has not been dealt with.
    {% if again %}I will try again in {{ again | duration }}. {% endif %}The log has the cause.
  zh: >-
    {% if kind == "conversation" %}{{ subject }} 的会话里有一条消息或点击
    {%- elif kind == "outbox" %}发往会话 {{ subject }} 的一条消息
    {%- elif kind == "ticket" %}工单 {{ subject }} 的一次更新
    {%- else %}一项后台任务（{{ kind }}：{{ subject }}）{% endif %}反复引发程序故障，已搁置，没有处理。
    {%- if again %}{{ again | duration }}后会再试。{% endif %}原因见日志。
set_aside:
  en: A fault on my side kept me from handling that. I have set it aside, and reported it to whoever runs this bot.
  zh: 我这边出了故障，这条没能处理。已先搁置，并报告给了管理员。
overloaded:
  en: >-
    I am too busy just now, so I have done nothing about
    {% if count == 1 %}your message. Please send it{% else %}your last {{ count }} messages. Please send them{% endif %}
    again in a few minutes. "Stop" and buttons still work.
  zh: >-
    我现在太忙，你刚才的{% if count > 1 %} {{ count }} 条{% endif %}消息没有处理，请过几分钟再发一次。“停止”和按钮仍然可用。
button_happened: {en: It happened, zh: 已生效}
button_did_not_happen: {en: It did not, zh: 未生效}
button_resolve: {en: Resolve, zh: 已解决}
ticket_happened: {en: "{{ name }} found at {{ at | time }} that it happened.", zh: "{{ name }}于{{ at | time }}核实：已生效。"}
ticket_did_not_happen: {en: "{{ name }} found at {{ at | time }} that it did not happen.", zh: "{{ name }}于{{ at | time }}核实：未生效。"}
ticket_closed: {en: "{{ name }} has resolved ticket {{ number }}.", zh: "{{ name }}已解决工单 {{ number }}。"}
ticket_notices_wait:
  en: "Since {{ since | time }} I cannot {{ action }}: {{ reason }}. People's notices wait until I can."
  zh: "从{{ since | time }}起无法{{ action }}：{{ reason }}。恢复之前，通知暂时发不出去。"
ticket_closed_rate:
  en: "{{ name }} has resolved ticket {{ number }}. How did we do?"
  zh: "{{ name }}已解决工单 {{ number }}。这次服务还满意吗？"
ticket_rated_bad:
  en: I am sorry. The team has been told. If it is not settled, press Reopen.
  zh: 很抱歉，已转告团队。如果问题还没解决，请点“重新打开”。
ticket_was_rated_bad: {en: "{{ name }} was not satisfied with how this ended.", zh: "{{ name }}对处理结果不满意。"}
suggested_reply: {en: "Suggested reply to {{ name }} (not sent)", zh: "给{{ name }}的建议回复（尚未发送）"}
button_send_reply: {en: Send this reply, zh: 发送这条回复}
suggestion_is_gone:
  en: That reply has been sent already, or a newer one has been suggested. I sent nothing now.
  zh: 这条回复已经发过，或已有更新的建议，这次没有发送。
offer_person_upset: {en: I am sorry about this. Would you like a person to take over?, zh: 很抱歉给你添麻烦了。需要转人工吗？}
offer_person_failed: {en: I do not seem to be helping. Would you like a person to take over?, zh: 看来我没帮上忙。需要转人工吗？}
button_human: {en: Talk to a person, zh: 转人工}
rate_request: {en: How did I do?, zh: 这次服务还满意吗？}
button_good: {en: 👍 Good, zh: 👍 满意}
button_bad: {en: 👎 Not good, zh: 👎 不满意}
rated_good: {en: Thank you!, zh: 谢谢你的评价！}
rated_bad: {en: I am sorry. Would you like a person to look at it?, zh: 很抱歉。需要请人工客服再看看吗？}
ticket_not_yours:
  en: Only the team that this ticket went to can act on it. It stays open.
  zh: 只有负责这张工单的团队才能处理，工单仍然有效。
too_early_to_tell:
  en: The call may still arrive in the next {{ seconds | duration }}. Please look again after that, and press then.
  zh: 指令在{{ seconds | duration }}内仍可能到达。请过后再核实一次，然后再点。

# Tickets, as their requester sees them
person_called:
  en: I have asked for a person (ticket {{ number }}), who will answer you here.
  zh: 已为你转人工（工单 {{ number }}），同事会在这里回复你。
no_team: {en: No team has been set up to take over from me. Please tell whoever runs this bot., zh: 还没有设置接手的人工团队，请联系管理员。}
added_to_ticket:
  en: I can't help with that myself, so I have added it to ticket {{ number }}.
  zh: 这条我处理不了，已转到工单 {{ number }}。
team_is_away:
  en: The team is not at work now. They will see ticket {{ number }} from {{ opens | time }}.
  zh: 现在不是工作时间，同事{{ opens | time }}起会处理工单 {{ number }}。
person_joined:
  en: "{{ name }} has taken ticket {{ number }}. What you write here now goes to them."
  zh: "{{ name }}已接手工单 {{ number }}，你在这里发的消息会转给对方。"
staff_said: {en: "{{ name }}: {{ text }}", zh: "{{ name }}：{{ text }}"}
files_lost: {en: "I could not pass on {{ lost | join }}. Please send it again, under 20 MB.", zh: "{{ lost | join }}没能转过去，请重发（20 MB 以内）。"}
bot_is_back: {en: "{{ name }} has handed you back to me. Ticket {{ number }} stays open.", zh: "{{ name }}已把会话交还给我，工单 {{ number }} 仍在处理。"}
ticket_climbed_for_you: {en: "Ticket {{ number }} has waited too long, so I have passed it up a level.", zh: "工单 {{ number }} 等得太久，已升级处理。"}
ticket_still_waits: {en: "Ticket {{ number }} is still waiting. I have reminded the team.", zh: "工单 {{ number }} 还在等待，我已催办。"}
ticket_open_again: {en: "Ticket {{ number }} is open again.", zh: "工单 {{ number }} 已重新打开。"}
