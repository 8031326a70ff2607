play_media:
  target: {entity: {domain: media_player, integration: music_assistant}}
transfer_queue:
  target: {entity: {domain: media_player, integration: music_assistant}}
