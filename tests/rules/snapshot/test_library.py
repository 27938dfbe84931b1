from tests.rules.snapshot.deck import fight


def test_a_party_kept_for_ugm_can_join(home):
    folder = home / "library" / "ugm"
    folder.mkdir(parents=True)
    (folder / "crew.yaml").write_text("parties:\n  Traders: [{name: Jin, upp: 8A6777, end: 5}]\n")
    pools = fight().do("party Traders initiative=2").pools("Jin")
    assert pools == {"str": 8, "dex": 10, "end": 5, "ap": 20}


def test_the_gms_ugm_weapon_wins_and_takes_from_ours_only_what_it_lacks(home):
    (home / "library/ugm").mkdir(parents=True)
    (home / "library/ugm/mine.yaml").write_text("weapons: {Cutlass: {damage: 3D}}")
    weapon = fight({"weapon": "Cutlass"}).fight.units["u1"].weapon
    assert (weapon.damage, weapon.size) == ("3D", "large")
