"""Where the GM's own files live."""

import errno
import os
from pathlib import Path


def home() -> Path:
    chosen = os.environ.get("TRACKER_HOME")
    try:
        if chosen:
            return Path(chosen).expanduser()
        from platformdirs import user_data_path

        return user_data_path("encounter-tracker", appauthor=False)
    except RuntimeError:
        reason = "No such home folder. Set TRACKER_HOME to a full path"
        raise FileNotFoundError(errno.ENOENT, reason, chosen or "~") from None
