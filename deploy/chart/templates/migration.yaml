{{- $this := list . "migration" }}
{{- if .Values.networkPolicy.enabled }}
{{- /* A hook too, since at the first install the job runs before any other policy exists. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "gridwarden.metadata" $this | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation
spec: {{- include "gridwarden.networkPolicy" $this | nindent 2 }}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "gridwarden.metadata" $this | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  activeDeadlineSeconds: {{ int .Values.migration.deadlineSeconds }}
  template:
    metadata:
      labels: {{- include "gridwarden.selector" $this | nindent 8 }}
      annotations: {{ .Values.migration.podAnnotations | default dict | toJson }}
    spec:
      restartPolicy: Never
      {{- include "gridwarden.pod" $this | nindent 6 }}
      containers:
        {{- range $service := list "governance" "twin" "audit" }}
        - name: migrate-{{ $service }}
          command: [python, -m, gridwarden_{{ $service }}, --migrate, --grant-to, gridwarden_{{ $service }}]
          {{- include "gridwarden.container" (list $ "migration" $service) | nindent 10 }}
        {{- end }}
