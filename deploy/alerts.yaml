# Example Prometheus alerts. docs/monitoring.md says what each metric means.
# They expect scrape jobs whose names contain "gridwarden". Tune the limits to your control room.
groups:
  - name: gridwarden
    rules:
      - alert: GridwardenDown
        expr: up{job=~".*gridwarden.*"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer. Read its log."

      - alert: GridwardenFailingRequests
        expr: >-
          sum by (job) (rate(gridwarden_http_request_seconds_count{status=~"5.."}[5m]))
          / sum by (job) (rate(gridwarden_http_request_seconds_count[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5 % of requests fail. Check PostgreSQL, Redis and the audit service.

      - alert: GridwardenSlowReplies
        expr: >-
          histogram_quantile(0.95, sum by (le, component)
          (rate(gridwarden_reply_seconds_bucket{component=~"audit|governance"}[15m]))) > 0.5
          or histogram_quantile(0.95, sum by (le, component)
          (rate(gridwarden_reply_seconds_bucket{component=~"backend|model"}[15m]))) > 30
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Replies wait for the {{ $labels.component }} component."

      - alert: GridwardenModelFailing
        expr: sum(increase(gridwarden_model_failures_total[15m])) > 2
        labels: {severity: warning}
        annotations:
          summary: The model server is down or busy. Run gridwarden doctor.

      - alert: GridwardenForbiddenCall
        expr: sum(increase(gridwarden_calls_blocked_total{check=~"is_whitelisted|role_allows"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A tool that is not on offer was asked for. Search the trail for call_blocked.

      - alert: GridwardenAnswersWithheld
        expr: >-
          sum(increase(gridwarden_answers_withheld_total[1h]))
          > 0.5 * sum(increase(gridwarden_replies_total{planner="model"}[1h]))
          and sum(increase(gridwarden_answers_withheld_total[1h])) > 10
        labels: {severity: warning}
        annotations:
          summary: Most of the model's comments are withheld. Check whether the model was changed.

      - alert: GridwardenApprovalsRefused
        expr: sum(increase(gridwarden_approvals_total{outcome="refused"}[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: Used or invalid approval tokens keep arriving. Search the trail for approval_refused.

      - alert: GridwardenFeedStale
        expr: min by (series) (gridwarden_feed_age_seconds{series=~"load.actual|generation.gas"}) > 6 * 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.series }} has had no new sample for six hours. Read the feed job's log."

      # The first metric of each of the next two is a witness's that runs with --every. The second
      # is kube-state-metrics', for the chart's scheduled job.
      - alert: GridwardenTrailRefused
        expr: >-
          gridwarden_witness_refusing == 1
          or kube_pod_container_status_terminated_reason{container="witness", reason="Error"} == 1
        labels: {severity: critical}
        annotations:
          summary: The witness did not accept the audit trail. Read its log, and change nothing.

      - alert: GridwardenTrailUnwitnessed
        expr: >-
          time() - gridwarden_witness_accepted_timestamp_seconds > 3 * 3600
          or time() - kube_cronjob_status_last_successful_time{cronjob=~".*-witness"} > 3 * 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: No checkpoint has been kept for three hours.
