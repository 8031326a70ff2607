"""The suite tries the same few examples on each run. `script/fuzz` looks for new ones."""

from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, configuration, settings

_CACHE = TemporaryDirectory(prefix="hypothesis-")
configuration.set_hypothesis_home_dir(_CACHE.name)

settings.register_profile(
    "suite",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("suite"), derandomize=False, max_examples=2000
)
settings.load_profile("suite")
