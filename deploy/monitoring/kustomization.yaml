# For the Prometheus Operator, and for Grafana's sidecar that loads dashboards.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [pod-monitor.yaml]
configMapGenerator:
  - name: sayso-dashboard
    files: [dashboard.json]
    options:
      disableNameSuffixHash: true
      labels: {grafana_dashboard: "1"}
