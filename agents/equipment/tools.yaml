# What the agent needs from a plant. A workspace connects those that it can in its tools/ folder.

list_devices:
  effect: read
  action: {en: list the machines, zh: 读取设备清单}
  output:
    type: object
    required: [devices]
    properties:
      devices:
        type: array
        items:
          type: object
          required: [id]
          properties:
            id: {type: string}
            alias: {type: [string, "null"]}
            aliases: {type: array, items: {type: string}}

read_status:
  effect: read
  action: {en: "read the status of #{{ input.device }}", zh: "读取 #{{ input.device }} 的状态"}
  trace:
    en: "Read the status of #{{ input.device }} as of {{ output.at | time }}: {{ output.state }}"
    zh: >-
      读取 #{{ input.device }} 的状态（{{ output.at | time }}）：{{
      {"running": "运行中", "idle": "待机", "stopped": "已停机", "alarm": "报警中"}[output.state] }}
  input:
    type: object
    required: [device]
    properties: {device: {type: string}}
  output:
    type: object
    required: [state, at, spindle_rpm, lockout]
    properties:
      state: {enum: [running, idle, stopped, alarm, null]}
      at: {type: [string, "null"], format: date-time, description: When its oldest value was known to be true.}
      spindle_rpm: {type: [number, "null"]}
      lockout: {type: [boolean, "null"]}
      alarm: {type: [string, "null"], description: The code of the active alarm.}
      since: {type: [string, "null"], format: date-time, description: When it entered this state.}
      line: {type: [string, "null"], description: For supervisors whose role is scoped to a line.}

read_states:
  effect: read
  action: {en: "read when #{{ input.device }} ran", zh: "读取 #{{ input.device }} 的运行记录"}
  trace:
    en: "Read when #{{ input.device }} ran and stood since {{ input.since | time }}"
    zh: "读取 #{{ input.device }} {{ input.since | time }}以来的运行记录"
  input:
    type: object
    required: [device, since, until]
    properties:
      device: {type: string}
      since: {type: string, format: date-time}
      until: {type: string, format: date-time}
  output:
    type: object
    required: [states]
    properties:
      states:
        type: array
        description: Each change of state in the period, and the last one before it. Earlier ones do no harm.
        items:
          type: object
          required: [at, state]
          properties:
            at: {type: string, format: date-time}
            state: {enum: [running, idle, stopped, alarm, null], description: Null from where nothing is known.}

read_alarms:
  effect: read
  action: {en: "read the alarms of #{{ input.device }}", zh: "读取 #{{ input.device }} 的报警记录"}
  trace:
    en: >-
      Read {{ output.alarms | length }} {{ "alarm" if output.alarms | length == 1 else "alarms" }}
      {{ "with code " ~ input.code ~ " " if input.code != null }}of #{{ input.device }}
      {{ "since " ~ (input.since | time) if input.until | age < 60 else "from " ~ (input.since | date) ~ " to " ~ (input.until | time) }}
    zh: >-
      读取 #{{ input.device }} {{ (input.since | time) ~ "以来" if input.until | age < 60 else (input.since | date) ~ "至" ~ (input.until | time)
      }}的{{ " " ~ input.code ~ " " if input.code != null }}报警，共{{ output.alarms | length }}条
  input:
    type: object
    required: [device, since, until]
    properties:
      device: {type: string}
      since: {type: string, format: date-time}
      until: {type: string, format: date-time, description: Exclusive.}
      code: {type: string, description: Only alarms with this code.}
      language: {type: string}
  output:
    type: object
    required: [alarms]
    properties:
      alarms:
        type: array
        description: Oldest first.
        items:
          type: object
          required: [at, code, level, text]
          properties:
            at: {type: string, format: date-time}
            code: {type: string}
            level: {enum: [fault, warning]}
            text: {type: string}
      logged: {type: boolean, description: False if it is known that no log covers the period.}
      unread: {type: array, items: {type: string}, description: "Parts of the log that are damaged, by name."}
      gaps: &gaps
        type: array
        description: The parts of the period of which nothing is known.
        items:
          type: object
          required: [since, until, why]
          properties:
            since: {type: string, format: date-time}
            until: {type: string, format: date-time}
            why: {enum: [not_recorded, disconnected, overrun, restarted, unreadable]}

list_signals:
  effect: read
  action: {en: "list the sensors of #{{ input.device }}", zh: "读取 #{{ input.device }} 的传感器清单"}
  trace:
    en: "Read the limits of #{{ input.device }}'s sensors"
    zh: "读取 #{{ input.device }} 各传感器的限值"
  input:
    type: object
    required: [device]
    properties: {device: {type: string}, language: {type: string}}
  output:
    type: object
    required: [signals]
    properties:
      signals:
        type: array
        description: The most telling first.
        items:
          type: object
          required: [id]
          properties:
            id: {type: string, description: As `signal` in its readings.}
            label: {type: [string, "null"]}
            unit: {type: [string, "null"]}
            low: {type: [number, "null"], description: Its limits.}
            high: {type: [number, "null"]}
            alternative: {type: [string, "null"], description: The id of the signal to go by when this one is dead.}
            room: {type: [boolean, "null"], description: "It is of the surroundings, not of the machine."}

read_signals:
  effect: read
  action: {en: "read the sensors of #{{ input.device }}", zh: "读取 #{{ input.device }} 的传感器数据"}
  trace:
    en: "Read {{ output.readings | length }} sensor readings of #{{ input.device }} since {{ input.since | time }}"
    zh: "读取 #{{ input.device }} {{ input.since | time }}以来的传感器读数，共{{ output.readings | length }}个"
  input:
    type: object
    required: [device, since, until]
    properties:
      device: {type: string}
      since: {type: string, format: date-time}
      until: {type: string, format: date-time}
      language: {type: string}
  output:
    type: object
    required: [readings]
    properties:
      readings:
        type: array
        description: The machine's and its room's. A fast signal may be thinned, if its extremes are kept.
        items:
          type: object
          required: [signal, at, value]
          properties:
            signal: {type: string}
            at: {type: string, format: date-time}
            value: {type: [number, "null"], description: Null where the sensor gave no value.}
            label: {type: [string, "null"]}
            unit: {type: [string, "null"]}
      gaps: *gaps

read_fault:
  effect: read
  action: {en: "look up {{ input.code }} in the manual", zh: "在手册里查 {{ input.code }}"}
  trace:
    en: "Looked up {{ input.code }} in the manual: {{ (output.entries | first).meaning if output.entries | length > 0 else 'no entry' }}"
    zh: "在手册里查 {{ input.code }}：{{ (output.entries | first).meaning if output.entries | length > 0 else '没有条目' }}"
  input:
    type: object
    required: [code]
    properties: {code: {type: string}, language: {type: string}}
  output:
    type: object
    required: [entries]
    properties:
      entries:
        type: array
        maxItems: 1
        items:
          type: object
          required: [meaning, source]
          properties:
            meaning: {type: string}
            source: {type: string, description: The manual and the place in it.}
            checks: {type: [string, "null"]}
            signal: {type: [string, "null"], description: "It is raised when this signal is `above` or `below` a limit"}
            above: {type: [number, "null"]}
            below: {type: [number, "null"]}
            minutes: {type: [number, "null"], description: for more than this long.}

# For a plant that lists repairs by alarm code. It is read only where read_work_orders cannot be.
read_repairs:
  effect: read
  action: {en: "read the past repairs of #{{ input.device }}", zh: "读取 #{{ input.device }} 的维修记录"}
  trace:
    en: >-
      Found {{ output.repairs | length }} past {{ "repair" if output.repairs | length == 1 else "repairs" }}
      of {{ input.code }} on #{{ input.device }}
    zh: "查到 #{{ input.device }} 针对 {{ input.code }} 的维修记录{{ output.repairs | length }}条"
  input:
    type: object
    required: [device, code, until]
    properties:
      device: {type: string}
      code: {type: string}
      until: {type: string, format: date-time}
      language: {type: string}
  output:
    type: object
    required: [repairs]
    properties:
      repairs:
        type: array
        items:
          type: object
          required: [id, at, fix]
          properties:
            id: {type: string}
            at: {type: string, format: date-time, description: When it was finished.}
            fix: {type: string}
            cause: {type: [string, "null"]}
            by: {type: [string, "null"]}

read_work_orders:
  effect: read
  action:
    en: "read {{ input.order if input.order != null else 'the work orders' }}{{ ' of #' ~ input.device if input.device != null }}"
    zh: "读取{{ ' #' ~ input.device ~ ' 的' if input.device != null }}工单{{ ' ' ~ input.order if input.order != null }}"
  trace:
    en: >-
      Read {{ output.orders | length }} work {{ "order" if output.orders | length == 1 else "orders" }}{{
      " of #" ~ input.device if input.device != null }}
    zh: "读取{{ ' #' ~ input.device ~ ' 的' if input.device != null }}工单，共{{ output.orders | length }}张"
  input:
    type: object
    properties:
      device: {type: string, description: Only this machine's.}
      order: {type: string, description: Only the one with this id.}
      language: {type: string}
  output:
    type: object
    required: [orders]
    properties:
      orders:
        type: array
        description: Open and closed.
        items:
          type: object
          required: [id, device, opened, closed, problem]
          properties:
            id: {type: string}
            device: {type: string}
            opened: {type: string, format: date-time}
            closed: {type: [string, "null"], format: date-time, description: Null while it is open.}
            problem: {type: string}
            code: {type: [string, "null"], description: The alarm that it is for.}
            notes: {type: [string, "null"], description: "What has been added to it, a line each, the oldest first."}
            cause: {type: [string, "null"]}
            fix: {type: [string, "null"]}
            parts: {type: [string, "null"], description: "The parts used, in words."}
            by: {type: [string, "null"], description: "Who did the work, or has been given it."}

read_tools:
  effect: read
  action: {en: "read the tools of #{{ input.device }}", zh: "读取 #{{ input.device }} 的刀具数据"}
  trace:
    en: "Read the life of {{ output.tools | length }} {{ 'tool' if output.tools | length == 1 else 'tools' }} of #{{ input.device }}"
    zh: "读取 #{{ input.device }} 的刀具寿命，共{{ output.tools | length }}把"
  input:
    type: object
    required: [device]
    properties: {device: {type: string}, language: {type: string}}
  output:
    type: object
    required: [tools]
    properties:
      tools:
        type: array
        items:
          type: object
          required: [id, used, limit, unit]
          properties:
            id: {type: string}
            name: {type: [string, "null"]}
            used: {type: [number, "null"], description: Counted up from 0.}
            limit: {type: [number, "null"]}
            unit: {enum: [minutes, parts, mm], description: "Minutes of cutting, parts made, or wear."}
            at: {type: [string, "null"], format: date-time, description: When `used` was known to be true.}
            changed: {type: [string, "null"], format: date-time, description: When it was fitted.}
            per_hour: {type: [number, "null"], description: What an hour of running adds to `used`.}

read_parts:
  effect: read
  action: {en: read the stock of spares, zh: 读取备件库存}
  trace:
    en: "Read the stock of {{ input.part if input.part != null else (output.parts | length) ~ (' spare' if output.parts | length == 1 else ' spares') }}"
    zh: "读取{{ ' ' ~ input.part ~ ' 的库存' if input.part != null else '备件库存，共' ~ (output.parts | length) ~ '种' }}"
  input:
    type: object
    properties:
      part: {type: string, description: Only the one with this id.}
      language: {type: string}
  output:
    type: object
    required: [parts]
    properties:
      parts:
        type: array
        items:
          type: object
          required: [id, name, available]
          properties:
            id: {type: string}
            name: {type: string}
            available: {type: [number, "null"], description: In stock and not reserved.}
            reserved: {type: [number, "null"]}
            minimum: {type: [number, "null"]}
            location: {type: [string, "null"]}
            alias: {type: [string, "null"], description: "Its other names, separated by semicolons."}
            devices: {type: [string, "null"], description: "The machines that it fits, separated by semicolons. Null for any."}
            on_order: {type: [number, "null"]}
            expected: {type: [string, "null"], format: date-time, description: When those are to arrive.}

read_services:
  effect: read
  action: {en: read the maintenance plan, zh: 读取保养计划}
  trace:
    en: "Read {{ output.services | length }} planned {{ 'service' if output.services | length == 1 else 'services' }}"
    zh: "读取保养计划，共{{ output.services | length }}项"
  input:
    type: object
    properties:
      device: {type: string, description: Only this machine's.}
      language: {type: string}
  output:
    type: object
    required: [services]
    properties:
      services:
        type: array
        description: The next time for each task, also if that is past.
        items:
          type: object
          required: [device, task, due]
          properties:
            device: {type: string}
            task: {type: string}
            due: {type: [string, "null"], format: date-time}
            last: {type: [string, "null"], format: date-time, description: When it was last done.}

open_work_order:
  effect: state
  action: {en: "open a work order for #{{ input.device }}", zh: "给 #{{ input.device }} 开工单"}
  trace: {en: "Opened {{ output.id }} for #{{ input.device }}", zh: "已给 #{{ input.device }} 开工单 {{ output.id }}"}
  input:
    type: object
    required: [device, problem, by, reference]
    properties:
      device: {type: string}
      problem: {type: string, minLength: 1, maxLength: 2000}
      code: {type: string}
      urgent: {type: boolean}
      by: {type: string, description: The name of who asked.}
      reference: {type: string, description: The same for every request for the same job.}
  output: {type: object, required: [id], properties: {id: {type: string}}}
  resource: "work orders of {{ input.device }}"
  once: "{{ input.reference }}"
  approval:
    by: requester
    preview:
      en: |
        {{ "Urgent. " if input.urgent }}{{ input.code ~ ": " if input.code != null }}{{ input.problem }}
        Reported by {{ input.by }}, reference {{ input.reference }}.
      zh: |
        {{ "【紧急】" if input.urgent }}{{ input.code ~ "：" if input.code != null }}{{ input.problem }}
        报修人 {{ input.by }}，参考号 {{ input.reference }}。
  settle: ask

add_to_work_order:
  effect: state
  action: {en: "add a note to {{ input.order }}", zh: "给工单 {{ input.order }} 补充记录"}
  trace: {en: "Added a note to {{ input.order }}", zh: "已给工单 {{ input.order }} 补充记录"}
  input:
    type: object
    required: [order, note, by]
    properties:
      order: {type: string}
      note: {type: string, minLength: 1, maxLength: 2000}
      by: {type: string}
  resource: "work order {{ input.order }}"
  once: "note on {{ input.order }}: {{ input.note }}"
  requires:
    - &still_open
      id: found
      read: read_work_orders
      with: {order: input.order}
      met: {en: "It is open, for #{{ result.orders[0].device }}.", zh: "这是 #{{ result.orders[0].device }} 的工单，尚未关闭。"}
      checks:
        - that: result.orders | length == 1
          otherwise: {en: "There is no work order {{ input.order }}.", zh: "没有工单 {{ input.order }}。"}
        - that: result.orders[0].closed == null
          otherwise:
            en: "It was closed at {{ result.orders[0].closed | time }}."
            zh: "它已在{{ result.orders[0].closed | time }}关闭。"
  approval:
    by: requester
    preview: {en: "{{ input.by }}: {{ input.note }}", zh: "{{ input.by }}：{{ input.note }}"}
  settle: ask

close_work_order:
  effect: state
  action: {en: "close {{ input.order }}", zh: "关闭工单 {{ input.order }}"}
  trace: {en: "Closed {{ input.order }} with its repair report", zh: "已关闭工单 {{ input.order }}，并写入维修报告"}
  input:
    type: object
    required: [order, cause, fix, by]
    properties:
      order: {type: string}
      cause: {type: string, minLength: 1, maxLength: 2000}
      fix: {type: string, minLength: 1, maxLength: 2000}
      parts: {type: string, maxLength: 2000}
      by: {type: string}
  resource: "work order {{ input.order }}"
  once: "closing of {{ input.order }}"
  requires: [*still_open]
  approval:
    by: requester
    preview:
      en: |
        Cause: {{ input.cause }}
        Fix: {{ input.fix }}
        Parts: {{ input.parts if input.parts != null else "none" }}
        Done by: {{ input.by }}
      zh: |
        原因：{{ input.cause }}
        处理：{{ input.fix }}
        用料：{{ input.parts if input.parts != null else "无" }}
        维修人：{{ input.by }}
  settle: ask

reserve_part:
  effect: state
  action: {en: "reserve {{ input.quantity }} × {{ input.part }}", zh: "预留 {{ input.part }} × {{ input.quantity }}"}
  trace: {en: "Reserved {{ input.quantity }} × {{ input.part }}", zh: "已预留 {{ input.part }} × {{ input.quantity }}"}
  input:
    type: object
    required: [part, quantity, by, reference]
    properties:
      part: {type: string}
      quantity: {type: integer, minimum: 1}
      device: {type: string}
      order: {type: string}
      by: {type: string}
      reference: {type: string, description: The same for every request for the same job.}
  output: {type: object, required: [id], properties: {id: {type: string}}}
  resource: "part {{ input.part }}"
  once: "{{ input.reference }}"
  requires:
    - id: stock
      read: read_parts
      with: {part: input.part}
      met:
        en: "{{ result.parts[0].name | sentence }}: {{ result.parts[0].available }} available."
        zh: "{{ result.parts[0].name }}：可用库存 {{ result.parts[0].available }}。"
      checks:
        - that: result.parts[0].available >= input.quantity
          otherwise: {en: "Only {{ result.parts[0].available }} available.", zh: "可用库存只有 {{ result.parts[0].available }}。"}
          unknown: {en: Its stock is unknown., zh: 不清楚它的库存。}
  approval:
    by: requester
    preview:
      en: >-
        For {{ input.by }}{{ ", #" ~ input.device if input.device != null }}{{ ", " ~ input.order if input.order != null }}.
        Reference {{ input.reference }}.
      zh: >-
        领用人 {{ input.by }}{{ "，用于 #" ~ input.device if input.device != null }}{{ "，工单 " ~ input.order if input.order != null
        }}。参考号 {{ input.reference }}。
  settle: ask

restart_controller:
  effect: irreversible
  action: {en: "restart #{{ input.device }}", zh: "重启 #{{ input.device }}"}
  trace: {en: "Restarted the controller of #{{ input.device }}", zh: "已重启 #{{ input.device }} 的控制器"}
  input:
    type: object
    required: [device]
    properties: {device: {type: string}}
  resource: "machine {{ input.device }}"
  requires:
    - id: status
      read: read_status
      with: {device: input.device}
      met:
        en: "At {{ result.at | time }} it was not running, its spindle stood still and there was no lockout."
        zh: "{{ result.at | time }}时设备未在运行，主轴静止，没有上锁挂牌。"
      checks:
        - that: result.at | age <= 120 and result.at | age >= -120
          otherwise:
            en: "Its status is from {{ result.at | time }}, so I cannot tell what it is doing now."
            zh: "它的状态数据是{{ result.at | time }}的，无法确定现在的情况。"
          unknown: {en: It has reported no status., zh: 它没有上报过状态。}
        - that: result.state != "running"
          otherwise: {en: It is running., zh: 它正在运行。}
          unknown: {en: Whether it is running is unknown., zh: 不清楚它是否在运行。}
        - that: result.spindle_rpm == 0
          otherwise:
            en: "Its spindle is turning, at {{ result.spindle_rpm | round }} rpm."
            zh: "主轴还在转，转速 {{ result.spindle_rpm | round }} rpm。"
          unknown:
            en: Its spindle signal is unknown, so I cannot tell that the spindle has stopped.
            zh: 主轴信号未知，无法确认主轴已经停转。
        - that: not result.lockout
          otherwise: {en: "It is locked out, so somebody may be working on it.", zh: 它已上锁挂牌，可能有人正在检修。}
          unknown: {en: Whether it is locked out is unknown., zh: 不清楚它是否上锁挂牌。}
  approval:
    by: supervisor
    scope: status.line
    may_be_requester: true
    expires: 15m
    risk:
      en: A restart cannot be undone, and does not mend what caused an alarm. Make sure that nobody is at the machine.
      zh: 重启无法撤销，也不能消除报警的起因。请确认设备旁没有人。
  settle: ask
