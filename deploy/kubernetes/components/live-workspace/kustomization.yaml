# Takes the workspace from the claim `sayso-workspace`, so that an edit there is reloaded without a restart.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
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
                volumeMounts:
                  - {name: workspace, mountPath: /workspace, readOnly: true}
            volumes:
              - name: workspace
                persistentVolumeClaim: {claimName: sayso-workspace, readOnly: true}
