# One bot on Redis. Copy settings.example to .env and fill it in, then: docker compose up --detach
name: sayso

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local} # It rotates, which the default does not.

services:
  sayso:
    <<: *confined
    image: sayso:0.1.0
    pull_policy: never # It is built here, or loaded. A registry's image of this name would be a stranger's.
    build: {context: ../.., dockerfile: deploy/Dockerfile}
    init: true
    env_file: [{path: bot.env, required: false, format: raw}]
    environment:
      SAYSO_STORE: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
      SAYSO_CONSOLE_PASSWORD: ${CONSOLE_PASSWORD:?set it in .env}
    ports: ["127.0.0.1:8000:8000", "127.0.0.1:8700:8700"]
    networks: [default, store]
    volumes:
      - type: bind
        source: ${WORKSPACE:?set it in .env}
        target: /workspace
        read_only: true
        bind: {create_host_path: false}
      - state:/state
    tmpfs: [/tmp]
    stop_grace_period: 60s
    depends_on:
      redis: {condition: service_healthy}

  redis:
    <<: *confined
    image: redis:7.4.11-alpine
    user: redis
    command: [sh, -c, 'exec redis-server /etc/redis/redis.conf --requirepass "$${REDISCLI_AUTH:?}"']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [store]
    volumes:
      - ../kubernetes/components/redis/redis.conf:/etc/redis/redis.conf:ro
      - redis:/data
    stop_grace_period: 30s
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      start_period: 120s

networks:
  store: {internal: true}

volumes:
  state:
  redis:
