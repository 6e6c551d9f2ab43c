apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: sayso
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: sayso}
  # The alert rules and the dashboard look for job="sayso", which is this label's value.
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints: [{port: http, path: /metrics}]
