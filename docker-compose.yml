# Kabe on one machine: `docker compose up`, then http://localhost:8000.
name: kabe

services:
  web:
    build: .
    ports: ["8000:8000"]
    environment:  # passed on if set in the shell; docs/owner/settings.md lists the rest
      - KABE_ABOUT
      - KABE_ACCENT
      - KABE_CORS_ORIGINS
      - KABE_EMBED_ORIGINS
      - KABE_FOOTER_LINKS
      - KABE_KEPT_SOLVES
      - KABE_LOGO  # a path inside the container, such as /data/logo.svg
      - KABE_PUBLIC_URL
      - KABE_RATE_LIMIT
      - KABE_SITE_NAME
      - KABE_TRUSTED_PROXIES
      - KABE_WORKERS
    volumes: ["data:/data"]
    init: true
    read_only: true
    tmpfs: ["/tmp:size=64m,mode=1777"]
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 70s  # a solve under way may take 60

volumes:
  data:
