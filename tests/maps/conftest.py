from tests.screens.conftest import play, sit

__all__ = ["play", "sit"]
