# PostgreSQL, two servers and a TLS proxy. docs/hosting.md says what goes in .env.
name: roundkeeper

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-server: &server
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    ROUNDKEEPER_DATABASE: postgresql://roundkeeper@database/roundkeeper
    # Apart from the URL, a password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    ROUNDKEEPER_HOST_KEY: ${ROUNDKEEPER_HOST_KEY:?Set ROUNDKEEPER_HOST_KEY in deploy/.env}
    ROUNDKEEPER_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    ROUNDKEEPER_TRUSTED_PROXY: 172.29.84.0/24
    ROUNDKEEPER_LOG_LEVEL: info
  depends_on:
    database:
      condition: service_healthy
  networks: [front, back]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  ulimits:
    nofile: 65536
  stop_grace_period: 30s

services:
  database:
    <<: *service
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: roundkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    volumes: [database:/var/lib/postgresql/data]
    networks: [back]
    healthcheck:
      # Over TCP, because the first start runs a passing server that has only a Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, roundkeeper]
      interval: 5s
      retries: 12

  one:
    <<: *server
    volumes: [one:/data]

  two:
    <<: *server
    volumes: [two:/data]

  proxy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in deploy/.env}
      SERVERS: one:8420 two:8420
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [one, two]
    networks: [front]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ulimits:
      nofile: 131072

networks:
  front:
    ipam:
      config:
        - subnet: 172.29.84.0/24
  back:
    internal: true

volumes:
  database:
  one:
  two:
  certificates:
