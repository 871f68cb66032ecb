# For `promtool test rules`. Each fault begins between the fifth hour and the sixth.
rule_files: [../../deploy/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="gridwarden"}', values: 1x300 0x60}
      - {series: 'gridwarden_http_request_seconds_count{status="200"}', values: 0+10x360}
      - {series: 'gridwarden_http_request_seconds_count{status="503"}', values: 0x300 0+2x60}
      - {series: 'gridwarden_reply_seconds_bucket{component="audit", le="0.5"}', values: 0+1x300 300x60}
      - {series: 'gridwarden_reply_seconds_bucket{component="audit", le="1.0"}', values: 0+1x360}
      - {series: 'gridwarden_reply_seconds_bucket{component="audit", le="+Inf"}', values: 0+1x360}
      - {series: 'gridwarden_model_failures_total', values: 0x300 0+1x60}
      - {series: 'gridwarden_calls_blocked_total{check="schema_is_met"}', values: 0+1x360}
      - {series: 'gridwarden_calls_blocked_total{check="is_whitelisted"}', values: 0x355 1x5}
      - {series: 'gridwarden_replies_total{planner="model"}', values: 0+4x360}
      - {series: 'gridwarden_answers_withheld_total', values: 0+1x300 300+3x60}
      - {series: 'gridwarden_approvals_total{outcome="refused"}', values: 0x300 0+1x60}
      - {series: 'gridwarden_feed_age_seconds{series="load.actual"}', values: 3000+60x360}
      - {series: 'gridwarden_witness_refusing', values: 0x300 1x60}
      - {series: 'gridwarden_witness_accepted_timestamp_seconds', values: 0+60x150 9000x210}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 5h, exp_samples: []}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 6h
        exp_samples:
          - {labels: '{alertname="GridwardenDown"}', value: 1}
          - {labels: '{alertname="GridwardenFailingRequests"}', value: 1}
          - {labels: '{alertname="GridwardenSlowReplies"}', value: 1}
          - {labels: '{alertname="GridwardenModelFailing"}', value: 1}
          - {labels: '{alertname="GridwardenForbiddenCall"}', value: 1}
          - {labels: '{alertname="GridwardenAnswersWithheld"}', value: 1}
          - {labels: '{alertname="GridwardenApprovalsRefused"}', value: 1}
          - {labels: '{alertname="GridwardenFeedStale"}', value: 1}
          - {labels: '{alertname="GridwardenTrailRefused"}', value: 1}
          - {labels: '{alertname="GridwardenTrailUnwitnessed"}', value: 1}
