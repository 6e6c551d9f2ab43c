read_load:
  effect: read
  function: rig.read_load
  input: &rig {type: object, required: [rig], properties: {rig: {type: string}}}
  output: {type: object, required: [load], properties: {load: {type: integer}}}

find_restart:
  effect: read
  function: rig.find_restart
  input: {type: object, required: [rig, key], properties: {rig: {type: string}, key: {type: string}}}
  output: {type: object, required: [made], properties: {made: {type: boolean}}}

restart:
  effect: irreversible
  function: rig.restart
  timeout: 2s
  action: "restart {{ input.rig }}"
  input: *rig
  output: {type: object}
  resource: "rig {{ input.rig }}"
  approval: {by: lead, may_be_requester: true}
  settle: {lookup: find_restart, with: {rig: input.rig, key: key}, found: result.made, output: result, grace: 2s}
