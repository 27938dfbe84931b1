"""The values that an action or an effect names before anything else."""

from msgspec import Struct

from tracker.effects.adjusting import named
from tracker.effects.scene import Getter, Scene
from tracker.effects.scope import Reads, Scope
from tracker.engine.tree import Tree, as_pairs, as_text, located
from tracker.rules.written.outline.kinds import identifier


class Let(Struct):
    name: str  # folded
    get: Getter
    reads: set[str]

    def __call__(self, scene: Scene) -> None:
        scene.names[self.name] = self.get(scene)


def read_lets(keys: dict[str, Tree], scope: Scope) -> list[Let]:
    found = []
    for name, tree in as_pairs(keys.get("let", ""), "let").items():
        own = scope.within(names=scope.names, reads=Reads())
        with located(name):
            found.append(Let(*named(identifier(name), as_text(tree, name), own), own.reads.names))
    return found


def needed(lets: list[Let], names: set[str]) -> list[Let]:
    """Those from which these names follow."""
    found, wanted = list[Let](), set(names)
    for each in reversed(lets):
        if each.name in wanted:
            found.insert(0, each)
            wanted |= each.reads
    return found
