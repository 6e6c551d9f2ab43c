# Incidents: trouble with the bot itself
incident:
  en:
    title: "{{ level }} incident: {{ what }}"
    text: "{{ troubles | join('\\n') }}{{ '\\nAnd ' ~ more ~ ' more.' if more > 0 }}"
    facts:
      Failing runs: "{{ runs | join('\\n') }}"
      Last change: "{{ changes | join('\\n') }}"
      Depends on: "{{ systems | join('\\n') }}"
      Status: "{{ status }}"
  zh:
    title: "机器人异常（{{ level }}）：{{ what }}"
    text: "{{ troubles | join('\\n') }}{{ '\\n另有' ~ more ~ '项。' if more > 0 }}"
    facts:
      出错最多: "{{ runs | join('\\n') }}"
      最近变更: "{{ changes | join('\\n') }}"
      依赖情况: "{{ systems | join('\\n') }}"
      状态: "{{ status }}"
incident_critical: {en: Critical, zh: 紧急}
incident_major: {en: Major, zh: 严重}
incident_minor: {en: Minor, zh: 一般}
incident_of_input_compliance: {en: tools are given bad input, zh: 工具入参不合契约}
incident_of_tool_success: {en: tool calls are failing, zh: 工具调用成功率过低}
incident_of_output_fulfilment: {en: runs end without their answer, zh: 任务没能给出结果}
incident_of_intent_accuracy: {en: people rate answers as wrong, zh: 回答被评为不对的太多}
incident_of_reflection_rate: {en: results fail my checks, zh: 自检不通过的太多}
incident_of_trace_coverage: {en: traces have gaps, zh: 执行轨迹不完整}
incident_of_queue_age: {en: messages wait too long, zh: 消息排队太久}
incident_of_channel: {en: a channel is down, zh: 消息通道中断}
incident_whole: {en: In all, zh: 总体}
incident_share:
  en: "{{ name }}: {{ value }} ({{ count }} of {{ of }} since {{ since | time }}). The {{ 'limit' if limit else 'target' }} is {{ target }}."
  zh: "{{ name }}：{{ value }}（{{ since | time }}以来 {{ count }}/{{ of }}），{{ '上限' if limit else '目标' }} {{ target }}。"
incident_queue_age:
  en: Since {{ since | time }} messages have waited over {{ seconds | duration }} for a worker.
  zh: "{{ since | time }}以来，消息排队超过{{ seconds | duration }}。"
incident_channel:
  en: "{{ name }} has been down since {{ since | time }}. The log has the cause."
  zh: "{{ name }} 从{{ since | time }}起不通，原因见日志。"
incident_runs:
  en: "{{ flow }}, {{ count }}×: {{ reason }} (run {{ run }})"
  zh: "{{ flow }} {{ count }}次：{{ reason }}（任务 {{ run }}）"
incident_rated_wrong: {en: rated as wrong, zh: 被评为不对}
incident_change:
  en: >-
    {{ names | join }}: {% if change == "binding" %}address or code, {{ at | time }}{% elif change == "definition"
    %}definition, {{ at | time }}{% else %}none since {{ at | time }}{% endif %}
  zh: >-
    {{ names | join }}：{{ at | time }}{% if change == "binding" %}改过地址或代码{% elif change == "definition" %}改过定义{% else %}以来没有改动{% endif %}
incident_system:
  en: >-
    {{ name }} {{ 'passes' if answers else 'fails' }} its connection test.{% if of > 0 %} {{ worked }} of {{ of }} other
    calls to it worked.{% endif %}
  zh: "{{ name }} 连接测试{{ '正常' if answers else '不通过' }}。{% if of > 0 %}其他调用成功 {{ worked }}/{{ of }}。{% endif %}"
incident_tool:
  en: "{{ name }}{{ ', the fallback of ' ~ stands_in if stands_in != '' }}: {{ worked }} of {{ of }} calls worked."
  zh: "{{ name }}{{ '（' ~ stands_in ~ ' 的备用）' if stands_in != '' }}：调用成功 {{ worked }}/{{ of }}。"
incident_pool:
  en: "The longest wait was {{ seconds | duration }}, with up to {{ use }}% of the workers busy."
  zh: "最长等待{{ seconds | duration }}，并发占用最高 {{ use }}%。"
incident_slow: {en: "{{ name }} takes up to {{ seconds }} s.", zh: "{{ name }} 单次耗时可达 {{ seconds }} 秒。"}
incident_button: {en: I will take it, zh: 我来处理}
incident_taken: {en: "{{ name }} took it at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}接手。"}
incident_has_owner: {en: "{{ name }} has taken it already.", zh: "{{ name }}已经接手了。"}
incident_unanswered: {en: "Nobody has taken it since {{ since | time }}.", zh: "{{ since | time }}至今无人接手。"}
incident_still_open:
  en: "{{ level }} incident, and nobody has taken it: {{ what }}. {{ troubles | first }}"
  zh: "机器人异常（{{ level }}）仍无人接手：{{ what }}。{{ troubles | first }}"
incident_spread:
  en: "The incident has spread: {{ what }}.\n{{ troubles | join('\\n') }}"
  zh: "异常范围扩大：{{ what }}。\n{{ troubles | join('\\n') }}"
incident_over:
  en: "✓ The incident “{{ what }}” is over, after {{ seconds | duration }}."
  zh: "✓ 异常“{{ what }}”已恢复，持续了{{ seconds | duration }}。"
incident_gone_quiet:
  en: I have closed the incident “{{ what }}”. It has had no new samples for a day, so I cannot tell whether it is mended.
  zh: 异常“{{ what }}”已关闭：一天没有新的样本，无法确认是否已经修复。
incident_switched_off:
  en: I have closed the incident “{{ what }}”, since this kind has been switched off.
  zh: 异常“{{ what }}”已关闭：这类提醒已停用。

# For admins
writes_paused:
  en: All writes are paused. New ones become tickets, and cards cannot be confirmed, until you say "resume writes".
  zh: 已暂停所有写入。新的写入会转成工单，卡片暂不能确认；发送“恢复写入”可恢复。
writes_resumed: {en: Writes are allowed again., zh: 已恢复写入。}
no_findings: {en: No check has failed since the last was marked fixed., zh: 没有待处理的自检问题。}
finding:
  en:
    title: "{{ subject }}: {{ measure }} ({{ kind }})"
    text: "Failed {{ 'once' if count == 1 else count ~ ' times since ' ~ (first | time) }}, last at {{ last | time }}."
    facts: {Score: "{{ score }}, and needs {{ threshold }}", Fell short: "{{ culprits | join('; ') }}", Mend: "{{ mend }}"}
  zh:
    title: "{{ subject }}：{{ {'completeness': '完整性', 'consistency': '一致性', 'freshness': '时效'}[measure] }}（{{ {'data': '数据', 'plan': '流程', 'rule': '规则'}[kind] }}问题）"
    text: "{{ first | time }}以来失败{{ count }}次，最近一次是{{ last | time }}。"
    facts: {得分: "{{ score }}，要求 {{ threshold }}", 未达标: "{{ culprits | join('；') }}", 建议: "{{ mend }}"}
mend_data: {en: "Check the source and its `rename` mapping, or give the tool a fallback.", zh: 检查数据源和字段映射，或给工具加一个备用来源。}
mend_plan: {en: "Check the step's arguments and order, or give it an alternative.", zh: 检查这一步的参数和顺序，或加一个备选工具。}
mend_rule: {en: Check that the rule and its threshold still fit the business., zh: 确认这条规则和阈值是否仍符合业务。}
button_fixed: {en: Mark fixed, zh: 标记已修复}
finding_fixed: {en: "Marked fixed. If it fails again, it starts a new count.", zh: 已标记修复。再次出现会重新计数。}
cause_flow: {en: the flow passes this case to a person, zh: 流程规定这种情况转人工}
cause_unknown: {en: nobody could tell whether a change was made, zh: 无法确认操作是否生效}
cause_undo: {en: a change could not be undone, zh: 有操作没能撤销}
cause_gateway_held: {en: the answer was held for a reviewer, zh: 回复被拦下等待审核}
cause_gateway_blocked: {en: the answer broke a rule, zh: 回复违反规则被拦截}
cause_card_rejected: {en: its card was rejected, zh: 审批被驳回}
cause_answer_discarded: {en: a reviewer discarded the answer, zh: 回复被审核人作废}
cause_answer_sent: {en: "the answer was held, and a reviewer found it fit to send", zh: 回复被拦下，审核后确认可以发送}
