# Alerts
alert_events: {en: events, zh: 事件}
alert_level:
  en: "{{ level }}"
  zh: '{{ {"info": "提示", "warning": "警告", "fault": "故障"}[level] if level in ["info", "warning", "fault"] else level }}'
alert_title:
  en: "#{{ subject }} {{ level }}{{ ' ' ~ code if code != '' }}{{ ': ' ~ text if text != '' }}"
  zh: "#{{ subject }} {{ level }}{{ ' ' ~ code if code != '' }}{{ '：' ~ text if text != '' }}"
alert_no_findings: {en: I have no findings yet. Press Details to ask for them., zh: 暂时还没有分析结果，可以点“详情”再查。}
alert_not_listed: {en: "#{{ subject }} is not on my list, so I have not looked into it.", zh: "清单里没有 #{{ subject }}，未作分析。"}
alert_plans_unread: {en: "I could not read the planned work, so this may be a part of it.", zh: 读不到作业计划，无法确定这是否由计划内作业引起。}
alert_codes:
  en: >-
    This episode: {% for each in codes %}{{ each.count }} × {{ each.code ~ " " if each.code != "" }}{{ each.text }}; {% endfor
    %}{{ others ~ " × others; " if others > 0 }}{{ opener.code if opener.code != "" else opener.text }} came first.
  zh: >-
    本轮：{% for each in codes %}{{ each.code ~ " " if each.code != "" }}{{ each.text }} × {{ each.count }}；{% endfor
    %}{{ "其他 × " ~ others ~ "；" if others > 0 }}最先出现的是 {{ opener.code if opener.code != "" else opener.text }}。
alert_standing:
  en: |
    {{ called | sentence }} in this episode: {{ count }}, {{ "at " ~ (first | time) if count == 1 else "first " ~ (first | time) ~ ", last " ~ (last | time) }}
    {% if taken_by != null %}
    {{ taken_by }} is on it since {{ taken_at | time }}
    {% endif %}
    {% if muted_until != null %}
    Muted until {{ muted_until | time }}
    {% endif %}
  zh: |
    本轮{{ called }}共{{ count }}条，{{ first | time if count == 1 else "最早" ~ (first | time) ~ "，最近" ~ (last | time) }}
    {% if taken_by != null %}
    {{ taken_by }}已于{{ taken_at | time }}接手
    {% endif %}
    {% if muted_until != null %}
    已静音至{{ muted_until | time }}
    {% endif %}
alert_button_on_it: {en: I'm on it, zh: 我来处理}
alert_button_mute: {en: Mute until, zh: 静音至…}
alert_button_details: {en: Details, zh: 详情}
alert_button_mute_hour: {en: "{{ until }}", zh: "{{ until }}"}
alert_button_mute_shift: {en: Shift end, zh: 本班结束}
alert_button_mute_day: {en: Tomorrow, zh: 明天此时}
alert_button_unmute: {en: Unmute, zh: 取消静音}
alert_button_unmute_one: {en: "Unmute #{{ subject }}", zh: "恢复 #{{ subject }}"}
alert_just_taken: {en: "{{ name }} has just taken #{{ subject }}.", zh: "{{ name }}刚刚接手了 #{{ subject }}。"}
alert_may_not_mute: {en: "{{ name }}, muting and unmuting #{{ subject }} is not open to you. Nothing has changed.", zh: "{{ name }}，你没有权限设置或取消 #{{ subject }} 的静音，未作改动。"}
alert_mute_until:
  en: {title: "Mute #{{ subject }}", text: "Until when: in an hour, the end of this shift, or this time tomorrow?"}
  zh: {title: "#{{ subject }} 静音", text: 静音到什么时候？可选一小时后、本班结束或明天此时。}
alert_not_muted:
  en: {title: "Mute #{{ subject }}", text: "Nobody chose a time, so nothing has changed."}
  zh: {title: "#{{ subject }} 静音", text: 没有人选择时间，未作改动。}
alert_muted:
  en:
    title: "Mute #{{ subject }}"
    text: "{{ name }} muted it until {{ until | time }}.{{ ' Anything graver than ' ~ level ~ ' is still announced.' if not wholly }}"
  zh:
    title: "#{{ subject }} 静音"
    text: "{{ name }}已将它静音至{{ until | time }}。{{ '比' ~ level ~ '更严重的仍会通知。' if not wholly }}"
alert_mute_over:
  en:
    title: "Mute #{{ subject }}"
    text: "{{ lifted_by ~ ' ended it' if lifted_by != null else 'It ended' }} at {{ at | time }}. {{ called | sentence }} meanwhile: {{ held }}."
  zh:
    title: "#{{ subject }} 静音"
    text: "{{ lifted_by ~ '已于' ~ (at | time) ~ '取消静音' if lifted_by != null else '已于' ~ (at | time) ~ '到期' }}，期间有{{ held }}条{{ called }}。"
alert_lifted: {en: "#{{ subject }} is no longer muted.", zh: "#{{ subject }} 已取消静音。"}
alert_mutes:
  en: |
    {% if mutes | length == 0 %}
    Nothing is muted.
    {% elif named != null %}
    #{{ named }} is not muted. These are:
    {% endif %}
    {% for each in mutes %}
    #{{ each.subject }}: muted by {{ each.name }} until {{ each.until | time }}. {{ each.called | sentence }} meanwhile: {{ each.held }}.
    {% endfor %}
  zh: |
    {% if mutes | length == 0 %}
    目前没有静音。
    {% elif named != null %}
    #{{ named }} 没有静音。正在静音的有：
    {% endif %}
    {% for each in mutes %}
    #{{ each.subject }}：{{ each.name }}静音至{{ each.until | time }}，期间有{{ each.held }}条{{ each.called }}。
    {% endfor %}
alert_digest:
  en:
    title: "{{ called | sentence }} from {{ first | time }} to {{ last | time }}: {{ count }}"
    text: |
      {% for each in lines %}
      #{{ each.subject }}: {{ each.count }}, the last at {{ each.last | time }}. {{ each.level | sentence }} {{ each.code }} {{ each.text }}
      {% endfor %}
      {% if others | length > 0 %}
      Also {{ others | join }}.
      {% endif %}
    note: These came together or late, so I have not looked into each. Press one, or ask me about it.
  zh:
    title: "{{ first | time }}至{{ last | time }}的{{ count }}条{{ called }}"
    text: |
      {% for each in lines %}
      #{{ each.subject }}：{{ each.count }}条，最近一条在{{ each.last | time }}。{{ each.level }} {{ each.code }} {{ each.text }}
      {% endfor %}
      {% if others | length > 0 %}
      另有 {{ others | join }}。
      {% endif %}
    note: 这些是集中出现或延迟收到的，没有逐一分析。可以点按钮，或直接问我。
alert_no_heartbeat: {en: nothing has come from the sender, zh: 发送方一直没有消息}
alert_deaf:
  en:
    title: "I am not hearing {{ called }}"
    text: >-
      Since {{ since | time }} I cannot hear {{ "those of " ~ (subjects | join) if subjects | length > 0 else "any" }}:
      {{ reason }}. Until I say otherwise, silence does not mean that all is well.
  zh:
    title: "收不到{{ called }}"
    text: "从{{ since | time }}起收不到{{ ' ' ~ (subjects | join) ~ ' 的' if subjects | length > 0 else '任何' }}{{ called }}：{{ reason }}。恢复之前，没有通知不代表一切正常。"
alert_hearing_again:
  en:
    title: "{{ 'I am hearing ' ~ called ~ ' again' if ended != null else (called | sentence) ~ ' may have been missed' }}"
    text: |
      {% if ended != null %}
      I could not from {{ since | time }} to {{ ended | time }}.
      {% endif %}
      {% if lost != null %}
      Any {{ "of " ~ (lost.subjects | join) ~ " " if lost.subjects | length > 0 }}between {{ lost.since | time }} and {{ lost.until | time }} may not have reached me.
      {% endif %}
  zh:
    title: "{{ called ~ '已恢复接收' if ended != null else '可能漏收了' ~ called }}"
    text: |
      {% if ended != null %}
      中断时间是{{ since | time }}至{{ ended | time }}。
      {% endif %}
      {% if lost != null %}
      {{ (lost.subjects | join) ~ " 在" if lost.subjects | length > 0 }}{{ lost.since | time }}至{{ lost.until | time }}之间的{{ called }}可能没有收到。
      {% endif %}
