from tests.agent.conftest import reflex

__all__ = ["reflex"]
