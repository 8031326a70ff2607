"""The bits of `supported_features` that the reflex needs, under Home Assistant's names."""

from enum import IntEnum


class Alarm(IntEnum):
    """An alarm control panel."""

    ARM_HOME = 1
    ARM_AWAY = 2
    ARM_NIGHT = 4
    ARM_VACATION = 32


class Climate(IntEnum):
    """A thermostat. A water heater has the same bit for its temperature."""

    TARGET_TEMPERATURE = 1
    TARGET_HUMIDITY = 4
    TURN_OFF = 128
    TURN_ON = 256


class Cover(IntEnum):
    """A cover. A valve has the same bits, and no tilt."""

    OPEN = 1
    CLOSE = 2
    SET_POSITION = 4
    STOP = 8
    SET_TILT_POSITION = 128


class Fan(IntEnum):
    """A fan."""

    SET_SPEED = 1
    OSCILLATE = 2


class Mower(IntEnum):
    """A lawn mower."""

    START_MOWING = 1
    PAUSE = 2
    DOCK = 4


class Player(IntEnum):
    """A media player."""

    PAUSE = 1
    VOLUME_SET = 4
    VOLUME_MUTE = 8
    PREVIOUS_TRACK = 16
    NEXT_TRACK = 32
    TURN_ON = 128
    TURN_OFF = 256
    PLAY_MEDIA = 512
    VOLUME_STEP = 1024
    STOP = 4096
    PLAY = 16384
    GROUPING = 524288
    SEARCH_MEDIA = 4194304


class Satellite(IntEnum):
    """A voice satellite."""

    ANNOUNCE = 1


class Todo(IntEnum):
    """A to-do list."""

    CREATE_TODO_ITEM = 1
    DELETE_TODO_ITEM = 2
    UPDATE_TODO_ITEM = 4


class Vacuum(IntEnum):
    """A vacuum."""

    PAUSE = 4
    STOP = 8
    RETURN_HOME = 16
    START = 8192
    CLEAN_AREA = 16384


class WaterHeater(IntEnum):
    """A water heater."""

    ON_OFF = 8


class Weather(IntEnum):
    """A weather entity."""

    FORECAST_DAILY = 1
    FORECAST_HOURLY = 2
    FORECAST_TWICE_DAILY = 4
