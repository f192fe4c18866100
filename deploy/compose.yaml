# It reads its settings from .env beside it, which starts as a copy of codriver.env.
name: codriver

services:
  codriver:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["--public-url", "https://${CODRIVER_DOMAIN:?set it in deploy/.env}"]
    environment:
      CODRIVER_PASSPHRASE: ${CODRIVER_PASSPHRASE:-}
      # Only Caddy is believed about a phone's address and about HTTPS.
      FORWARDED_ALLOW_IPS: &proxy 172.30.57.2
    volumes:
      - data:/data
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      CODRIVER_DOMAIN: ${CODRIVER_DOMAIN}
      CODRIVER_UPSTREAM: codriver:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    networks:
      default:
        ipv4_address: *proxy
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        # Addresses are handed out from the upper half, so Caddy's is always free.
        - subnet: 172.30.57.0/24
          ip_range: 172.30.57.128/25
          gateway: 172.30.57.1

volumes:
  data:
  certificates:
