# One replica. Do not scale it: each would have a store of its own, and could repeat the other's writes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sayso
resources: [../../base]
