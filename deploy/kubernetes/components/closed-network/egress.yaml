# The bot reaches the cluster and the private ranges, where its proxy and systems are. Narrow these to yours.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: sayso-egress
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: sayso}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - namespaceSelector: {}
        - ipBlock: {cidr: 10.0.0.0/8}
        - ipBlock: {cidr: 172.16.0.0/12}
        - ipBlock: {cidr: 192.168.0.0/16}
