"""Adding, editing and importing entries of the library."""

import pytest

from rules.library import as_fields, read_ailment
from rules.rule_sets import RULE_SETS
from rules.time.durations import DAY, HOUR
from tests.rules.table import PLAGUE, Table, pool

ROT = {"name": "Rot", "kind": "disease", "mortality": 2, "transmission": 3, "difficulty": 4}
ROT |= {"interval": "1 day", "max_intervals": 5}
VENOM = {"name": "Venom", "kind": "venom", "dc": 15, "stages": [{"duration": "1 round"}]}


def entry(t, name):
    return as_fields(t.game.library.ailments[t.game.library.ailment_number(name)])


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_starting_library_holds_what_its_rule_set_can_run_and_reads_back(rules):
    library = Table(rules).game.library
    assert {ailment.form for ailment in library.ailments.values()} <= set(RULE_SETS[rules].ailment_forms)
    assert library.ailments
    assert bool(library.powers) is (rules in ("standard", "pool"))
    for ailment in library.ailments.values():
        assert as_fields(read_ailment(as_fields(ailment))) == as_fields(ailment)


@pytest.mark.parametrize(
    "fields, field, value",
    [
        *((ROT, rating, value) for rating in ("mortality", "transmission", "difficulty") for value in (-1, 13)),
        *((ROT, "interval", text) for text in ("366 days", "30 seconds", "1.5 days", "1d4 days", "1 day 1 hour")),
        *[(ROT, "max_intervals", 0), (ROT, "kind", "trauma"), (ROT, "name", "bubonic PLAGUE"), (ROT, "name", " ")],
        *[(ROT, "resisted_by", "luck"), (ROT, "symptoms", "fever"), (ROT, "colour", "red")],
        *[(VENOM, "stages", []), (VENOM, "save", "luck"), (VENOM, "onset", "soon"), (VENOM, "mortality", 3)],
    ],
)
def test_a_bad_value_is_refused_beside_its_field(t, fields, field, value):
    assert list(t.refused("invalid", "add_ailment", **fields | {field: value}).fields) == [field]


@pytest.mark.parametrize(
    "stages, field",
    [
        ([{"damage": "1d"}], "stages.0.damage"),
        ([{}, {"as_stage": 3}], "stages.1.as_stage"),
        ([{"as_stage": 2}, {"as_stage": 1}], "stages.0.as_stage"),
    ],
)
def test_a_bad_stage_is_refused_beside_its_field(t, stages, field):
    assert list(t.refused("invalid", "add_ailment", **VENOM | {"stages": stages}).fields) == [field]


def test_an_entry_keeps_its_units_in_lower_case(t):
    t.add_pool_ailment(kind="Disease", interval="365 DAYS", onset="90 Minutes", mortality=12, transmission=0)
    assert [entry(t, "rot")[field] for field in ("kind", "interval", "onset")] == ["disease", "365 days", "90 minutes"]


def test_a_running_case_follows_an_edit_from_its_next_roll(t):
    t.infect("Mira", PLAGUE)
    t.do("edit_ailment", ailment=PLAGUE, name="Black Death", mortality=1, interval="1 hour", symptoms=["boils"])
    assert (t.ailments("Mira"), t.symptoms("Mira")) == (["Black Death"], ["boils"])
    t.advance("1 day", {"Mira:mortality": pool(0, 1)})
    assert t["Mira"].cases[0].due == DAY + HOUR


def test_a_case_past_the_new_top_stage_moves_to_it_even_on_the_bench(t):
    t.add_staged_ailment(stages=[{}, {}])
    t.do("expose", {"Mira:save": [1]}, patient="Mira", ailment="Venom")
    t.do("bench", patient="Mira")
    t.advance("1 day")
    t.do("edit_ailment", ailment="Venom", stages=[{"duration": "1 hour"}])
    t.do("bench", patient="Mira", benched=False)
    assert (t.stage("Mira"), t["Mira"].cases[0].due) == (1, DAY + HOUR)


def test_an_ailment_changes_form_only_while_nobody_has_it(t):
    t.infect("Mira", PLAGUE)
    t.refused("invalid", "edit_ailment", ailment=PLAGUE, **VENOM)
    t.do("end_case", patient="Mira", ailment=PLAGUE)
    t.do("edit_ailment", ailment=PLAGUE, **VENOM)
    assert entry(t, "Venom")["dc"] == 15


def test_an_import_adds_new_names_and_updates_known_ones(t):
    t.infect("Bram", PLAGUE)
    characters = [{"name": "bram", "max_health": 120}, {"name": "Cy", "max_health": 9}]
    t.do("import", ailments=[VENOM, ROT | {"name": PLAGUE}], characters=characters)
    assert (t["Bram"].health, t.ailments("Bram"), t["Cy"].health) == (30, [PLAGUE], 9)
    assert (entry(t, PLAGUE)["mortality"], entry(t, "Venom")["dc"]) == (2, 15)


@pytest.mark.parametrize(
    "fields, message",
    [
        ({"characters": [{"name": "Cy"}]}, "Cy: Give the maximum health."),
        ({"ailments": [{name: ROT[name] for name in ROT.keys() - {"kind"}}]}, "Rot: Give the kind."),
    ],
)
def test_an_import_names_the_entry_at_fault(t, fields, message):
    assert t.refused("invalid", "import", **fields).message == message
