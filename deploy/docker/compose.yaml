# Untested: no Docker engine has run this file.
#
#   docker compose -f deploy/docker/compose.yaml up --build
#   docker compose -f deploy/docker/compose.yaml exec fairdeal fairdeal admin status

services:
  fairdeal:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    # Safe only while the port is published on loopback. For a public room, set [tls] instead.
    command: ["--allow-cleartext"]
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/var/lib/fairdeal
      - backups:/var/backups/fairdeal
      - ../../config:/etc/fairdeal:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
  backups:
