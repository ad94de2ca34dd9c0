import pytest

from tests.patients.player.table import BLIGHT, TOOLS, VENOM, Table

DISEASE, POISON = BLIGHT["name"], VENOM["name"]


def pick(sheet, *names):
    return {name: sheet[name] for name in names if name in sheet}


def test_of_others_a_player_sees_only_the_signs(table, mira):
    table.do("infect", patient="Bram", ailment=DISEASE)
    table.do("bleed", patient="Bram", damage="1d4")
    table.do("treat_wounds", healer="Quillon", patient="Bram", wait=False)
    assert list(mira.state["characters"]) == ["Mira", "Bram"]
    assert mira.sheet("Bram") == {
        **{"status": "alive", "word": "hurt", "symptoms": ["violet freckles"], "bleeding": "1d4"},
        **{"cooldowns": [{"action": "treat_wounds", "until": 3600}], "ailments": {}, "next_saves": {}, "unshared": []},
        **{"foe": False, "injuries": {}, "scars": [], "scar_parts": []},
    }
    assert mira.state["library"] == {}


@pytest.mark.parametrize(("more", "word"), [(4, "hurt"), (5, "badly hurt"), (20, "dying")])
def test_the_word_for_health(table, mira, more, word):
    table.do("damage", patient="Bram", amount=more)
    assert (mira.sheet("Mira")["word"], mira.sheet("Bram")["word"]) == ("unhurt", word)


@pytest.mark.parametrize(
    ("setting", "seen"),
    [("numbers", {"word": "hurt", "status": "alive", "health": 20, "max_health": 30}), ("nothing", {})],
)
def test_the_setting_for_the_partys_health(table, mira, setting, seen):
    table.do("change_settings", settings={"party_health": setting})
    assert pick(mira.sheet("Bram"), "word", "status", "health", "max_health", "wound_damage") == seen
    assert "Treat Wounds" in mira.offers("Bram")


def test_an_npc_appears_once_shown_and_under_the_present_name(table, bram):
    table.do("treat_wounds", healer="Quillon", patient="Bram")
    assert "Someone treats Bram's wounds." in bram.journal
    table.do("edit_character", name="Quillon", new_name="Old Tom", shown=True)
    assert bram.sheet("Old Tom")["word"] == "unhurt"
    assert "Old Tom treats Bram's wounds." in bram.journal


def test_a_diagnosis_a_telling_and_a_reveal_each_make_a_case_known(table, mira, bram):
    table.do("infect", patients=["Bram", "Mira"], ailment=DISEASE)
    table.diagnose("Quillon", "Bram", DISEASE)
    table.diagnose("Mira", "Bram", DISEASE)
    assert mira.sheet("Bram")["ailments"] == {DISEASE: {"intervals": 0, "diagnosed_by": ["Mira"]}}
    assert mira.state["library"][DISEASE]["mortality"] == 3
    assert mira.sheet("Mira")["ailments"] == bram.sheet("Bram")["ailments"] == {}

    assert mira.post("share", patient="Bram", ailment=DISEASE).status_code == 200
    assert f"Mira tells Bram that they have {DISEASE}." in bram.screen
    assert "Tell the party" not in mira.screen
    table.do("edit_case", patient="Mira", ailment=DISEASE, revealed=True)
    assert list(bram.sheet("Mira")["ailments"]) == [DISEASE]


def test_sharing_is_refused_alike_whether_or_not_there_is_a_case(table, mira):
    healthy = mira.post("share", patient="Bram", ailment=DISEASE)
    table.do("infect", patient="Bram", ailment=DISEASE)
    sick = mira.post("share", patient="Bram", ailment=DISEASE)
    assert (sick.status_code, sick.text) == (409, healthy.text)


def test_the_split_of_damage_needs_every_case_that_shows_to_be_known(table, bram):
    def split():
        return pick(bram.sheet("Bram"), "wound_damage", "ailment_damage")

    table.do("infect", patient="Bram", ailment=DISEASE)
    assert split() == {}
    table.do("edit_case", patient="Bram", ailment=DISEASE, revealed=True)
    table.do("infect", patient="Bram", ailment=POISON, hidden=True)
    assert split() == {"wound_damage": 10, "ailment_damage": 0}
    table.do("edit_case", patient="Bram", ailment=POISON, hidden=False)
    assert split() == {}


@pytest.mark.parametrize("ailment", [DISEASE, POISON])
@pytest.mark.parametrize("how", ["hidden", "onset"])
def test_a_hidden_case_or_an_onset_changes_nothing_that_is_sent(table, mira, bram, ailment, how):
    def sent():
        return [
            (phone.state["characters"], phone.screen, phone.journal, phone.offers("Bram")) for phone in (mira, bram)
        ]

    before = sent()
    table.do("edit_ailment", ailment=ailment, onset="1 day" if how == "onset" else None)
    table.do("infect", patient="Bram", ailment=ailment, hidden=how == "hidden")
    assert sent() == before


def test_a_visible_cases_conditions_show(table, bram):
    table.do("infect", patient="Bram", ailment=POISON)
    assert bram.sheet("Bram")["conditions"] == {"sickened": 2, "clumsy": 1}


def test_a_lock_on_an_unknown_case_has_no_time(table, mira, bram):
    table.do("infect", patient="Bram", ailment=POISON)
    for healer in ("Mira", "Quillon"):
        table.do("treat_poison", healer=healer, patient="Bram", ailment=POISON)
    assert mira.sheet("Mira")["cooldowns_as_healer"] == [
        {"action": "treat_poison", "until": None, "healer": "Mira", "patient": "Bram"}
    ]
    assert "Treat Poison after Bram's next save" in mira.screen
    assert "Treat Poison" not in mira.offers("Bram")
    table.diagnose("Mira", "Bram", POISON)
    assert "Treat Poison on Bram again at 08:07" in mira.screen


def test_a_failed_diagnosis_reads_as_examining_someone_healthy(table, mira, bram):
    def sent_after(**fields):
        table.do("diagnose", healer="Mira", patient="Bram", dice={"Mira:check": [{"hits": 1}]}, **fields)
        sent = [(phone.state["characters"], phone.journal, phone.offers("Bram")) for phone in (mira, bram)]
        table.do("undo")
        return sent

    healthy = sent_after()
    table.do("edit_ailment", ailment=DISEASE, symptoms=[], conditions={})
    table.do("infect", patient="Bram", ailment=DISEASE)
    assert sent_after() == sent_after(ailment=DISEASE) == healthy
    assert healthy[0][1].endswith("Mira examines Bram. Mira learns nothing.")


def test_lore_gives_the_entry_without_the_gms_prose(table, mira):
    table.do("lore", healer="Mira", ailment=POISON, dice={"Mira:check": [20, 20, 20]})
    stage = {"duration": "7 minutes", "damage": None, "conditions": {"sickened": 2, "clumsy": 1}, "kills": False}
    assert pick(mira.state["library"][POISON], "dc", "stages", "description") == {"dc": 17, "stages": [stage, stage]}


@pytest.mark.parametrize("kind", ["poison", "disease"])
def test_a_patient_sees_anothers_lock_only_on_a_case_that_they_know(user, kind):
    table, action, ailment = Table(user, "pf2e"), f"treat_{kind}", POISON
    table.do("add_character", name="Mira", max_health=24, medicine_ranks=2, equipment=TOOLS)
    table.do("add_character", name="Bram", max_health=30)
    table.do("add_ailment", **VENOM | {"kind": kind, "stages": [{"duration": "1 day"}]})
    bram = table.phone("Bram")
    table.do("infect", patient="Bram", ailment=ailment)
    table.do(action, healer="Mira", patient="Bram", ailment=ailment, dice={"Mira:check": [2]})
    assert bram.sheet("Bram")["cooldowns"] == []
    assert "Mira's Treat" not in bram.screen
    table.do("edit_case", patient="Bram", ailment=ailment, revealed=True)
    assert [held["action"] for held in bram.sheet("Bram")["cooldowns"]] == [action]


def test_someone_on_the_bench_is_not_with_you(table, mira, bram):
    table.do("treat_wounds", healer="Mira", patient="Bram")
    table.do("bench", patient="Mira")
    assert (list(bram.state["characters"]), list(mira.state["characters"])) == (["Bram"], ["Mira", "Bram"])
    assert "With you" not in bram.screen
    assert "Mira treats Bram's wounds." in bram.journal
