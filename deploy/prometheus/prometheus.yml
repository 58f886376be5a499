# Prometheus on the daemon's machine. The token is a copy of the daemon's `metrics_token_file`.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: fairdeal
    authorization:
      credentials_file: fairdeal.token
    static_configs:
      - targets: ["127.0.0.1:9180"]
