"""Lists and maps as people type them: `2, Armour 3 defence`, `close -3, medium +1`."""
