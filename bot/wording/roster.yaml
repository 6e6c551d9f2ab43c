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
