# Two replicas on PostgreSQL, behind nginx. Only nginx is published.
name: life-cluster

x-replica: &replica
  image: localhost/life-server
  environment:
    LIFE_DATABASE_URL: postgres://life:${POSTGRES_PASSWORD:-life}@postgres/life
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
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-life}
      POSTGRES_DB: life
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  replica-1:
    <<: *replica
    build: ..

  # Runs the image that the first one builds.
  replica-2:
    <<: *replica
    pull_policy: never

  nginx:
    image: docker.io/library/nginx:stable
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    depends_on: [replica-1, replica-2]
    restart: unless-stopped

volumes:
  postgres:
