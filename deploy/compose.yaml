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
      # Over IPv4, which is the address that Codriver trusts.
      CODRIVER_UPSTREAM: tcp4/codriver:8000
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
    # Without it, every phone that comes over IPv6 would seem to have one address, and share its limits.
    enable_ipv6: true
    ipam:
      config:
        # Addresses are handed out from the upper half, so Caddy's is always free.
        - subnet: 172.30.57.0/24
          ip_range: 172.30.57.128/25
          gateway: 172.30.57.1
        - subnet: fdc0:d21e:57::/64

volumes:
  data:
  certificates:
