# The Secret `sayso-proxy` holds HTTPS_PROXY and NO_PROXY, and the ConfigMap `sayso-ca` holds ca.pem.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [egress.yaml]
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
                envFrom:
                  - secretRef: {name: sayso}
                  - secretRef: {name: sayso-proxy}
                env:
                  - {name: SAYSO_CA_FILE, value: /etc/sayso/ca.pem}
                volumeMounts:
                  - {name: ca, mountPath: /etc/sayso, readOnly: true}
            volumes:
              - name: ca
                configMap: {name: sayso-ca}
