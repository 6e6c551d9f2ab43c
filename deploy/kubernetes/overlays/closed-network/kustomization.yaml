# Three replicas on one Redis, behind a proxy and under a private CA.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: sayso
resources: [../redis]
components: [../../components/closed-network]
