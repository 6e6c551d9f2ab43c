# Memory, and the bot about itself
note_kept:
  en: I will remember that for {{ seconds | duration }}. Ask "what do you remember" to see or erase it.
  zh: 记下了，保留{{ seconds | duration }}。问“你记得什么”可以查看或清除。
note_refused:
  en: I keep up to {{ most }} notes of up to {{ longest }} characters, so I have not kept that one.
  zh: 最多能记{{ most }}条，每条不超过{{ longest }}字，这条没有记下。
notes_dropped: {en: "I have forgotten {{ 'that' if count == 1 else 'those ' ~ count ~ ' notes' }}.", zh: "已忘掉{{ count }}条。"}
memory:
  en:
    text: >-
      {{ "You have asked me to remember nothing." if notes | length == 0 }} I also keep your messages, and which things your
      requests were about. Say "forget" and some words of a note to drop it, or "forget everything" to erase it all.
    facts:
      You asked me to remember: |
        {% for note in notes %}
        {{ note.text }} (until {{ note.until | date }})
        {% endfor %}
      Named lately: "{{ named | join }}"
  zh:
    text: "{{ '你没有让我记过什么。' if notes | length == 0 }}我还保存着你发过的消息，以及各次请求涉及的对象。发送“忘掉”加上其中几个字可以删掉一条，发送“清除记忆”可以全部清除。"
    facts:
      你让我记住的: |
        {% for note in notes %}
        {{ note.text }}（保留到{{ note.until | date }}）
        {% endfor %}
      最近提到: "{{ named | join }}"
memory_erased:
  en: I have erased your notes, your messages and what you named. Open requests, tickets and the record of what I did stay.
  zh: 你的备忘、消息和提到过的内容都已清除。未结束的请求、工单和我的操作记录仍会保留。
whoami:
  en: >-
    {% if stranger %}I don't know you. Your account is {{ account }}.{% else %}You are {{ name }} ({{ id }}), with
    {{ "no role" if roles | length == 0 else ("the role " if roles | length == 1 else "the roles ") ~ (roles | join) }}.{% endif %}
    {{ "You may use: " ~ (agents | join) ~ "." if agents | length > 0 else "Nothing here is open to you." }}{{
    " This chat's id is " ~ chat ~ "." if chat != "" }}
  zh: >-
    {% if stranger %}我还不认识你。你的账号是 {{ account }}。{% else %}你是{{ name }}（{{ id }}），{{
    "没有角色" if roles | length == 0 else "角色是 " ~ (roles | join) }}。{% endif %}{{
    "可以使用：" ~ (agents | join) ~ "。" if agents | length > 0 else "目前没有可用的功能。" }}{{ "本群的 id 是 " ~ chat ~ "。" if chat != "" }}
why:
  en:
    text: >-
      I took your request as "{{ title }}"{{ " for " ~ (slots | join) if slots | length > 0 }}, {{
      {"rule": "by its exact wording", "dictionary": "by the action and the name in it", "model": "on the language model's reading",
      "classifier": "since it is like the examples that I have (" ~ sure ~ "% sure)", "": "from a button or what came before"}[layer] }}.
      My answer rests on these steps and nothing else.
    facts: {Steps: "{{ steps | join('\\n') }}"}
  zh:
    text: >-
      我把你的请求理解为“{{ title }}”{{ "（" ~ (slots | join) ~ "）" if slots | length > 0 }}，依据是{{
      {"rule": "固定的说法", "dictionary": "其中的动作和名称", "model": "语言模型的判断",
      "classifier": "它和我学过的例句相近（把握 " ~ sure ~ "%）", "": "按钮或前面的对话"}[layer] }}。结论只来自下面这些步骤。
    facts: {步骤: "{{ steps | join('\\n') }}"}
nothing_to_explain: {en: I have given you no answer here that I could explain., zh: 这里还没有可以解释的回答。}
trace_recalled_turns: {en: "Took {{ value }} from what you said before", zh: "根据前面的对话，指的是 {{ value }}"}
trace_recalled_tasks: {en: "Took {{ value }} from your requests of that day", zh: "根据你那天的请求，指的是 {{ value }}"}
trace_recalled_notes: {en: "Took {{ value }} from what you asked me to remember", zh: "根据你让我记住的内容，指的是 {{ value }}"}
