# The labels of the add-on's form, which ../config.yaml defines.
configuration:
  model_url:
    name: Model address
    description: >-
      An OpenAI-compatible server, up to and including /v1, such as http://192.168.1.20:11434/v1.
      Everyday commands, reminders and watches work without one.
  model:
    name: Model name
    description: The model's name at that address.
  model_key:
    name: Model key
    description: The API key for that address, if it needs one.
  nvidia_key:
    name: NVIDIA key
    description: A key for NVIDIA's hosted models. It works without the three fields above.
  pin:
    name: PIN
    description: >-
      4 to 12 digits that a voice device must give to unlock, to open a garage, gate or door,
      or to disarm.
  denylist:
    name: Forbidden entities
    description: >-
      Entity ids, or patterns such as lock.*, that Hestia never reads or controls.
      They replace any list in its config.yaml.
  notify:
    name: Notification target
    description: >-
      A notify service or entity, such as notify.mobile_app_phone, for messages that cannot be
      delivered where they were asked for.
  telegram_token:
    name: Telegram bot token
    description: The token from BotFather. It turns Telegram on.
  telegram_users:
    name: Allowed Telegram users
    description: The numeric ids of the people whom Hestia answers. Nobody else is obeyed.
  discord_token:
    name: Discord bot token
    description: The bot's token. It turns Discord on.
  discord_users:
    name: Allowed Discord users
    description: The numeric ids of the people whom Hestia answers. Nobody else is obeyed.
  slack_token:
    name: Slack bot token
    description: Begins with xoxb-. With the app token, it turns Slack on.
  slack_app_token:
    name: Slack app token
    description: The token for Socket Mode, which begins with xapp-.
  slack_users:
    name: Allowed Slack users
    description: The member ids of the people whom Hestia answers. Nobody else is obeyed.
  api_key:
    name: API key
    description: >-
      16 characters or more, for other programs that use Hestia's API. If it is blank, one is made.
  mcp_key:
    name: MCP key
    description: >-
      16 characters or more, for another agent. It can read and control exposed devices through
      MCP, but cannot unlock, disarm or open a door.
  read_key:
    name: Read-only MCP key
    description: 16 characters or more, for an agent that may read exposed devices and change nothing.
  integration:
    name: Integration
    description: >-
      auto installs Hestia's integration and keeps it up to date, but leaves a different copy alone.
      replace moves such a copy aside. leave changes nothing, for those who use HACS.
  verbose:
    name: Detailed log
    description: For finding a fault.
network:
  8642/tcp: Hestia's API, for programs outside Home Assistant. Assist does not need it.
