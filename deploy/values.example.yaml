# The values that the chart has no default for. Copy this file and put in your own.
image:
  registry: registry.example.org/control-room

postgres:
  host: postgres.example.org
redis:
  host: redis.example.org

oidc:
  issuer: https://login.example.org/realms/control-room
  audience: gridwarden

ingress:
  enabled: true
  className: traefik
  host: gridwarden.example.org
  tlsSecret: gridwarden-tls

networkPolicy:
  ingress:
    gateway:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: traefik}}
    metrics:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
  egress:
    postgres:
      - {to: [{ipBlock: {cidr: 192.0.2.10/32}}], ports: [{port: 5432}]}
    redis:
      - {to: [{ipBlock: {cidr: 192.0.2.11/32}}], ports: [{port: 6379}]}
    identity:
      - {to: [{ipBlock: {cidr: 192.0.2.12/32}}], ports: [{port: 443}]}
