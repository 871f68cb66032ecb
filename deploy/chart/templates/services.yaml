{{- range $service := include "gridwarden.services" . | splitList " " }}
{{- $own := get $.Values $service }}
{{- $this := list $ $service }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "gridwarden.metadata" $this | nindent 2 }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "gridwarden.selector" $this | nindent 6 }}
  template:
    metadata:
      labels: {{- include "gridwarden.selector" $this | nindent 8 }}
      annotations:
        {{- $annotations := dict "prometheus.io/scrape" "true" "prometheus.io/port" "9100" }}
        {{- if eq $service "governance" }}
          {{- /* The files are read at start, so a change to them must replace the pods. */}}
          {{- $_ := list $.Values.policy $.Values.vocabulary | toJson | sha256sum | set $annotations "checksum/files" }}
        {{- end }}
        {{- mergeOverwrite $annotations ($own.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      {{- include "gridwarden.pod" $this | nindent 6 }}
      {{- /* Longer than the sleep below and a service's draining together. */}}
      terminationGracePeriodSeconds: 200
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "gridwarden.selector" $this | nindent 14 }}
      containers:
        - name: {{ $service }}
          {{- include "gridwarden.container" (list $ $service $service) | nindent 10 }}
          ports:
            - {name: http, containerPort: 8000}
            - {name: metrics, containerPort: 9100}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- /* Not /ready: a restart mends no dependency. */}}
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
            failureThreshold: 9
          {{- /* Callers go on sending until they learn that the pod is leaving. */}}
          lifecycle:
            preStop: {sleep: {seconds: 5}}
---
apiVersion: v1
kind: Service
metadata: {{- include "gridwarden.metadata" $this | nindent 2 }}
spec:
  selector: {{- include "gridwarden.selector" $this | nindent 4 }}
  ports: [{name: http, port: 8000, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "gridwarden.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "gridwarden.selector" $this | nindent 6 }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "gridwarden.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "gridwarden.name" $this }}}
  minReplicas: {{ int $own.replicas }}
  maxReplicas: {{ int $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ int $own.autoscaling.cpuPercent }}}
{{- end }}
{{- end }}
