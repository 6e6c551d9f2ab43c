public: true
tools: [read_load, restart]
types:
  rig: {pattern: '\bN\d+'}
flows:
  check:
    match: ['^check N\d+']
    input: &rig {rig: {type: rig}}
    steps:
      - {id: read, call: read_load, with: {rig: input.rig}}
      - answer: {en: "Checked {{ input.rig }}: its load is {{ read.load }}."}
  restart:
    match: ['^restart N\d+']
    input: *rig
    steps:
      - {call: restart, with: {rig: input.rig}}
      - answer: {en: "Restarted {{ input.rig }}."}
