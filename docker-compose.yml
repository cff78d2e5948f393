# One server, with its sessions in SQLite on a volume. docs/deploy.md lists the settings.
services:
  life:
    build: .
    image: localhost/life-server
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    restart: unless-stopped

volumes:
  data:
