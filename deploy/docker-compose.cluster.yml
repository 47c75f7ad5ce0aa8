# Kabe as several machines would run it, on http://localhost:8000:
#   KABE_DATABASE_PASSWORD=... docker compose -f deploy/docker-compose.cluster.yml up
name: kabe-cluster

x-kabe: &kabe
  build: ..
  environment:
    KABE_DATABASE_URL: postgresql://kabe@postgres/kabe
    PGPASSWORD: &password ${KABE_DATABASE_PASSWORD:?choose a password for the database}
    KABE_BROKER_URL: redis://redis/0
    KABE_PUBLIC_URL: ${KABE_PUBLIC_URL:-http://localhost:8000}
    KABE_TRUSTED_PROXIES: 1
    KABE_WORKERS: ${KABE_WORKERS:-2}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  deploy: {replicas: 2}
  init: true
  read_only: true
  tmpfs: ["/tmp:size=64m,mode=1777"]
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 70s  # a solve under way may take 60

services:
  nginx:
    image: nginx:1.28-alpine
    ports: ["8000:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      web: {condition: service_healthy}
    restart: unless-stopped

  web:
    <<: *kabe

  worker:
    <<: *kabe
    command: [kabe, worker]
    healthcheck: {disable: true}  # the image's check is for the web server

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: kabe
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kabe]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""]  # it holds nothing that must outlive it
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  postgres:
