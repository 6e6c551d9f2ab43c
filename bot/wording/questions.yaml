# Questions
back_to_question: {en: "Back to what I asked. {{ question }}", zh: "回到刚才的问题。{{ question }}"}
doubt_impossible: {en: "That date is not in the calendar. Which day do you mean?", zh: 日历上没有这个日期，请问是哪一天？}
doubt_backwards: {en: "That period ends before it begins. Which do you mean?", zh: 这段时间的结束早于开始，请问是哪段时间？}
doubt_ambiguous: {en: "I can read that date in two ways. Please write it like 2027-03-04.", zh: 这个日期有两种读法，请写成 2027-03-04 这样。}
doubt_several: {en: "I can take one stretch of time in a request. Which is it?", zh: 一次只能处理一个时间段，请问是哪一段？}
doubt_length: {en: "I need the exact start and end. When are they?", zh: 请告诉我确切的起止时间。}
which_since: {en: "From when?", zh: 从什么时候开始？}
which_until: {en: "Until when?", zh: 到什么时候？}
doubt_future: {en: "That time is still to come. Which day do you mean?", zh: 这个时间还没到，请问是哪一天？}
doubt_amount: {en: "I am not sure of the amount. Please write it alone, like 1234.50.", zh: 金额不太确定，请单独发一下，比如 1234.50。}
doubt_figure: {en: "I need one exact figure. {{ question }}", zh: "我需要一个确切的数。{{ question }}"}
doubt_total: {en: "Please give me the total. {{ question }}", zh: "请告诉我合计的数。{{ question }}"}
doubt_per:
  en: "{{ question }} Is the figure that you gave per {{ per }}? If not, tell me its period."
  zh: "{{ question }}刚才说的是每{{ '小时' if per == 'hour' else '天' if per == 'day' else '周' if per == 'week' else '月' if per == 'month' else '年' }}的数吗？如果不是，请告诉我按什么周期算。"
doubt_currency: {en: "I can only take that in {{ currency }}. {{ question }}", zh: "这里只能按 {{ currency }} 计算。{{ question }}"}
doubt_range:
  en: "That must be {% if max == null %}at least {{ min }}{% else %}{{ 'at most' if min == null else 'from ' ~ min ~ ' to' }} {{ max }}{% endif %}{{ ' ' ~ unit if unit != null }}. {{ question }}"
  zh: "这个数{% if max == null %}不能小于 {{ min }}{% elif min == null %}不能大于 {{ max }}{% else %}要在 {{ min }} 到 {{ max }} 之间{% endif %}。{{ question }}"
figure_loose:
  en: I could not tell what one of those figures is for, so I have not used it. Please write it with its name.
  zh: 有个数我不确定指的是哪一项，所以没有采用。请连同名称一起发给我。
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
