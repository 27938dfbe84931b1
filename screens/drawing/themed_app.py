"""As much of the app as its pages and panes use."""

import gc

from textual.app import App

from tracker.screens.drawing.palette import Themes, load_preferences, save_preferences


class ThemedApp(App[None], inherit_bindings=False):
    def __init__(self) -> None:
        self.themes, self.preferences = Themes(), load_preferences()
        self.palette = self.themes.get(self.preferences.theme)
        self.leaving = False
        super().__init__()

    def on_ready(self) -> None:
        """What has been made by the first paint lasts, so the collector need never look at it."""
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    def get_css_variables(self) -> dict[str, str]:
        return {**super().get_css_variables(), **self.palette.css_variables}

    def use_theme(self, name: str) -> None:
        self.palette = self.themes.get(name)
        self.refresh_css(animate=False)
        self.preferences.theme = name
        save_preferences(self.preferences)

    def go_home(self) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """Keys that were typed after this one are dropped."""
        self.leaving = True
        self.exit()
