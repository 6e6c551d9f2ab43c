# A Redis of the bot's own. The Secret `sayso-redis` holds its `password`, of letters and digits.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [redis.yaml]
configMapGenerator:
  - {name: sayso-redis, files: [redis.conf]}
patches:
  - patch: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: sayso}
      spec:
        template:
          spec:
            containers:
              - name: sayso
                env:
                  - name: REDIS_PASSWORD
                    valueFrom:
                      secretKeyRef: {name: sayso-redis, key: password}
                  - name: SAYSO_STORE
                    value: redis://:$(REDIS_PASSWORD)@sayso-redis:6379/0
