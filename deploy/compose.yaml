# docs/guide/install.md explains this file.
name: hestia

x-confined: &confined
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # It rotates, unlike Docker's default.

services:
  hestia:
    <<: *confined
    build: ..
    environment: # From the .env beside this file, if it sets them.
      HERMES_LITE_LOCAL_URL:
      HERMES_LITE_LOCAL_TOOLS:
    read_only: true
    tmpfs: [/tmp, "/home/hestia:uid=1000,gid=1000"]
    volumes: ["home:/config"]
    ports: ["${HESTIA_BIND:-127.0.0.1}:8642:8642"]
    extra_hosts: ["host.docker.internal:host-gateway"]
    stop_grace_period: 30s

  # Only Hestia can reach it, at http://llama:8080/v1. Its first start downloads the model.
  llama:
    <<: *confined
    profiles: [llama]
    image: ghcr.io/ggml-org/llama.cpp:server
    command: [--jinja, --temp, "0.3"]
    environment:
      LLAMA_ARG_HF_REPO: ${LLAMA_MODEL:-unsloth/Qwen3.5-4B-GGUF:Q4_K_M}
      LLAMA_ARG_HOST: 0.0.0.0
      LLAMA_ARG_PORT: 8080
      LLAMA_ARG_CTX_SIZE: 8192
      LLAMA_ARG_CACHE_RAM: 256
      LLAMA_ARG_REASONING: "off"
      LLAMA_CACHE: /models
    volumes: ["models:/models"]

volumes:
  home:
  models:
