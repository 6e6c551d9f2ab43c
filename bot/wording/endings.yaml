# Endings other than the flow's own
# `action` is a tool's own words for what it does. A phrase that ends a run is followed by `standing`.
standing:
  en: >-
    {% if undone | length > 0 %}Undone: {{ undone | join("; ") }}. {% endif %}{% if done | length > 0 %}Already done:
    {{ done | join("; ") }}. {% endif %}{% if stuck | length > 0 %}Could not be undone: {{ stuck | join("; ")
    }}.{% elif (done | length) + (undone | length) == 0 %}Nothing was changed.{% endif %}
  zh: >-
    {% if undone | length > 0 %}已撤销：{{ undone | join("；") }}。{% endif %}{% if done | length > 0 %}此前已完成：{{
    done | join("；") }}。{% endif %}{% if stuck | length > 0 %}没能撤销：{{ stuck | join("；")
    }}。{% elif (done | length) + (undone | length) == 0 %}没有做任何改动。{% endif %}
sentences: {en: "{{ first }} {{ second }}", zh: "{{ first }}{{ second }}"}
handed_over: {en: "I have handed this to people as ticket {{ number }}.", zh: "已转人工处理，工单号 {{ number }}。"}
partial:
  en: "This may be incomplete: I got only a part when I tried to {{ actions | join }}."
  zh: 结果可能不全：{{ actions | join }}时只拿到了一部分。
preconditions_unmet:
  en: |
    I will not {{ action }} as things are.
    {% for obstacle in obstacles %}
    • {{ obstacle }}
    {% endfor %}
  zh: |
    现在不能{{ action }}。
    {% for obstacle in obstacles %}
    • {{ obstacle }}
    {% endfor %}
could_not: {en: "I could not {{ action }}: {{ reason }}.", zh: "没能{{ action }}：{{ reason }}。"}
already_done: {en: "I will not {{ action }}: that has been done once already.", zh: "不能{{ action }}：这件事已经办过一次了。"}
no_snapshot:
  en: "I did not {{ action }}, since I could not first note how to put it back: {{ reason }}."
  zh: 没有{{ action }}，因为没能先记下原状以备恢复：{{ reason }}。
read_only:
  en: "Writes are switched off, so a person must {{ action }} ({{ details | join(', ') }})."
  zh: 写入已关闭，需要人工{{ action }}（{{ details | join('，') }}）。
check_failed: {en: "What I found did not pass my own checks, so I will not go by it.", zh: 查到的结果没通过自检，不能采用。}
goal_not_reached: {en: I could not get as far as this request needs., zh: 这个请求没能办到要求的程度。}
out_of_time: {en: This request has run out of time., zh: 这个请求已超时。}
out_of_calls: {en: "This request would take more than its {{ limit }} calls.", zh: "这个请求超出了{{ limit }}次调用的上限。"}
undo_delayed:
  en: I have had to stop, and could not yet {{ action }} to undo my work. I will keep trying, and tell you how it ends.
  zh: 事情没能办完，而撤销时暂时没能{{ action }}。我会继续重试，有结果就告诉你。
precondition_unread:
  en: "I could not {{ action }} to check that it is safe: {{ reason }}."
  zh: 没能{{ action }}，无法确认是否安全：{{ reason }}。
busy:
  en: >-
    I will not {{ action }} now: another action on it is under way, or its outcome is not yet known. Ask again once that
    is settled.
  zh: "现在不能{{ action }}：同一对象上还有操作在进行，或结果尚未查明。请等处理完再发起。"
call_failed:
  en: >-
    I could not {{ action }}: {{ reason }}.
    Try again later, or tell whoever runs this bot.
  zh: "没能{{ action }}：{{ reason }}。请稍后再试，或联系管理员。"
not_connected:
  en: "I cannot {{ action }}: this bot is not connected to a system for that."
  zh: 无法{{ action }}：还没有接入相应的系统。
undecidable:
  en: >-
    A value that I need to go on is missing, and I will not guess it.
    Please tell whoever runs this bot.
  zh: "缺少继续所需的数据，我不能靠猜。请联系管理员。"
fault:
  en: >-
    Something went wrong on my side, and I had to stop.
    Please tell whoever runs this bot.
  zh: "我这边出了故障，只能中止。请联系管理员。"
no_longer_allowed:
  en: >-
    The settings changed while this request waited, and no longer allow it.
  zh: "等待期间配置有变动，这个请求已不被允许。"

# Unknown outcomes
settling:
  en: I don't yet know whether the call to {{ action }} took effect. I am finding out, and will not do it twice.
  zh: “{{ action }}”是否已生效还不清楚。我正在核实，不会重复执行。
unknown:
  en: >-
    I cannot tell whether the call to {{ action }} took effect, and I will not try it again. A person will check:
    ticket {{ number }}.
  zh: 无法确定“{{ action }}”是否已生效，我不会再试。已请人工核实，工单号 {{ number }}。
did_not_happen:
  en: >-
    The call to {{ action }} did not take effect, and I have not tried again. Ask again if you still want
    it.
  zh: "“{{ action }}”没有生效，我也没有重试。如仍需要请重新发起。"
