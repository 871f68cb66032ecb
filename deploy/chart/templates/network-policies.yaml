{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "gridwarden.metadata" (list . "deny") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "gridwarden.release" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
{{- $components := append (include "gridwarden.services" . | splitList " ") "witness" }}
{{- range .Values.feeds.enabled | ternary (append $components "feeds") $components }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "gridwarden.metadata" (list $ .) | nindent 2 }}
spec: {{- include "gridwarden.networkPolicy" (list $ .) | nindent 2 }}
{{- end }}
{{- end }}
