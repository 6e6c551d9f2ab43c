# Requests: what is said before a run starts, or in place of one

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
