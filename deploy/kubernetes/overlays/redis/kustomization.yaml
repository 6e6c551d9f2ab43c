# Three replicas on one Redis.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sayso
resources: [../../base]
components: [../../components/redis]
replicas: [{name: sayso, count: 3}]
