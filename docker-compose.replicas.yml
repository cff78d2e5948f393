# Two replicas on PostgreSQL, behind HAProxy. Only the proxy is published. This file is beside docker-compose.yml so
# that Compose finds the same .env for both.
name: life-cluster

x-replica: &replica
  image: localhost/life-server
  environment:
    # Not in the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose one, and put it in .env}
    LIFE_LISTEN: ${LIFE_LISTEN:-0.0.0.0:8080}
    LIFE_DATABASE_URL: ${LIFE_DATABASE_URL:-postgres://life@postgres/life}
    # A name with no value is passed on from the shell or from .env, if it is set there.
    LIFE_API_KEY:
    LIFE_CORS_ORIGIN:
    LIFE_THREADS:
    LIFE_PATTERNS:
    LIFE_RULES:
    LIFE_COMPRESS_FROM:
    LIFE_LOG_LEVEL:
    LIFE_LOG_JSON:
    LIFE_MAX_BODY:
    LIFE_MAX_CELLS:
    LIFE_MAX_COMPUTE_TIME:
    LIFE_MAX_REQUEST_MEMORY:
    LIFE_MAX_BOARDS:
    LIFE_MAX_ANSWER:
    LIFE_MAX_PIXELS:
    LIFE_MAX_SESSION_CELLS:
    LIFE_MAX_SESSION_BYTES:
    LIFE_MAX_RATE:
    LIFE_MAX_CELL_RATE:
    LIFE_MAX_SESSIONS:
    LIFE_MAX_HISTORY:
    LIFE_MAX_HISTORY_BYTES:
    LIFE_MAX_TOTAL_CELLS:
    LIFE_MAX_MEMORY:
    LIFE_MAX_CACHE:
    LIFE_MAX_QUEUE:
    LIFE_MAX_CONNECTIONS:
    LIFE_MAX_STREAMS:
    LIFE_IDLE_TIMEOUT:
    LIFE_READ_TIMEOUT:
    LIFE_WRITE_TIMEOUT:
    LIFE_PUBLIC:
    LIFE_TRUSTED_PROXY:
    LIFE_CLIENT_COMPUTE:
    LIFE_CLIENT_REQUESTS:
    LIFE_CLIENT_SESSIONS:
    LIFE_CLIENT_STREAMS:
    LIFE_CLIENT_MEMORY:
    LIFE_CLIENT_CONNECTIONS:
  depends_on: [postgres]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges"]
  restart: unless-stopped

services:
  postgres:
    image: docker.io/library/postgres:15-bookworm
    environment:
      POSTGRES_USER: life
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one, and put it in .env}
      POSTGRES_DB: life
      # A new database takes its encoding from this, and must be in UTF-8.
      LANG: C.UTF-8
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  replica-1:
    <<: *replica
    build: .

  # Runs the image that the first one builds.
  replica-2:
    <<: *replica
    pull_policy: never

  proxy:
    image: docker.io/library/haproxy:lts
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on: [replica-1, replica-2]
    stop_signal: SIGTERM
    restart: unless-stopped

volumes:
  postgres:
