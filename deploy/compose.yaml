# Three solvers and a judge behind nginx: MARBLE_TOKEN=secret docker compose -f deploy/compose.yaml up --build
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
      # Passed on only if your shell has it.
      MARBLE_TOKEN:
    deploy:
      replicas: 3
      resources:
        limits:
          memory: 1G

  # Without MARBLE_TOKEN it makes a token, and prints a link with it: docker compose logs judge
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
      MARBLE_TOKEN:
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

networks:
  # It has no route out.
  inside: {internal: true}
  outside: {}
