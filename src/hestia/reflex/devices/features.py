"""The bits of `supported_features` that more than one module reads."""

from enum import IntEnum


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
    SHUFFLE_SET = 32768
    REPEAT_SET = 262144
    GROUPING = 524288
    MEDIA_ENQUEUE = 2097152
    SEARCH_MEDIA = 4194304


class Calendar(IntEnum):
    """A calendar."""

    CREATE_EVENT = 1
    DELETE_EVENT = 2
    UPDATE_EVENT = 4


class Cover(IntEnum):
    """A cover or a valve."""

    CLOSE = 2


class Satellite(IntEnum):
    """A voice satellite."""

    ANNOUNCE = 1


class Todo(IntEnum):
    """A to-do list."""

    CREATE_TODO_ITEM = 1
    DELETE_TODO_ITEM = 2
    UPDATE_TODO_ITEM = 4
    SET_DUE_DATE_ON_ITEM = 16
    SET_DUE_DATETIME_ON_ITEM = 32


class Vacuum(IntEnum):
    """A vacuum."""

    PAUSE = 4
    STOP = 8
    RETURN_HOME = 16
    START = 8192
    CLEAN_AREA = 16384


class Weather(IntEnum):
    """A weather entity."""

    FORECAST_DAILY = 1
    FORECAST_HOURLY = 2
    FORECAST_TWICE_DAILY = 4
