"""What UWoM lends to traits."""

from tracker.engine.moments import Value, Vocabulary
from tracker.rules.shared.mapped.vocabulary import GROUND, metres_apart
from tracker.rules.uwom.wounds import look

VOCABULARY = Vocabulary(
    values={
        "hurt": Value(bool, "it has lost HP", lambda fight, figure: figure.hp < figure.full_hp),
        "wound": Value(
            str,
            "how it looks",
            lambda fight, figure: look(figure) or "none",
            ("none", "wounded", "badly-wounded"),
        ),
        "follower": Value(bool, "it has a leader", lambda fight, figure: bool(figure.leader)),
        **GROUND,
    },
    facts={"melee": Value(bool, "its weapon reaches only the next square")},
    distance=metres_apart,
)
