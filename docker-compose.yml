# One server, with its sessions in SQLite on a volume. docs/deploy.md lists the settings.
services:
  life:
    build: .
    image: localhost/life-server
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      LIFE_LISTEN: ${LIFE_LISTEN:-0.0.0.0:8080}
      LIFE_DATABASE_URL: ${LIFE_DATABASE_URL:-sqlite:///data/life.db}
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
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    restart: unless-stopped

volumes:
  data:
