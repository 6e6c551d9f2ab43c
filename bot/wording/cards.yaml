# Cards
card:
  en:
    title: "{{ action | sentence }}?"
    text: "{{ preview }}"
    facts:
      Details: "{{ details | join('\\n') }}"
      Risk: "{{ risk }}"
      Checked: "{{ checked | join(' ') }}"
      Asked by: "{{ requester }}"
      Needs: "Confirmation from {{ who }} by {{ expires | time }}"
  zh:
    title: "确认{{ action }}？"
    text: "{{ preview }}"
    facts:
      明细: "{{ details | join('\\n') }}"
      风险: "{{ risk }}"
      已核对: "{{ checked | join('') }}"
      申请人: "{{ requester }}"
      审批: "需由{{ who }}在{{ expires | time }}前确认"
card_files: {en: "The files for “{{ title }}”", zh: "“{{ title }}”的附件"}
card_code:
  en: Or write "confirm {{ code }}" or "reject {{ code }}".
  zh: 也可以发送“确认 {{ code }}”或“拒绝 {{ code }}”。
no_such_code:
  en: I find no card with the code {{ code }}, so I have done nothing. Please check the code, or use the button.
  zh: 没有找到编号为 {{ code }} 的卡片，未执行任何操作。请核对编号，或直接点按钮。
button_confirm: {en: Confirm, zh: 确认}
button_reject: {en: Reject, zh: 拒绝}
with_role:
  en: >-
    {{ count ~ " people with the role" if count > 1 else "an" if role[0] in "aeiou" else "a" }}
    {{ role }}{{ " for " ~ scope if scope != "" }}
  zh: "{{ count ~ '位' if count > 1 }}{{ scope ~ ' 的' if scope != '' }}{{ role }}"
card_progress: {en: "Confirmed by {{ names | join }}. Still needs {{ who }}.", zh: "{{ names | join }}已确认，还需{{ who }}确认。"}
card_confirmed: {en: "Confirmed by {{ names | join }} at {{ at | time }}.", zh: "{{ names | join }}已于{{ at | time }}确认。"}
card_reminder:
  en: "Still waiting for {{ who }}, until {{ expires | time }}: {{ title }}"
  zh: "还在等{{ who }}确认，{{ expires | time }}过期：{{ title }}"
card_after_outage:
  en: "I was away, and may have missed a click. This still waits for {{ who }}, until {{ expires | time }}: {{ title }}"
  zh: "我刚才离线，可能漏掉了点击。这张卡片还在等{{ who }}确认，{{ expires | time }}过期：{{ title }}"
already_confirmed:
  en: "{{ name }}, you have confirmed this already. It still needs {{ who }}."
  zh: "{{ name }}，你已经确认过了，还需{{ who }}确认。"
card_paused:
  en: An admin has paused all writes, so nothing was done. The card stays open; press it again when they resume.
  zh: 管理员已暂停所有写入，未执行任何操作。卡片仍然有效，恢复后请再点一次。
say_why:
  en: 'To tell {{ requester }} why, write "reason {{ number }}:" and your words.'
  zh: 如需告诉{{ requester }}原因，请发送“原因 {{ number }}：”加上你的话。
which_rejection:
  en: 'I have passed nothing on. Start with {% for each in cards %}"reason {{ each.number }}:" for {{ each.requester }}{{ "." if loop.last else ", or " }}{% endfor %}'
  zh: "还没有转告。{% for each in cards %}给{{ each.requester }}请以“原因 {{ each.number }}：”开头{{ '。' if loop.last else '；' }}{% endfor %}"
reason_given: {en: "Why {{ name }} would not {{ action }}: {{ reason }}", zh: "{{ name }}不同意{{ action }}的原因：{{ reason }}"}
reason_passed_on: {en: "I have passed that on to {{ requester }}.", zh: "已转告{{ requester }}。"}
overtaken:
  en: Another request got there first, so I did not {{ action }} for this one. Ask again if it is still needed.
  zh: 另一个请求已先一步执行，这次没有{{ action }}。如仍需要请重新发起。
changed:
  en: Something that the card rested on has changed, so it no longer counts. I am checking afresh before I {{ action }}.
  zh: 卡片所依据的情况有变，原卡片已作废。{{ action }}之前，我重新核对一遍。
card_rejected: {en: "Rejected by {{ name }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}拒绝。"}
card_withdrawn: {en: "Withdrawn by {{ name }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}撤回。"}
card_replaced: {en: Replaced by a newer request., zh: 已被新的请求取代。}
card_expired: {en: Expired without a decision., zh: 无人确认，已过期。}
card_void: {en: No longer valid., zh: 已作废。}
card_not_yours:
  en: >-
    {{ name }}, {% if own %}you cannot confirm your own request{% else %}only {{ who }} can decide this{% endif %}.
    Nothing was done, and the card stays open.
  zh: "{{ name }}，{% if own %}不能审批自己的申请{% else %}这需要{{ who }}来确认{% endif %}。未执行任何操作，卡片仍然有效。"
press_the_card:
  en: A typed yes could be meant for anyone, so it confirms nothing. Please use the button on the card, or its code.
  zh: 文字回复可能是发给别人的，不算确认。请点卡片上的按钮，或带上卡片的编号。
rejected:
  en: "{{ name }} rejected it, so I did not {{ action }}."
  zh: "{{ name }}拒绝了，没有{{ action }}。"
expired:
  en: >-
    The card ran out of time, so I did not {{ action }}. Ask again if you still want
    it.
  zh: "卡片已过期，没有{{ action }}。如仍需要请重新发起。"
no_approver:
  en: To {{ action }} I need confirmation from {{ who }}, and I can reach nobody who may give it.
  zh: "{{ action }}需要{{ who }}确认，但联系不到有权确认的人。"
