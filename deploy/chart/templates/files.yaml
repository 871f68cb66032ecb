{{- if or .Values.policy .Values.vocabulary }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "gridwarden.metadata" (list . "governance") | nindent 2 }}
data:
  policy.toml: {{ toJson .Values.policy }}
  vocabulary.toml: {{ toJson .Values.vocabulary }}
{{- end }}
