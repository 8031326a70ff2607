# The house of `hestia demo`. docs/reference/demo.md describes the format.
floors:
  - {name: Ground Floor, level: 0, aliases: [Downstairs]}
  - {name: First Floor, level: 1, aliases: [Upstairs]}

areas:
  - {name: Kitchen, floor: Ground Floor, icon: "mdi:stove"}
  - {name: Living Room, floor: Ground Floor, aliases: [Lounge], icon: "mdi:sofa"}
  - {name: Hall, floor: Ground Floor, aliases: [Hallway], icon: "mdi:door"}
  - {name: Garage, floor: Ground Floor, icon: "mdi:garage"}
  - {name: Bedroom, floor: First Floor, icon: "mdi:bed"}
  - {name: Bathroom, floor: First Floor, icon: "mdi:shower"}
  - {name: Office, floor: First Floor, aliases: [Study], icon: "mdi:desk"}
  - {name: Garden, icon: "mdi:flower"}

labels: [Cosy, Security]

devices:
  - {name: Thermostat, area: Living Room}
  - {name: Front Door, area: Hall, labels: [Security]}
  - {name: Kitchen Satellite, area: Kitchen}
  - {name: Bedroom Satellite, area: Bedroom}
  - {name: Sam's Phone}

entities:
  - id: light.kitchen_ceiling
    area: Kitchen
    attributes: {brightness: 255, color_temp_kelvin: 4000}
  - {id: light.kitchen_counter, area: Kitchen, attributes: {brightness: 255}}
  - id: light.living_room_ceiling
    area: Living Room
    state: "on"
    attributes: {brightness: 204, color_temp_kelvin: 3000}
  - id: light.floor_lamp
    area: Living Room
    aliases: [Reading Lamp]
    labels: [Cosy]
    attributes: {brightness: 153, color_temp_kelvin: 2700, hs_color: [30, 60]}
  - {id: light.hall, name: Hall Light, area: Hall, state: "on"}
  - {id: light.garage, name: Garage Light, area: Garage}
  - {id: light.bedroom_ceiling, area: Bedroom, attributes: {brightness: 255}}
  - id: light.bedside_lamp
    area: Bedroom
    labels: [Cosy]
    attributes: {brightness: 77, color_temp_kelvin: 2200}
  - {id: light.bathroom, name: Bathroom Light, area: Bathroom}
  - {id: light.desk_lamp, area: Office, attributes: {brightness: 255}}
  - {id: light.porch, name: Porch Light, area: Garden}
  # Accepts every command and does nothing, to show that Hestia notices.
  - {id: light.shed, name: Shed Light, area: Garden, stuck: true}

  - {id: switch.coffee_machine, area: Kitchen, device_class: outlet}
  - {id: switch.freezer, area: Garage, device_class: outlet, state: "on"}
  - {id: fan.bedroom, name: Bedroom Fan, area: Bedroom, attributes: {percentage: 50}}

  - id: climate.thermostat
    device: Thermostat
    aliases: [Heating]
    attributes: {temperature: 20, current_temperature: 19.5}

  - id: cover.living_room_blinds
    area: Living Room
    device_class: blind
    attributes: {current_position: 100}
  - id: cover.bedroom_blinds
    area: Bedroom
    device_class: blind
    attributes: {current_position: 0}
  - {id: cover.garage_door, area: Garage, device_class: garage, labels: [Security], travel: 6}
  - {id: lock.front_door, device: Front Door}
  - {id: camera.doorstep, name: Doorstep Camera, area: Garden, attributes: {parcel: true}}
  - {id: valve.sprinkler, area: Garden, device_class: water}

  - id: sensor.bedroom_temperature
    area: Bedroom
    device_class: temperature
    state: 18.5
    attributes: {unit_of_measurement: °C}
  - id: sensor.outside_temperature
    area: Garden
    device_class: temperature
    state: 12.0
    attributes: {unit_of_measurement: °C}
  - id: sensor.bathroom_humidity
    area: Bathroom
    device_class: humidity
    state: 64
    attributes: {unit_of_measurement: "%"}
  - id: sensor.front_door_battery
    device: Front Door
    device_class: battery
    state: 81
    attributes: {unit_of_measurement: "%"}
  - {id: binary_sensor.kitchen_window, area: Kitchen, device_class: window}
  - {id: binary_sensor.office_window, area: Office, device_class: window, state: "on"}
  - {id: binary_sensor.hall_motion, area: Hall, device_class: motion}

  - id: media_player.kitchen_speaker
    area: Kitchen
    device_class: speaker
    state: paused
    attributes:
      media_title: Morning News
      library: &library [Kind of Blue, Abbey Road, Dinner Jazz, Miles Davis, Radio 4]
      group_members: []
      shuffle: false
      repeat: "off"
  - id: media_player.bedroom_speaker
    area: Bedroom
    device_class: speaker
    attributes: {library: *library, group_members: [], shuffle: false, repeat: "off"}
  - id: media_player.tv
    name: TV
    area: Living Room
    aliases: [Television]
    device_class: tv
    attributes: {source: Live TV, source_list: [Live TV, Films, Console]}
  - {id: vacuum.robot, name: Robot Vacuum, area: Living Room}

  - {id: assist_satellite.kitchen, name: Kitchen Satellite, device: Kitchen Satellite}
  - {id: assist_satellite.bedroom, name: Bedroom Satellite, device: Bedroom Satellite}
  - {id: notify.phone}
  - {id: notify.sams_phone, name: Sam's Phone, device: Sam's Phone, exposed: false}
  - {id: device_tracker.sams_phone, name: Sam's Phone, device: Sam's Phone, state: not_home, exposed: false}

  - {id: todo.shopping_list, attributes: {items: [Milk, Bread]}}
  - id: calendar.family
    attributes:
      events:
        - {summary: Bin collection, in_days: 1}
        - {summary: Dentist, in_days: 2, at: "09:30"}
  - id: weather.home
    name: Weather
    state: partlycloudy
    attributes:
      temperature: 12
      humidity: 70
      forecast:
        - {condition: partlycloudy, temperature: 14, templow: 7, precipitation_probability: 10}
        - {condition: rainy, temperature: 11, templow: 6, precipitation_probability: 80}
        - {condition: sunny, temperature: 16, templow: 8, precipitation_probability: 0}

energy: {grid: 9.5, solar: 4, cost: 2.85, Freezer: 1.2, Coffee Machine: 0.4}

config:
  energy:
  sun:
  history:
  logbook:
  person:
    - {id: sam, name: Sam, device_trackers: [device_tracker.sams_phone]}
  scene:
    - id: movie_night
      name: Movie Night
      entities:
        light.living_room_ceiling: "off"
        light.floor_lamp: {state: "on", brightness: 51}
        cover.living_room_blinds: closed

expose:
  person.sam: true
  scene.movie_night: true
