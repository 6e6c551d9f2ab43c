# For the webhooks. Have an Ingress pass only their paths, since /metrics is on this port too.
apiVersion: v1
kind: Service
metadata:
  name: sayso
spec:
  selector: {app.kubernetes.io/name: sayso}
  ports: [{name: http, port: 8000, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata:
  name: sayso-console
spec:
  selector: {app.kubernetes.io/name: sayso}
  ports: [{name: console, port: 8700, targetPort: console}]
---
# A name for each replica, ready or not, for Prometheus to scrape.
apiVersion: v1
kind: Service
metadata:
  name: sayso-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: sayso}
  ports: [{name: http, port: 8000, targetPort: http}]
