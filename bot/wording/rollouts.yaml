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
