# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: one replica down is major, and all of them is critical
    interval: 1m
    input_series:
      - {series: 'up{job="sayso", instance="a"}', values: 0x20}
      - {series: 'up{job="sayso", instance="b"}', values: 1x9 0x10}
    alert_rule_test:
      - {eval_time: 8m, alertname: SaysoDown}
      - eval_time: 8m
        alertname: SaysoReplicaDown
        exp_alerts:
          - exp_labels: {severity: major, job: sayso, instance: a}
            exp_annotations: {summary: The replica a does not answer.}
      - {eval_time: 18m, alertname: SaysoReplicaDown}
      - eval_time: 18m
        alertname: SaysoDown
        exp_alerts: [{exp_labels: {severity: critical}, exp_annotations: {summary: No replica of sayso answers.}}]

  - name: a tool that fails on two replicas is one alert, though a busy tool hides it in the whole
    interval: 1m
    input_series:
      - {series: 'sayso_figure_target{job="sayso", instance="a", figure="tool_success"}', values: 0.95x30}
      - {series: 'sayso_figure_target{job="sayso", instance="b", figure="tool_success"}', values: 0.95x30}
      - {series: 'sayso_figure_samples_total{job="sayso", instance="a", figure="tool_success", tool="busy"}', values: 0+500x30}
      - {series: 'sayso_figure_hits_total{job="sayso", instance="a", figure="tool_success", tool="busy"}', values: 0+500x30}
      - {series: 'sayso_figure_samples_total{job="sayso", instance="a", figure="tool_success", tool="rare"}', values: 0+1x30}
      - {series: 'sayso_figure_hits_total{job="sayso", instance="a", figure="tool_success", tool="rare"}', values: 0x30}
      - {series: 'sayso_figure_samples_total{job="sayso", instance="b", figure="tool_success", tool="rare"}', values: 0+1x30}
      - {series: 'sayso_figure_hits_total{job="sayso", instance="b", figure="tool_success", tool="rare"}', values: 0+1x30}
    alert_rule_test:
      - {eval_time: 9m, alertname: SaysoFigureLow}
      - eval_time: 20m
        alertname: SaysoFigureLow
        exp_alerts:
          - exp_labels: {severity: major, figure: tool_success, tool: rare}
            exp_annotations: {summary: tool_success of rare is 50%.}

  - name: reflection is bad when high, and a figure with no samples is nothing
    interval: 1m
    input_series:
      - {series: 'sayso_figure_target{job="sayso", figure="reflection_rate"}', values: 0.3x30}
      - {series: 'sayso_figure_samples_total{job="sayso", figure="reflection_rate"}', values: 0+10x50}
      - {series: 'sayso_figure_hits_total{job="sayso", figure="reflection_rate"}', values: 0+1x10 14+4x30}
      - {series: 'sayso_figure_target{job="sayso", figure="intent_accuracy"}', values: 0.92x30}
      - {series: 'sayso_figure_samples_total{job="sayso", figure="intent_accuracy"}', values: 0x30}
      - {series: 'sayso_figure_hits_total{job="sayso", figure="intent_accuracy"}', values: 0x30}
    alert_rule_test:
      - {eval_time: 10m, alertname: SaysoFigureLow}
      - {eval_time: 10m, alertname: SaysoReflectionHigh}
      - eval_time: 30m
        alertname: SaysoReflectionHigh
        exp_alerts:
          - exp_labels: {severity: minor, figure: reflection_rate}
            exp_annotations: {summary: A check misses in 40% of the runs.}

  - name: a short break is nothing, and a long one or an overload is an alert
    interval: 1m
    input_series:
      - {series: 'sayso_part_up{job="sayso", part="store"}', values: 1 0 1x8 0x20}
      - {series: 'sayso_queue_age_seconds{job="sayso"}', values: 0 25 0x8 25x20}
      - {series: 'sayso_pool_busy{job="sayso"}', values: 0 500 0x8 500x20}
      - {series: 'sayso_pool_size{job="sayso"}', values: 500x30}
      - {series: 'sayso_turned_away_total{job="sayso"}', values: 0x10 0+3x20}
    alert_rule_test:
      - {eval_time: 3m, alertname: SaysoPartDown}
      - {eval_time: 5m, alertname: SaysoQueueOld}
      - {eval_time: 8m, alertname: SaysoPoolFull}
      - {eval_time: 8m, alertname: SaysoTurnsPeopleAway}
      - eval_time: 25m
        alertname: SaysoPartDown
        exp_alerts:
          - exp_labels: {severity: critical, part: store}
            exp_annotations: {summary: sayso cannot use store. Its log has the cause.}
      - eval_time: 25m
        alertname: SaysoQueueOld
        exp_alerts: [{exp_labels: {severity: critical}, exp_annotations: {summary: Messages wait 25s for a worker.}}]
      - eval_time: 25m
        alertname: SaysoPoolFull
        exp_alerts: [{exp_labels: {severity: major}, exp_annotations: {summary: Over 90% of a replica's workers are busy.}}]
      - eval_time: 25m
        alertname: SaysoTurnsPeopleAway
        exp_alerts: [{exp_labels: {severity: critical}, exp_annotations: {summary: sayso answers messages with "busy".}}]
