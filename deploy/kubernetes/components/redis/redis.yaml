# One primary and no failover: a restart loses nothing, and a failover can.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sayso-redis
spec:
  serviceName: sayso-redis
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: sayso-redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sayso-redis}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.4.11-alpine
          command: [sh, -c, 'exec redis-server /etc/redis/redis.conf --requirepass "${REDISCLI_AUTH:?}"']
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: sayso-redis, key: password}
          ports: [{name: redis, containerPort: 6379}]
          # No liveness probe: it would kill a server that is still loading its file.
          readinessProbe:
            exec: {command: [sh, -c, redis-cli ping | grep -q PONG]}
            periodSeconds: 2
            timeoutSeconds: 3
          resources:
            requests: {cpu: 100m, memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: settings, mountPath: /etc/redis, readOnly: true}
      volumes:
        - name: settings
          configMap: {name: sayso-redis}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: sayso-redis
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: sayso-redis}
  ports: [{name: redis, port: 6379, targetPort: redis}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sayso-redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: sayso-redis}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: sayso}
      ports: [{port: 6379}]
