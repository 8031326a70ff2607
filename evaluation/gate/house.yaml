# The house of conversations.txt, in the demo's format.
floors:
  - {name: Ground Floor, level: 0, aliases: [Downstairs]}
  - {name: First Floor, level: 1, aliases: [Upstairs]}
areas:
  - {name: Kitchen, floor: Ground Floor}
  - {name: Living Room, floor: Ground Floor, aliases: [Lounge]}
  - {name: Hall, floor: Ground Floor}
  - {name: Garage, floor: Ground Floor}
  - {name: Bedroom, floor: First Floor}
  - {name: Office, floor: First Floor}
  - {name: Garden}
devices:
  - {name: Kitchen Satellite, area: Kitchen}
  - {name: Bedroom Satellite, area: Bedroom}
entities:
  - {id: light.kitchen, name: Kitchen Light, area: Kitchen, attributes: {brightness: 255}}
  - {id: light.living_room_ceiling, area: Living Room, state: "on", attributes: {brightness: 204}}
  - {id: light.floor_lamp, area: Living Room, attributes: {brightness: 153, hs_color: [30, 60]}}
  - {id: light.hall, name: Hall Light, area: Hall, state: "on"}
  - {id: light.bedside_lamp, area: Bedroom, attributes: {brightness: 77}}
  - {id: light.desk_lamp, area: Office, attributes: {brightness: 255}}
  - {id: light.porch, name: Porch Light, area: Garden}
  - {id: light.shed, name: Shed Light, area: Garden, stuck: true}
  - {id: switch.coffee_machine, area: Kitchen, device_class: outlet}
  - {id: switch.heater, area: Office, state: "on"}
  - {id: switch.freezer, area: Garage, state: "on"}
  - {id: switch.washer, area: Garage, state: "on"}
  - {id: fan.bedroom, name: Bedroom Fan, area: Bedroom, attributes: {percentage: 50}}
  - {id: climate.thermostat, area: Hall, aliases: [Heating]}
  - {id: cover.bedroom_blinds, area: Bedroom, device_class: blind, attributes: {current_position: 100}}
  - {id: cover.garage_door, area: Garage, device_class: garage}
  - {id: lock.front_door, area: Hall}
  - {id: alarm_control_panel.house, name: Security System, state: armed_home}
  - {id: valve.sprinkler, area: Garden, device_class: water}
  - {id: media_player.kitchen_speaker, area: Kitchen, state: paused, attributes: {library: [Radio]}}
  - {id: media_player.tv, name: TV, area: Living Room, device_class: tv}
  - {id: vacuum.robot, name: Robot Vacuum, area: Living Room}
  - {id: sensor.washer_status, area: Garage, device_class: enum, state: wash, attributes: {options: [idle, wash, finished]}}
  - {id: sensor.dryer_power, area: Garage, device_class: power, state: 900, attributes: {unit_of_measurement: W}}
  - {id: sensor.dishwasher_time_left, area: Kitchen, device_class: duration, state: 42, attributes: {unit_of_measurement: min}}
  - {id: sensor.freezer_temperature, area: Garage, device_class: temperature, state: -18, attributes: {unit_of_measurement: °C}}
  - {id: sensor.bedroom_temperature, area: Bedroom, device_class: temperature, state: 19, attributes: {unit_of_measurement: °C}}
  - {id: sensor.car_battery, area: Garage, device_class: battery, state: 60, attributes: {unit_of_measurement: "%"}}
  - {id: binary_sensor.kitchen_window, area: Kitchen, device_class: window}
  - {id: binary_sensor.bedroom_window, area: Bedroom, device_class: window}
  - {id: binary_sensor.back_door, area: Kitchen, device_class: door}
  - {id: binary_sensor.hall_motion, area: Hall, device_class: motion}
  - {id: binary_sensor.hall_smoke, area: Hall, device_class: smoke}
  - {id: binary_sensor.sink_leak, area: Kitchen, device_class: moisture}
  - {id: assist_satellite.kitchen, name: Kitchen Satellite, device: Kitchen Satellite}
  - {id: assist_satellite.bedroom, name: Bedroom Satellite, device: Bedroom Satellite, attributes: {timers: true}}
  - {id: notify.adas_phone, name: Ada's Phone}
  - {id: notify.sams_phone, name: Sam's Phone}
  - {id: todo.shopping_list, attributes: {items: [Milk, Bread, Peanut butter], completed: [Eggs]}}
  - id: calendar.family
    attributes:
      events:
        - {summary: Choir, at: "19:30"}
        - {summary: Bin collection, in_days: 1}
        - {summary: Dentist, in_days: 2, at: "09:30"}
  - id: weather.home
    name: Weather
    attributes:
      forecast:
        - {condition: sunny, temperature: 14, templow: 7, precipitation_probability: 10}
        - {condition: rainy, temperature: 11, templow: 6, precipitation_probability: 80}
config:
  homeassistant: {time_zone: Europe/London}
  logbook:
  sun:
  person: [{id: ada, name: Ada, user_id: ada}, {id: sam, name: Sam, user_id: sam}]
  scene:
    - {id: movie, name: Movie Night, entities: {light.living_room_ceiling: "off", light.floor_lamp: "on"}}
    - {id: goodnight, name: Goodnight, entities: {light.hall: "off", lock.front_door: locked}}
  script:
    leaving: {alias: Leaving, sequence: [{action: light.turn_off, target: {entity_id: light.hall}}]}
expose: {person.ada: true, person.sam: true, script.leaving: true}
