# Not a Deployment, even on Redis: each replica's state folder must outlast its pod.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sayso
spec:
  serviceName: sayso-replicas
  replicas: 1
  podManagementPolicy: Parallel
  minReadySeconds: 10
  selector:
    matchLabels: {app.kubernetes.io/name: sayso}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sayso}
    spec:
      automountServiceAccountToken: false
      # The Service sayso-console would set SAYSO_CONSOLE_PORT to an address.
      enableServiceLinks: false
      # 5 s of preStop, and 60 s for a write in flight.
      terminationGracePeriodSeconds: 65
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        # A chown at each start would touch the store's mark, which then looks restored.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: sayso
          # Name your image in `images`. No registry has this name, so no stranger's can be pulled.
          image: registry.invalid/sayso:0.1.0
          envFrom:
            - secretRef: {name: sayso}
          ports:
            - {name: http, containerPort: 8000}
            - {name: console, containerPort: 8700}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 4
          readinessProbe:
            # A dead channel is dead on every replica, and the other channels' webhooks must still arrive.
            httpGet: {path: "/readyz?channels=ignore", port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          lifecycle:
            preStop: # Webhooks keep coming until every node has seen that the pod is leaving.
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 4Gi} # OCR may take 3 GB.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /state}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: sayso}
  volumeClaimTemplates:
    - metadata: {name: state}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sayso
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: sayso}
