"""The figures of the arms and armour in the Cepheus Engine System Reference Document."""

ARMOUR = {
    "Jack": 3,
    "Mesh": 5,
    "Cloth": 9,
    "Ablat": 3,
    "Reflec": 0,
    "Vacc Suit": 6,
    "Hostile Environment Vacc Suit": 8,
    "Hostile Env Vacc Suit": 8,
    "Combat Armour": 11,
    "Battle Dress": 18,
}
AGAINST_LASERS = {"Ablat": 8, "Reflec": 14}

_PARTS = ("name", "damage", "type", "skill", "magazine", "burst")
_ROWS = (
    ("Bayonet", "1D", "close-quarters", "Piercing Weapons"),
    ("Dagger", "1D", "close-quarters", "Piercing Weapons"),
    ("Cudgel", "3D", "close-quarters", "Bludgeoning Weapons"),
    ("Blade", "2D", "extended-reach", "Piercing Weapons"),
    ("Foil", "3D", "extended-reach", "Piercing Weapons"),
    ("Spear", "3D", "extended-reach", "Piercing Weapons"),
    ("Pike", "4D", "extended-reach", "Piercing Weapons"),
    ("Sword", "3D", "extended-reach", "Slashing Weapons"),
    ("Cutlass", "3D", "extended-reach", "Slashing Weapons"),
    ("Broadsword", "4D", "extended-reach", "Slashing Weapons"),
    ("Halberd", "4D", "extended-reach", "Slashing Weapons"),
    ("Bow", "2D", "assault", "Archery", "1"),
    ("Crossbow", "2D", "rifle", "Archery", "1"),
    ("Revolver", "2D", "pistol", "Slug Pistol", "6"),
    ("Auto Pistol", "2D", "pistol", "Slug Pistol"),
    ("Body Pistol", "2D", "pistol", "Slug Pistol", "6"),
    ("Snub Pistol", "2D", "pistol", "Slug Pistol", "6"),
    ("Submachinegun", "2D", "assault", "Slug Pistol", "30", "4"),
    ("Shotgun", "4D", "shotgun", "Shotgun", "10"),
    ("Carbine", "2D", "shotgun", "Slug Rifle", "10"),
    ("Rifle", "3D", "rifle", "Slug Rifle", "20"),
    ("Auto Rifle", "3D", "rifle", "Slug Rifle", "20", "4"),
    ("Assault Rifle", "3D", "rifle", "Slug Rifle", "30", "4"),
    ("Accelerator Rifle", "3D", "rifle", "Slug Rifle", "15", "3"),
    ("Advanced Combat Rifle", "3D", "rifle", "Slug Rifle", "20", "4"),
    ("Gauss Rifle", "4D", "rifle", "Slug Rifle", "40", "4"),
    ("Laser Pistol", "4D", "pistol", "Energy Pistol", "25"),
    ("Laser Carbine", "4D", "pistol", "Energy Rifle", "50"),
    ("Laser Rifle", "5D", "rifle", "Energy Rifle", "100"),
    ("Rocket Launcher", "4D", "rocket", "Heavy Weapons", "1"),
    ("PGMP", "10D", "rifle", "Heavy Weapons", "40", "4"),
    ("FGMP", "16D", "rifle", "Heavy Weapons", "40", "4"),
)
WEAPONS = {row[0]: dict(zip(_PARTS, row, strict=False)) for row in _ROWS}
