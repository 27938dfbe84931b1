"""A repaint that starts where a line changed. Textual's own starts at the pane's left."""

from rich.console import Console
from textual._compositor import ChopsUpdate

__all__ = ["ChopsUpdate", "LateStart"]


class LateStart(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        output = []
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and x < stop and end > start:
                    narrow = strip.cell_length == len(strip.text)  # or it might halve a character
                    skipped = max(0, start - x) * narrow
                    part = strip.crop(skipped, min(end, stop) - x)
                    output.append(f"\x1b[{y + 1};{x + skipped + 1}H{part.render(console)}")
        return "".join(output)
