roles: [technician, supervisor]
team: maintenance
check: faults.check
trusted: [knowing.look_up, diagnosis.examine, codes.on_screen] # They read the fault table, or a photo.
uses: [knowledge]
tools:
  [
    list_devices, read_status, read_states, read_alarms, list_signals, read_signals, read_fault, read_repairs,
    read_work_orders, read_tools, read_parts, read_services,
    open_work_order, add_to_work_order, close_work_order, reserve_part, restart_controller,
  ]

types:
  device:
    title: {en: machine, zh: 设备}
    known: {read: list_devices, items: result.devices}
    # What looks like a machine's id. If it is not in the list, the bot says so rather than guess.
    pattern: '(?<![a-z0-9])[a-z]{1,12}-?\d{2,6}(?:-\d{1,2}|[a-z])?(?![a-z0-9])|#[a-z0-9][a-z0-9-]*'
    others: true # Part numbers have that pattern too.
    numbered: '(?<![a-z0-9])(\d{1,6}) ?[号號][机機床]|(?:#|\b(?:machine|no\.) ?|[设設][备備]|[机機][台床器])(\d{1,6})(?![a-z0-9])'
  code:
    title: {en: alarm code, zh: 报警代码}
    pattern: '(?<![a-z0-9#])(?:(e)[- ]?(\d{3,4})|(w)[- ]?(\d{3}))(?![a-z0-9])|(?:\b(?:alarm|fault|warning|error|code)|报警|報警|故障|代码) ?(\d{1,5})(?![\d:./月年次-]| ?(?:times|min|hour|hr|day|week|month|[ap]m|[个個分秒小天周点點号]))'
  work_order:
    title: {en: work order, zh: 工单}
    pattern: '(?<![a-z0-9])(?:w/?o|work ?order|ticket|工[单單][号號]?|[单單][号號])[-#: ]*(\d{3,12})(?![a-z0-9])'
