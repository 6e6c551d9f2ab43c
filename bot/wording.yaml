# What the bot itself says. A workspace's wording.yaml may replace any entry.
# `action` is a tool's own words for what it does. A phrase that ends a run is followed by `standing`.

help:
  en: |
    I check things in your systems, show each step, and ask before I change anything. Try:
    {% for example in examples %}
    • {{ example }}
    {% endfor %}
  zh: |
    我可以查询你们的系统，每一步都看得见，做任何改动前都会先征得同意。可以这样问：
    {% for example in examples %}
    • {{ example }}
    {% endfor %}
thanks: {en: You're welcome., zh: 不客气。}
noted: {en: Nothing is waiting for a yes from you., zh: 目前没有等你确认的事。}
not_understood:
  en: |
    That is not something I can help with, or I didn't understand it{{ ", and have not opened the attachment" if files | length > 0 }}, so I have done nothing.
    {% if waiting | length > 0 %}
    The card to {{ waiting | join }} is still open. Say "stop" to withdraw it.
    {% else %}
    You can ask for a person, or for example:
    {% for example in examples %}
    • {{ example }}
    {% endfor %}
    {% endif %}
  zh: |
    这件事我帮不上，或者是没看明白{{ "，附件也没有打开" if files | length > 0 }}，所以什么也没做。
    {% if waiting | length > 0 %}
    “{{ waiting | join }}”的卡片仍然有效，发送“取消”可以撤回。
    {% else %}
    可以发送“转人工”，或者这样问：
    {% for example in examples %}
    • {{ example }}
    {% endfor %}
    {% endif %}
no_access:
  en: >-
    {% if stranger %}I don't know you yet, so I can't help. Your account is {{ account }}.{% else %}None
    of what I do is open to your role.{% endif %} Write "request access" and I will ask an admin.
  zh: "{% if stranger %}我还不认识你，暂时帮不上忙。你的账号是 {{ account }}。{% else %}你的角色还没有可用的功能。{% endif %}发送“申请权限”，我去找管理员开通。"
not_yours:
  en: That is not open to your role, so I have done nothing.
  zh: 你的角色没有这项权限，未执行任何操作。
too_long:
  en: That message has {{ length }} characters and I read up to {{ limit }}, so I have done nothing. Please send a shorter one.
  zh: 这条消息有{{ length }}个字，超过了{{ limit }}字的上限，未作处理。请精简后再发。
too_many_runs:
  en: You already have {{ limit }} requests open here, so I have not started this one. Finish some, or say "stop".
  zh: 你在这里已有{{ limit }}个请求未结束，这一个没有开始。请先处理完，或发送“取消”。
files_not_read:
  en: I have not looked at {{ files | join }}, since this request takes no such file.
  zh: 这个请求用不到{{ files | join }}，所以没有查看。
dictionary_failed:
  en: "I could not {{ action }}: {{ reason }}. Nothing was done. Please try again later."
  zh: 没能{{ action }}：{{ reason }}。未执行任何操作，请稍后再试。
moved_to_private:
  en: That involves personal details, so I'll answer you privately. If nothing arrives, write to me directly.
  zh: 这涉及个人信息，我私信回复你。如果没收到，请直接私信我。
write_privately:
  en: That involves personal details. Please ask me in a direct message.
  zh: 这涉及个人信息，请私信问我。
no_longer_open:
  en: That has already been dealt with, or has expired. Pressing it again did nothing.
  zh: 这件事已经处理过或已过期，再点不会有任何动作。

# Requests that are not orders
late_request:
  en: "Your request of {{ at | time }} reached me late, so I have not acted on it. If you still want it, press the button: {{ request }}."
  zh: 你{{ at | time }}发的请求到得太晚，我没有执行。如果仍然需要，请点下面的按钮：{{ request }}。
only_talk:
  en: "I didn't read that as an order, so I have started nothing. If you do want it, press the button: {{ request }}."
  zh: 这句话不像是在下指令，所以我没有动手。如果确实需要，请点下面的按钮：{{ request }}。
part_left:
  en: "I have not dealt with “{{ parts | join('”, “') }}”. If that is another request, please send it on its own."
  zh: "“{{ parts | join('”、“') }}”这部分我没有处理。如果是另一件事，请单独发给我。"
only_guessed:
  en: "I can only guess what you mean, so I have started nothing. If this is it, press the button: {{ request }}."
  zh: 你的意思我只是猜的，所以没有动手。如果没猜错，请点下面的按钮：{{ request }}。
still_reading:
  en: One moment, I'm still working out what you need.
  zh: 稍等，我还在理解你的意思。
not_scheduled:
  en: "I can't do that later by myself, so I have started nothing. Press the button when the time comes: {{ request }}."
  zh: 我没法定时执行，所以没有动手。到时候请点下面的按钮：{{ request }}。
withdrawn_elsewhere:
  en: Nothing is under way here. If you have just asked for it in another chat, I am stopping it there.
  zh: 这里没有进行中的事。如果你刚在别的会话里发起过，我会在那边停下。
replaced: {en: I have dropped your earlier request for the new one., zh: 之前的请求已取消，改按新的办。}
already_undoing: {en: "That has stopped already, and I am undoing what it did.", zh: 这件事已经停了，我正在撤销已做的部分。}
not_started: {en: "Understood. I have started nothing.", zh: 明白，未执行任何操作。}
left_waiting:
  en: "I have stopped nothing here. Still waiting for confirmation: {{ actions | join('; ') }}. To take one back, press Reject on its card."
  zh: "这里没有停止任何事。仍在等待确认：{{ actions | join('；') }}。如要撤回，请在对应的卡片上点“拒绝”。"
nothing_to_stop: {en: Nothing is under way., zh: 目前没有进行中的事。}
stopped:
  en: "Stopped."
  zh: "已停止。"
too_late_to_stop:
  en: The call to {{ action }} has already left, and I don't yet know what became of it. I will tell you, and then stop.
  zh: “{{ action }}”的指令已经发出，结果还不清楚。查明后我会告诉你，之后不再继续。

intent_not_connected:
  en: 'I understood that as "{{ title }}", which is not connected yet, so I have done nothing. You can ask for a person.'
  zh: 我明白你要的是“{{ title }}”，但这项功能还没有接入，未执行任何操作。可以发送“转人工”。
unsure:
  en: "I'm not sure what you need, so I have done nothing. Is it one of these?{{ ' Your card to ' ~ (waiting | join) ~ ' is still open.' if waiting | length > 0 }}"
  zh: "不太确定你的意思，所以还没动手。是下面哪一项吗？{{ '“' ~ (waiting | join) ~ '”的卡片仍然有效。' if waiting | length > 0 }}"

# Repair
already_made:
  en: >-
    That has already been done: {{ actions | join("; ") }}.
    {{ "I can undo it." if possible else "It cannot be undone. Ask for a person if it was a mistake." }}
  zh: "这件事已经办完了：{{ actions | join('；') }}。{{ '可以撤销。' if possible else '它无法撤销；如果弄错了，请发送“转人工”。' }}"
button_undo: {en: Undo, zh: 撤销}
undoing_as_asked: {en: You asked me to undo it., zh: 已按你的要求处理。}
correction_too_late:
  en: "I have not started the corrected request. If you want it as well, press the button: {{ request }}."
  zh: 更正后的请求还没有开始。如果也需要，请点下面的按钮：{{ request }}。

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

# Questions
back_to_question: {en: "Back to what I asked. {{ question }}", zh: "回到刚才的问题。{{ question }}"}
doubt_impossible: {en: "That date is not in the calendar. Which day do you mean?", zh: 日历上没有这个日期，请问是哪一天？}
doubt_backwards: {en: "That period ends before it begins. Which do you mean?", zh: 这段时间的结束早于开始，请问是哪段时间？}
doubt_ambiguous: {en: "I can read that date in two ways. Please write it like 2027-03-04.", zh: 这个日期有两种读法，请写成 2027-03-04 这样。}
doubt_future: {en: "That time is still to come. Which day do you mean?", zh: 这个时间还没到，请问是哪一天？}
doubt_amount: {en: "I am not sure of the amount. Please write it alone, like 1234.50.", zh: 金额不太确定，请单独发一下，比如 1234.50。}
which: {en: "Which {{ thing }}?", zh: "请问是哪个{{ thing }}？"}
question:
  en: "{% if unknown != null %}I know no {{ thing }} {{ unknown }}. {% endif %}{{ question }}"
  zh: "{% if unknown != null %}没有找到{{ thing }} {{ unknown }}。{% endif %}{{ question }}"
question_not_yours: {en: "That question is for {{ name }}.", zh: "这个问题是问{{ name }}的。"}
question_expired:
  en: I had no answer to my question, so I have dropped the request. Ask again whenever you like.
  zh: 一直没等到回复，这个请求先取消了。需要时再找我。

# Questions with options, and files
which_words: {en: Please tell me more. What exactly is it about?, zh: 请具体说说是什么事？}
which_file: {en: Please send the file., zh: 请把文件发给我。}
button_yes: {en: "Yes", zh: 是}
button_no: {en: "No", zh: 否}
button_all: {en: "{{ 'Both' if count == 2 else 'All ' ~ count }}", zh: "全部{{ count }}项"}
choosing:
  en: "{{ 'There are ' ~ more ~ ' more: type the name of one that is not here. ' if more > 0 }}{{ 'For several, type their numbers, like 1, 2.' if several }}"
  zh: "{{ '还有' ~ more ~ '项没有列出，可以直接输入名称。' if more > 0 }}{{ '要选多项，请输入序号，比如 1、2。' if several }}"
what_for: {en: "What shall I do with it? I have not opened it yet.", zh: 收到了，还没有打开。需要我做什么？}
cannot_listen: {en: "I can't listen to voice messages. Please type it.", zh: 我听不了语音，请打字发给我。}
file_of_no_use:
  en: Nothing that I do takes a file like {{ files | join }}, so I have not opened it. Please tell me in words what you need.
  zh: 我这里用不到{{ files | join }}这类文件，没有打开。请用文字说说需要什么。
an_image: {en: a picture, zh: 图片}
wrong_file:
  en: I can't use {{ files | join }} for this. It takes {{ kinds | join(" or ") }}.
  zh: 这里用不了{{ files | join }}，需要{{ kinds | join("或") }}。
file_refused:
  en: "{{ why }}{{ ' I have taken none of those files.' if others }}"
  zh: "{{ why }}{{ '这几个文件都没有收下。' if others }}"
file_too_large:
  en: "{{ name }} is over {{ megabytes }} MB, which is more than I read. Please send a smaller one."
  zh: "{{ name }}超过了{{ megabytes }} MB的上限，请发一个小一些的。"
file_not_fetched:
  en: "I could not download {{ name }}: {{ 'it is no longer there' if gone else 'the chat service is not answering' }}. Please send it again."
  zh: "没能下载{{ name }}：{{ '文件已经不在了' if gone else '聊天平台没有响应' }}。请重新发送。"
file_empty: {en: "{{ name }} is empty. Please send it again.", zh: "{{ name }}是空文件，请重新发送。"}
too_many_files: {en: "I take up to {{ limit }} files at a time.", zh: "一次最多处理{{ limit }}个文件。"}
file_erased: {en: I no longer have that file. Please send it again., zh: 那个文件我这里已经没有了，请重新发送。}
too_many_items: {en: "That is {{ count }} items, and I take up to {{ limit }} at a time.", zh: "一共{{ count }}项，超过了一次{{ limit }}项的上限。"}
not_open_to_you: {en: A part of that is not open to your role., zh: 其中有一步你的角色没有权限。}
not_an_order: {en: "I didn't read that as an order, so I did not {{ action }}.", zh: "这句话不像是在下指令，所以没有{{ action }}。"}
answered_privately: {en: "The answer is not for everybody here, so I'll send it to you privately.", zh: 答案不适合在群里公开，我私信发给你。}
ask_privately: {en: The answer is not for everybody here. Please ask me in a direct message., zh: 答案不适合在群里公开，请私信问我。}
feedback_noted: {en: "Noted, thank you.", zh: 已记录，谢谢反馈。}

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

# Endings other than the flow's own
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

# Enrolment
access_asked: {en: I have asked an admin. You will hear back here., zh: 已向管理员申请，结果会发在这里。}
access_waits: {en: Your request is still waiting for an admin., zh: 你的申请还在等管理员处理。}
access_declined: {en: An admin has declined your request. You can ask again after a day., zh: 管理员没有同意你的申请，一天后可以再申请。}
access_expired: {en: No admin decided on your request for access in time. You can ask again., zh: 你的权限申请没人处理，已过期，可以重新申请。}
access_has_no_admin:
  en: I can ask no admin just now. Ask whoever runs this bot to add your account, {{ account }}.
  zh: 现在联系不到管理员。请找机器人的负责人添加你的账号：{{ account }}。
access_card:
  en:
    title: Give {{ name }} a role?
    text: People choose their own names and notes, so make sure that you know whose account this is.
    facts: {Account: "{{ account }} on {{ platform }}", Has: "{{ roles | join }}", Note: "{{ note }}"}
  zh:
    title: 给{{ name }}分配角色？
    text: 名字和留言都是对方自己填的，请先确认账号是谁的。
    facts: {账号: "{{ account }}（{{ platform }}）", 已有角色: "{{ roles | join }}", 留言: "{{ note }}"}
access_code:
  en: Press a role, or write "confirm {{ code }}" and one of these, {{ roles | join(", ") }}; or "reject {{ code }}".
  zh: 请点选角色，或发送“确认 {{ code }}”加空格和角色（{{ roles | join("、") }}）；不同意则发送“拒绝 {{ code }}”。
access_given: {en: "{{ name }} gave the role {{ role }} at {{ at | time }}.", zh: "{{ name }}已于{{ at | time }}分配角色 {{ role }}。"}
enrolled:
  en: Welcome, {{ name }}.{% if roles | length > 0 %} You have the {{ "role" if roles | length == 1 else "roles" }} {{ roles | join }}.{% endif %} Write "help" to see what I can do.
  zh: "{{ name }}，欢迎。{% if roles | length > 0 %}你的角色是 {{ roles | join }}。{% endif %}发送“帮助”可以看看我能做什么。"
link_code:
  en: From your other account, send me "enrol {{ code }}" within {{ minutes }} minutes. Whoever sends it counts as you, so give it to nobody.
  zh: 请在{{ minutes }}分钟内用另一个账号给我发送“绑定 {{ code }}”。谁发了它就会被当成你，请勿外传。
code_unknown: {en: "That code is wrong, used or too old, so nothing has changed.", zh: 这个验证码不对、已用过或已过期，未作任何更改。}
code_seen:
  en: That did not work, and this group has now seen the code, so it is void. Get a new one, and send it to me in private.
  zh: 没有成功。群里的人都看到了这个验证码，所以它已作废。请重新获取，并私聊发给我。
no_such_person: {en: "I know nobody with the id {{ person }}, so nothing has changed.", zh: "没有 id 为 {{ person }} 的人，未作任何更改。"}
account_is_taken:
  en: people.csv gives this account to {{ you }}, so nothing has changed. Take it out of that row first.
  zh: people.csv 里这个账号属于 {{ you }}，未作任何更改。请先从那一行删掉。
people_listed: {en: "People{{ ' (' ~ shown ~ ' of ' ~ count ~ ')' if shown < count }}", zh: "人员名单{{ '（共' ~ count ~ '人，列出' ~ shown ~ '人）' if shown < count }}"}
people_columns: {en: Name|Id|Roles, zh: 姓名|id|角色}
person_removed:
  en: >-
    I have taken away the roles that {{ name }} was given in chat, and their linked accounts.{% if kept | length > 0 %}
    They keep {{ kept | join }}, from people.csv or the directory.{% endif %}
  zh: "已收回{{ name }}在会话中获得的角色和绑定的账号。{% if kept | length > 0 %}来自 people.csv 或通讯录的角色仍然保留：{{ kept | join }}。{% endif %}"
ticket_owner_left: {en: "Its owner is no longer in the team, so since {{ at | time }} it needs a new one.", zh: "原负责人已不在团队，{{ at | time }}起需要重新认领。"}
ticket_directory:
  en: "I cannot follow the {{ platform }} directory: {{ cause }}. Until that is mended, people who leave keep their rights."
  zh: "无法同步 {{ platform }} 的通讯录：{{ cause }}。修复之前，离职的人仍会保留权限。"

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

# Rollouts
edit_refused:
  en:
    title: "{{ 'An edit of the workspace' if of == 'workspace' else 'The ' ~ of }} was refused"
    text: |-
      {{ problems | join('\n') }}{{ '\nAnd ' ~ more ~ ' more, which sayso check lists.' if more > 0 }}
      I go on with the last version that was sound.
  zh:
    title: "{{ {'workspace': '工作区的修改', 'canary': '灰度版本', 'shadow': '影子版本'}[of] }}未被采用"
    text: |-
      {{ problems | join('\n') }}{{ '\n另有 ' ~ more ~ ' 处，可用 sayso check 查看。' if more > 0 }}
      我仍按上一个正确的版本运行。
edit_mended: {en: "The workspace is sound again. I am on version {{ version }}.", zh: "工作区已恢复正常，当前版本 {{ version }}。"}
canary_began:
  en: Canary {{ version }} now takes {{ percent }}% of conversations. I will roll it back if it does worse than the stable version.
  zh: 灰度版本 {{ version }} 已开始承接 {{ percent }}% 的对话。如果表现不如稳定版本，我会自动回滚。
button_withdraw_canary: {en: Withdraw it, zh: 撤下}
canary_rolled_back:
  en:
    title: Canary {{ version }} was rolled back
    text: Everybody is on the stable version again, and the canary's open cards are void. Edit it to try again.
    facts:
      Fell: >-
        {{ {'understood': 'Messages understood', 'input_compliance': 'Calls with valid input', 'tool_success': 'Tool success',
        'output_fulfilment': 'Runs that met their output contract', 'finished': 'Runs that did not fail'}[why.measure] }}{{
        ', in ' ~ why.intent if why.intent != '' }}
      Canary: "{{ why.canary.good }} of {{ why.canary.of }}"
      Stable: "{{ why.stable.good ~ ' of ' ~ why.stable.of if why.stable.of > 0 else 'no runs yet' }}"
  zh:
    title: 灰度版本 {{ version }} 已回滚
    text: 所有对话已回到稳定版本，灰度版本发出的待审卡片已作废。修改后会重新试用。
    facts:
      下降指标: >-
        {{ why.intent ~ ' 的' if why.intent != '' }}{{ {'understood': '消息理解率', 'input_compliance': '输入合规率',
        'tool_success': '工具成功率', 'output_fulfilment': '输出达标率', 'finished': '任务完成率'}[why.measure] }}
      灰度版本: "{{ why.canary.of }} 次中 {{ why.canary.good }} 次正常"
      稳定版本: "{{ why.stable.of ~ ' 次中 ' ~ why.stable.good ~ ' 次正常' if why.stable.of > 0 else '暂无数据' }}"
canary_withdrawn:
  en: Canary {{ version }} is withdrawn. Everybody is on the stable version again, and the canary's open cards are void.
  zh: 灰度版本 {{ version }} 已撤下。所有对话已回到稳定版本，它发出的待审卡片已作废。
canary_promoted: {en: "Canary {{ version }} is now the stable version.", zh: "灰度版本 {{ version }} 已转为稳定版本。"}
version_withdrawn:
  en: I have stopped this request, because the update that was handling it has been taken back. Please ask me again.
  zh: 处理这个请求的新版本已被撤回，所以我中止了它。请再说一次。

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
