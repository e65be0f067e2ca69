# From the project's root, with the token in .env: docker compose -f deploy/compose.yaml up -d
name: ubaldo

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://store:6379/0
      UBALDO_DATA_DIR: /data
    depends_on:
      store:
        condition: service_healthy
    networks: [default, kitchen]
    volumes:
      - backups:/data
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logs
      driver: local

  store:
    image: valkey/valkey:9-alpine
    command: valkey-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    healthcheck:
      test: [CMD-SHELL, valkey-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      retries: 24
    networks: [kitchen]
    volumes:
      - store:/data
    restart: unless-stopped
    logging: *logs

networks:
  kitchen:
    internal: true  # the store has no password, so only the bot may reach it

volumes:
  backups:
  store:
