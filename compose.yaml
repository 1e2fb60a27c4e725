# See "In containers" in docs/hosting.md.

x-site: &site
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://titanledger:${POSTGRES_PASSWORD:?Set it in .env}@postgres/titanledger
    REDIS_URL: redis://redis:6379/0
  volumes:
    - site:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    command: ["titanledger", "serve", "--host", "0.0.0.0"]
    ports:
      - "8000:8000"

  worker:
    <<: *site
    command: ["titanledger", "worker", "--concurrency", "2"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: titanledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the first start opens its socket before the database is ready.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "titanledger"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # The database is the queue of record, so Redis has nothing to keep.
    command: ["redis-server", "--save", ""]

volumes:
  site:
  postgres:
