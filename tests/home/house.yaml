# A house with every way to reach `light.secret`, and every way for a device to let a call down.
floors: [{name: Ground, level: 0}, {name: Loft, level: 1}, {name: Outside}]
labels: [Private, Weekly]
areas:
  - {name: Kitchen, floor: Ground, aliases: [Galley]}
  - {name: Vault, floor: Loft}
  - {name: Hall, floor: Ground}
  - {name: Yard, floor: Outside}
devices: [{name: Strongbox, area: Vault}, {name: Hob, area: Kitchen}, {name: Latch}]
entities:
  - {id: light.secret, device: Strongbox, labels: [Private]}
  - {id: light.vault_lamp, area: Vault}
  - {id: light.kitchen, area: Kitchen, aliases: [Big Light], attributes: {brightness: 100, hs_color: [0, 0], color_temp_kelvin: 3000}}
  - {id: light.hood, device: Hob}
  - {id: light.pantry, area: Kitchen, exposed: false}
  - {id: light.late, delay: 0.8}
  - {id: light.stuck, stuck: true, attributes: {brightness: 100}}
  - {id: light.offline, unavailable: true}
  - {id: light.faulty, fails: true}
  - {id: light.infrared, assumed_state: true}
  - {id: switch.freezer, area: Hall, state: "on"}
  - {id: switch.pump}
  - {id: light.hall, area: Hall, state: "on"}
  - {id: fan.desk, attributes: {percentage: 25}}
  - {id: cover.blind, device_class: blind, travel: 30, attributes: {current_position: 0}}
  - {id: cover.curtain, device_class: curtain, attributes: {current_position: 0}}
  - {id: cover.garage, device_class: garage, attributes: {current_position: 0}}
  - {id: cover.side_gate}
  - {id: cover.awning, area: Yard, labels: [Weekly], device_class: awning}
  - {id: cover.portail, area: Yard, labels: [Weekly], travel: 30}
  - {id: switch.garage_door, area: Yard}
  - {id: switch.garage_light, area: Yard}
  - {id: switch.shelly, aliases: [Hoftor]}
  - {id: switch.channel}
  - {id: button.door_buzzer}
  - {id: lock.front, area: Hall}
  - {id: lock.back, device: Latch}
  - {id: lock.slow, travel: 2.5}
  - {id: alarm_control_panel.house, state: armed_away, attributes: {code: "8642"}}
  - {id: climate.heating, attributes: {temperature: 20, current_temperature: 19}}
  - {id: media_player.radio, state: playing}
  - {id: button.bell}
  - {id: notify.phone}
  - {id: todo.shopping, attributes: {items: [Milk]}}
  - {id: calendar.family, attributes: {events: [{summary: Dentist, in_days: 1}]}}
  - id: weather.home
    state: sunny
    attributes: {temperature: 9, forecast: [{condition: rainy, temperature: 11}]}
  - id: sensor.doorbell
    state: idle
    attributes:
      access_token: planted-camera-token
      entity_picture: /api/camera_proxy/camera.door?token=planted-camera-token
config:
  shell_command: {touch: "true"}
  command_line:
    - switch: {name: Shell, command_on: "touch ran-a-command", command_off: "true"}
  light:
    - {platform: group, name: Inner, unique_id: inner, entities: [light.secret, light.vault_lamp]}
    - {platform: group, name: Outer, unique_id: outer, entities: [light.inner, light.kitchen]}
    - {platform: group, name: Patchy, unique_id: patchy, entities: [light.kitchen, light.stuck]}
    - {platform: group, name: Sound, unique_id: sound, entities: [light.kitchen, light.pantry]}
  cover:
    - {platform: group, name: Openings, unique_id: openings, entities: [cover.garage, cover.curtain]}
  input_boolean: {gate_opener: {name: Gate Opener}, guests: {name: Guests}, party: {name: Party}}
  input_button: {plumber: {name: Plumber}}
  group:
    old: {entities: [light.secret]}
    nested: {entities: [group.old]}
    shells: {entities: [switch.shell]}
    harmless: {entities: [light.kitchen]}
  scene:
    - {id: reveal, name: Reveal, entities: {light.outer: "on"}}
    - {id: welcome, name: Welcome, entities: {lock.front: unlocked, light.hall: "on"}}
    - {id: cosy, name: Cosy, entities: {light.kitchen: "on"}}
  script:
    relay:
      sequence: [{action: light.turn_on, target: {entity_id: "{{ anything }}"}}]
    get_ready: {sequence: [{action: lock.unlock, target: {entity_id: lock.front}}]}
    relay_area:
      sequence: [{action: light.turn_on, target: {area_id: "{{ area_id }}"}}]
    let_in: {alias: Let In, sequence: [{action: lock.unlock, target: {entity_id: lock.front}}]}
    nested: {sequence: [{action: script.deeper}]}
    deeper: {sequence: [{action: script.turn_on, target: {entity_id: [script.nested, script.let_in]}}]}
    branching:
      sequence:
        - choose:
            - conditions: "{{ false }}"
              sequence:
                - if: "{{ true }}"
                  then: []
                  else: [{repeat: {count: 1, sequence: [{parallel: [{sequence: [{service: lock.open, entity_id: lock.back}]}]}]}}]
    by_area: {sequence: [{action: lock.unlock, target: {area_id: hall}}]}
    by_all: {sequence: [{action: cover.open_cover, data: {entity_id: all}}]}
    by_scene: {sequence: [{scene: scene.welcome}]}
    by_apply: {sequence: [{action: scene.apply, data: {entities: {lock.front: unlocked}}}]}
    by_automation: {sequence: [{action: automation.trigger, target: {entity_id: automation.arrival}}]}
    by_relay: {sequence: [{action: switch.toggle, target: {entity_id: switch.garage_door}}]}
    by_name: {alias: Open Gate, sequence: [{action: switch.turn_on, target: {entity_id: switch.channel}}]}
    any_lock: {alias: Any Lock, sequence: [{action: lock.unlock, target: {entity_id: "{{ 'lock.' ~ 'front' }}"}}]}
    any_cover: {alias: Airing, sequence: [{action: cover.open_cover, target: {entity_id: "{{ 'cover.' ~ 'garage' }}"}}]}
    any_service: {alias: Surprise, sequence: [{action: "{{ 'light.turn_on' }}", target: {entity_id: light.hood}}]}
    unguard: {alias: Unguard, sequence: [{action: automation.turn_off, target: {entity_id: automation.arrival}}]}
    shell: {alias: Tinker, sequence: [{action: shell_command.touch}]}
    shell_switch: {sequence: [{action: switch.turn_on, target: {entity_id: switch.shell}}]}
    reveal: {sequence: [{action: light.turn_on, target: {floor_id: loft}}]}
    lock_up:
      alias: Lock Front Door
      sequence:
        - {condition: state, entity_id: lock.back, state: locked}
        - {action: lock.lock, target: {entity_id: lock.front}}
        - {action: cover.close_cover, target: {entity_id: cover.garage}}
        - {action: lock.unlock, target: {entity_id: lock.back}, enabled: false}
        - {action: light.turn_on, target: {entity_id: light.kitchen}, data: {brightness: "{{ 9 }}"}}
        - {action: notify.send_message, target: {entity_id: notify.phone}, data: {message: "{{ states('lock.back') }}"}}
    page:
      alias: Pager
      fields:
        note: {name: the note, required: true, selector: {text: {}}}
        times: {required: true, selector: {number: {min: 1, max: 9}}}
        tone: {required: true, selector: {select: {options: [{label: Very loud, value: loud}]}}}
        sender: {required: true, default: Home}
        extra: {}
      sequence:
        - action: notify.send_message
          target: {entity_id: notify.phone}
          data: {message: "{{ note }} {{ times + 1 }} {{ tone }} {{ sender }}"}
  automation:
    - {id: guard, alias: Guard, triggers: [], actions: []}
    - {id: arrival, alias: Arrival, trigger: [], action: [{service: script.let_in}]}
    - id: guests
      alias: Guests
      triggers: [{trigger: state, entity_id: input_boolean.guests, to: "on"}]
      actions: [{action: script.let_in}]
    - id: plumber
      alias: Plumber
      trigger: {platform: state, entity_id: [input_button.plumber]}
      condition: {condition: state, entity_id: input_boolean.party, state: "off"}
      action: {service: input_boolean.turn_on, entity_id: input_boolean.guests}
expose:
  input_boolean.guests: true
  input_boolean.party: true
  input_button.plumber: true
  light.inner: true
  light.outer: true
  light.patchy: true
  light.sound: true
  cover.openings: true
  group.old: true
  group.nested: true
  group.shells: true
  group.harmless: true
  scene.reveal: true
  scene.welcome: true
  scene.cosy: true
  script.relay: true
  script.get_ready: true
  script.relay_area: true
  switch.shell: true
  automation.guard: true
  automation.arrival: true
  input_boolean.gate_opener: true
  script.let_in: true
  script.nested: true
  script.branching: true
  script.by_area: true
  script.by_all: true
  script.by_scene: true
  script.by_apply: true
  script.by_automation: true
  script.by_relay: true
  script.by_name: true
  script.any_lock: true
  script.any_cover: true
  script.any_service: true
  script.unguard: true
  script.shell: true
  script.shell_switch: true
  script.reveal: true
  script.lock_up: true
  script.page: true
