# For `promtool test rules`: twenty healthy minutes, and then every fault at once.
rule_files: [../../deploy/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="fairdeal"}', values: 1x20 0x60 }
      - { series: 'process_start_time_seconds{job="fairdeal"}', values: 1x20 2+1x60 }
      - { series: 'fairdeal_rolled_back_tables', values: 0x20 1x60 }
      - { series: 'fairdeal_disk_available_bytes', values: 50000000000x20 1000000x60 }
      - { series: 'fairdeal_commit_seconds_bucket{le="0.01"}', values: 0+60x20 1200x60 }
      - { series: 'fairdeal_commit_seconds_bucket{le="1"}', values: 0+60x80 }
      - { series: 'fairdeal_commit_seconds_bucket{le="+Inf"}', values: 0+60x80 }
      - { series: 'fairdeal_action_seconds_bucket{le="0.01"}', values: 0+60x20 1200x60 }
      - { series: 'fairdeal_action_seconds_bucket{le="1"}', values: 0+60x80 }
      - { series: 'fairdeal_action_seconds_bucket{le="+Inf"}', values: 0+60x80 }
      - { series: 'fairdeal_queue_depth', values: 5x20 8000x60 }
      - { series: 'fairdeal_wal_bytes', values: 10000000x20 2000000000x60 }
      - { series: 'fairdeal_network_refusals_total{reason="descriptors"}', values: 0x20 1+1x60 }
      - { series: 'fairdeal_network_refusals_total{reason="request_rate"}', values: 0+9x80 }
      - { series: 'fairdeal_reload_failed', values: 0x20 1x60 }
      - { series: 'fairdeal_draining', values: 0x20 1x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 19m, exp_samples: [] }
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples: [{ labels: "{}", value: 11 }]
