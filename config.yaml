# The Home Assistant add-on. It sits at the root because the Supervisor builds an add-on from
# the folder of this file alone, and the image needs Hestia's source. Hestia's own settings are
# in another config.yaml: see docs/reference/settings.md.
name: Hestia
version: 0.2.0
slug: hestia
description: A voice and chat agent for your home. Everyday commands need no model.
arch: [aarch64, amd64]
homeassistant: 2024.12.0
homeassistant_api: true
supervisor_api_tcp: true
discovery: [hermes_conversation]
map:
  - {type: app_config, read_only: false, path: /config}
  # Only root can enter /private, so Hestia itself cannot read secrets.yaml or .storage.
  - {type: homeassistant_config, read_only: false, path: /private/homeassistant}
# A copy of SQLite's files is only whole while nothing writes to them.
backup: cold
timeout: 30
ports:
  8642/tcp: null
options:
  model_url: ""
  model: ""
  model_key: ""
  nvidia_key: ""
  pin: ""
  denylist: []
  notify: ""
  telegram_token: ""
  telegram_users: []
  discord_token: ""
  discord_users: []
  slack_token: ""
  slack_app_token: ""
  slack_users: []
  integration: auto
schema:
  model_url: str?
  model: str?
  model_key: password?
  nvidia_key: password?
  # The Supervisor looks up a password's hash at Have I Been Pwned. That would give away
  # something as short as a PIN, and every short PIN would be reported as leaked.
  pin: str?
  denylist: ["str?"]
  notify: str?
  telegram_token: password?
  telegram_users: ["str?"]
  discord_token: password?
  discord_users: ["str?"]
  slack_token: password?
  slack_app_token: password?
  slack_users: ["str?"]
  api_key: password?
  mcp_key: password?
  read_key: password?
  integration: list(auto|replace|leave)
  verbose: bool?
