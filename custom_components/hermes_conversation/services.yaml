ask:
  fields:
    text:
      required: true
      example: What is on the calendar today?
      selector:
        text:
          multiline: true
    language:
      selector:
        language:
    config_entry_id:
      selector:
        config_entry:
          integration: hermes_conversation
