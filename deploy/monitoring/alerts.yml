# Prometheus rules. They expect each replica to be scraped on its own, under job="sayso".
# The first group is what sayso cannot say of itself. The second repeats its own incidents, for Alertmanager.
groups:
  - name: sayso-outside
    rules:
      - alert: SaysoDown
        expr: absent(up{job="sayso"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: No replica of sayso answers.}
      - alert: SaysoReplicaDown
        expr: up{job="sayso"} == 0 and on (job) up{job="sayso"} == 1
        for: 5m
        labels: {severity: major}
        annotations: {summary: "The replica {{ $labels.instance }} does not answer."}
      - alert: SaysoPartDown
        expr: min by (part) (sayso_part_up{job="sayso"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "sayso cannot use {{ $labels.part }}. Its log has the cause."}
      - alert: SaysoPoolFull
        expr: max(avg_over_time(sayso_pool_busy{job="sayso"}[5m]) / sayso_pool_size{job="sayso"}) > 0.9
        for: 5m
        labels: {severity: major}
        annotations: {summary: Over 90% of a replica's workers are busy.}
      - alert: SaysoTurnsPeopleAway
        expr: sum(increase(sayso_turned_away_total{job="sayso"}[10m])) >= 5
        labels: {severity: critical}
        annotations: {summary: sayso answers messages with "busy".}

  - name: sayso-figures
    rules:
      # The series without `tool` is the figure as a whole.
      - record: figure:sayso_figure_samples:increase15m
        expr: |
          sum by (figure) (increase(sayso_figure_samples_total{job="sayso"}[15m]))
          or sum by (figure, tool) (increase(sayso_figure_samples_total{job="sayso", tool!=""}[15m]))
      - record: figure:sayso_figure_hits:increase15m
        expr: |
          sum by (figure) (increase(sayso_figure_hits_total{job="sayso"}[15m]))
          or sum by (figure, tool) (increase(sayso_figure_hits_total{job="sayso", tool!=""}[15m]))
      - alert: SaysoFigureLow
        expr: |
          figure:sayso_figure_hits:increase15m{figure!="reflection_rate"} / figure:sayso_figure_samples:increase15m
            < on (figure) group_left () min by (figure) (sayso_figure_target{job="sayso"})
          and figure:sayso_figure_samples:increase15m >= 20
          and figure:sayso_figure_samples:increase15m - figure:sayso_figure_hits:increase15m >= 5
        for: 2m
        labels:
          severity: '{{ if match "tool_success|output_fulfilment" $labels.figure }}major{{ else }}minor{{ end }}'
        annotations:
          summary: "{{ $labels.figure }}{{ with $labels.tool }} of {{ . }}{{ end }} is {{ $value | humanizePercentage }}."
      - alert: SaysoReflectionHigh
        expr: |
          figure:sayso_figure_hits:increase15m{figure="reflection_rate"} / figure:sayso_figure_samples:increase15m
            > on (figure) group_left () max by (figure) (sayso_figure_target{job="sayso"})
          and figure:sayso_figure_samples:increase15m >= 20
          and figure:sayso_figure_hits:increase15m >= 5
        for: 2m
        labels: {severity: minor}
        annotations: {summary: "A check misses in {{ $value | humanizePercentage }} of the runs."}
      - alert: SaysoQueueOld
        expr: max(max_over_time(sayso_queue_age_seconds{job="sayso"}[1m])) > 10
        for: 3m
        labels: {severity: critical}
        annotations: {summary: "Messages wait {{ $value | humanizeDuration }} for a worker."}
