"""Where the panes of a fight go, for any size of terminal."""

from typing import Literal, NamedTuple

from textual.geometry import Region

Extra = Literal["map", "whole map", "most map", "sheet", "none"]
WIDE = 140  # from here on the log has a column of its own
_SLACK = 2
_WRAPPED = 3  # spare lines, where pools would else be cut down to their initials
_LEAST_LOG = 34
_WIDE_LOG, _WOUNDS = 50, 40  # on a wide screen, the log gives way until each has this
_SLIVER = 22  # of log, which beside the whole map is still better than none
_USUAL = 80
_LEAST_ROSTER = 20
_KEY, _LEAST_SHEET = 3, 7  # lines under a map: for who is where, and then for a sheet
_LEAST_SIDE = 38  # for the map or the sheet


class Arrangement(NamedTuple):
    order: Region
    pools: Region
    wounds: Region
    log: Region
    sheet: Region = Region()
    map: Region = Region()


class Needs(NamedTuple):
    """What the panes would like, inside their frames."""

    rows: int = 0
    order: int = 0
    pools: int = 0
    map: int = 0  # these two with its frame; 0 without a map
    map_height: int = 0
    units: int = 0  # of those rows, the ones that are not for notices

    def grown_to(self, new: "Needs") -> "Needs":
        """Moving a pane repaints the whole screen, so needs never shrink, nor grow by a little."""
        order = new.order if new.order > self.order + _SLACK else self.order
        pools = new.pools if new.pools > self.pools + _SLACK else self.pools
        return new._replace(rows=max(self.rows, new.rows), order=order, pools=pools)


def arrange(width: int, height: int, needs: Needs, extra: Extra) -> Arrangement:
    wide = width >= WIDE
    if extra == "most map":
        usual = arrange(width, height, needs, "whole map")
        if usual.log and usual.map.width >= needs.map and usual.map.height >= needs.map_height:
            return usual
        room = max(needs.map, _LEAST_SIDE) if width - needs.map >= _LEAST_LOG else width
        ground, log = Region(0, 0, width, height).split_vertical(room)
        return Arrangement(Region(), Region(), Region(), log, map=ground)
    if extra == "whole map" and width - needs.map >= _LEAST_LOG:
        extra = "map"  # it fits beside the log
    if extra == "whole map" and width >= _USUAL and _is_cut(width, height, needs):
        room, half = min(needs.map, width - _LEAST_ROSTER), height // 2
        above, under = (Region(room, at, width - room, half) for at in (0, half))
        return Arrangement(Region(), above, under, Region(), map=Region(0, 0, room, height))
    wanted = needs.order + needs.pools + 4 + _WOUNDS
    left = _between(max(84, width * 9 // 16), wanted, width - _WIDE_LOG) if wide else width
    # The wounds pane takes what the other two leave, since its words are the longest.
    order = _between(left // 5, needs.order + 2, left * 29 // 100)
    pools = _between(left // 4, needs.pools + 2, (left - order) * 56 // 100)
    few = 0 if needs.map else _WRAPPED if pools < needs.pools else 1
    spare = few if height < 26 else max(height // 12, needs.rows * height // 72)
    lower = max(9 if needs.map else 7, height * 2 // 5) if needs.map or not wide else 8
    lower -= bool(needs.map) and needs.units + 1 == height - lower  # rather than hide one unit
    top = max(3, min(max(needs.rows + spare, 4) + 2, height - lower))
    upper = (
        Region(0, 0, order, top),
        Region(order, 0, pools, top),
        Region(order + pools, 0, left - order - pools, top),
    )
    below = Region(0, top, left, height - top)
    map_width = max(needs.map, _LEAST_SIDE)
    if wide:
        log = Region(left, 0, width - left, height)
        if extra in ("sheet", "none"):
            return Arrangement(*upper, log, sheet=below)
        if left - map_width >= _LEAST_SIDE:
            hexes, sheet = below.split_vertical(map_width)
        elif extra == "map" and below.height - needs.map_height >= _KEY + _LEAST_SHEET:
            hexes, sheet = below.split_horizontal(needs.map_height + _KEY)
        else:
            hexes, sheet = below, Region()
        return Arrangement(*upper, log, sheet, hexes)
    if extra == "whole map":
        hexes, log = below.split_vertical(map_width if width - map_width >= _SLIVER else width)
        return Arrangement(*upper, log, map=hexes)
    if extra == "none":
        return Arrangement(*upper, below)
    wanted = map_width if extra == "map" else _LEAST_SIDE + 2
    side, log = below.split_vertical(min(wanted, max(width // 2, width - _LEAST_LOG)))
    return Arrangement(*upper, log, map=side) if extra == "map" else Arrangement(*upper, log, side)


def _is_cut(width: int, height: int, needs: Needs) -> bool:
    """Below the units, the map would lose some rows."""
    return arrange(width, height, needs, "map").map.height < needs.map_height


def _between(least: int, wanted: int, most: int) -> int:
    return max(least, min(wanted, most))
