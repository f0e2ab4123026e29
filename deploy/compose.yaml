# Three solvers and a judge behind nginx. They read their tokens from deploy/tokens, which their user 65532 must be able to read:
#   echo "first $(openssl rand -hex 16)" > deploy/tokens
#   docker compose -f deploy/compose.yaml up --build
name: marble-escape

services:
  marble:
    build: ..
    image: marble-escape
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    networks: [inside]
    environment:
      MARBLE_WORKERS: "2"
      MARBLE_TOKEN_FILE: /run/secrets/tokens
    secrets: [tokens]
    deploy:
      replicas: 3
      resources:
        limits:
          memory: 1G

  judge:
    build: {context: .., target: judge}
    image: marble-escape-judge
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    networks: [inside]
    # Programs are built and run here, so it must allow exec.
    tmpfs: ["/tmp:exec,size=2g,mode=1777"]
    environment:
      MARBLE_SUBMIT_WORKERS: "2"
      MARBLE_TOKEN_FILE: /run/secrets/tokens
    secrets: [tokens]
    deploy:
      resources:
        limits:
          # For each worker: a compiler's 2 GB, and its files.
          memory: 6G
          pids: 2048

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    networks: [inside, outside]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      marble:
        condition: service_healthy
        restart: true
      judge:
        condition: service_healthy
        restart: true

secrets:
  # It is mounted by itself, so change it in place: a file that replaces it is not seen.
  tokens: {file: ./tokens}

networks:
  # It has no route out.
  inside: {internal: true}
  outside: {}
