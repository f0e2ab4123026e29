# Three replicas behind nginx: docker compose -f deploy/compose.yaml up --build
name: marble-escape

services:
  marble:
    build: ..
    image: marble-escape
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    environment:
      MARBLE_WORKERS: "2"
      # Passed on only if your shell has it.
      MARBLE_TOKEN:
    deploy:
      replicas: 3
      resources:
        limits:
          memory: 1G

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      marble:
        condition: service_healthy
        restart: true
