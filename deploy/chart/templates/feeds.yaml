{{- if .Values.feeds.enabled }}
{{- $this := list . "feeds" }}
apiVersion: batch/v1
kind: CronJob
metadata: {{- include "gridwarden.metadata" $this | nindent 2 }}
spec:
  {{- include "gridwarden.scheduled" $this | nindent 2 }}
          containers:
            - name: feeds
              command: {{ concat (list "gridwarden" "sync") .Values.feeds.arguments | toJson }}
              {{- include "gridwarden.container" (list . "feeds" "twin") | nindent 14 }}
{{- end }}
