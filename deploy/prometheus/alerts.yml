groups:
  - name: fairdeal
    rules:
      # The game thread answers each scrape, so a stuck one counts as down.
      - alert: FairdealDown
        expr: up{job="fairdeal"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: The daemon does not answer. }

      - alert: FairdealRestarting
        expr: changes(process_start_time_seconds{job="fairdeal"}[15m]) > 2
        labels: { severity: critical }
        annotations: { summary: The daemon keeps restarting. Its log names the cause. }

      - alert: FairdealRolledBack
        expr: fairdeal_rolled_back_tables > 0
        labels: { severity: critical }
        annotations: { summary: A player holds a signed row that the data lacks. }

      - alert: FairdealDiskLow
        expr: fairdeal_disk_available_bytes < 2e9
        for: 5m
        labels: { severity: critical }
        annotations: { summary: Under 2 GB is free. A full disk stops the daemon. }

      - alert: FairdealSlowCommits
        expr: histogram_quantile(0.99, rate(fairdeal_commit_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Commits take over 100 ms. Look at the disk. }

      - alert: FairdealSlowActions
        expr: histogram_quantile(0.99, rate(fairdeal_action_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations: { summary: Players wait over 250 ms to see an action. }

      - alert: FairdealQueueBacklog
        expr: fairdeal_queue_depth > 4000
        for: 2m
        labels: { severity: warning }
        annotations: { summary: The game thread is falling behind. }

      - alert: FairdealLargeWal
        expr: fairdeal_wal_bytes > 1e9
        for: 15m
        labels: { severity: warning }
        annotations: { summary: A long read keeps the write-ahead log growing. }

      - alert: FairdealTurningPlayersAway
        expr: rate(fairdeal_network_refusals_total{reason=~"connections|descriptors"}[5m]) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: The room is at its limit of connections or open files. }

      - alert: FairdealReloadFailed
        expr: fairdeal_reload_failed == 1
        for: 5m
        labels: { severity: warning }
        annotations: { summary: The configuration on disk is bad and would fail the next start. }

      - alert: FairdealLeftDraining
        expr: fairdeal_draining == 1
        for: 30m
        labels: { severity: warning }
        annotations: { summary: The room was drained and deals no hands. }
