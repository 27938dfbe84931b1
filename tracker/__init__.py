"""An encounter tracker for tabletop combat.

The stable interfaces are the `tracker` command, its JSON, scenario files and saves.
The public Python names are listed in docs/new-rule-set.md; all else is internal.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
