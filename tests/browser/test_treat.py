"""The character's dialog: how little it shows, and that all else is a click away."""

from playwright.sync_api import expect

# As a GM sees them: what a closed fold holds doesn't count, and the fold itself does.
COUNT_CONTROLS = """dialog => Array.from(dialog.querySelectorAll("a[href], button, input, select, textarea, summary"))
    .filter((control) => control.checkVisibility()).length"""
SCROLLS = "dialog => dialog.querySelector('#dialog-body').offsetHeight > dialog.clientHeight + 1"


def party(table, **mira):
    healer = {"medicine_ranks": 3, "medicine_bonus": 7, "equipment": ["healers_tools"], "sup": 5}
    table.do("add_character", name="Mira", max_health=30, **healer | mira)
    for name in ("Bram", "Ilse", "Pip"):
        table.do("add_character", name=name, max_health=40, groups=["Party"])
    table.do("damage", patient="Bram", amount=14)


def opened(page, table, name="Bram"):
    page.goto(table.url)
    page.locator(".character .name", has_text=name).click()
    expect(page.locator("#offers")).to_be_attached()
    return page.get_by_role("dialog")


def test_treat_shows_little_and_leads_with_the_best_thing(gm_page, table):
    party(table)
    table.do("give_remedy", character="Mira", remedy="Healing Draught", count=2)
    dialog = opened(gm_page, table)
    assert dialog.evaluate(COUNT_CONTROLS) <= 14
    expect(dialog.locator(".primary")).to_have_count(1)
    expect(dialog).to_contain_text("Start leaves the clock where it is")

    stages = [{"duration": "1 round", "damage": "1d4"}]
    table.do("add_ailment", name="Asp Venom", kind="venom", dc=18, stages=stages)
    table.do("infect", patient="Bram", ailment="Asp Venom")
    dialog = opened(gm_page, table)
    assert dialog.evaluate(COUNT_CONTROLS) <= 20 and not dialog.evaluate(SCROLLS)
    expect(dialog.locator(".lead .says")).to_have_text("Treat Poison: helps Bram's next save. 50%")

    # The dice and a bonus are one click deeper, and another healer is one choice at the top.
    dialog.locator(".lead summary").click()
    dialog.locator(".lead").get_by_label("Bonus").fill("2")
    gm_page.keyboard.press("Tab")
    expect(dialog.locator(".lead .chance")).to_have_text("60%")
    dialog.get_by_label("Healer").focus()
    dialog.get_by_label("Healer").select_option("Pip")
    expect(dialog.locator("[id^=offer-treat_poison]")).to_contain_text("Pip is not trained in Medicine.")
    expect(dialog.get_by_label("Healer")).to_be_focused()

    field = dialog.get_by_label("Do something to Bram")
    field.press_sequentially("frigh")
    expect(dialog.locator(".completions")).to_contain_text("frightened")
    field.press("Tab")
    field.press("Enter")
    expect(dialog).to_be_hidden()
    assert table.state["characters"]["Bram"]["conditions"] == {"frightened": 1}


def test_what_a_healer_lacks_is_given_and_the_dialog_comes_back(gm_page, gm):
    table = gm.campaign("pool")
    table.do("add_character", name="Mira", max_health=9, medicine_ranks=4, equipment=["healers_tools"])
    table.do("add_character", name="Bram", max_health=9)
    table.do("damage", patient="Bram", amount=3)
    dialog = opened(gm_page, table)
    dialog.get_by_role("button", name="Give Mira a power").click()
    expect(dialog.get_by_label("Healing Touch")).to_be_focused()
    dialog.get_by_role("checkbox", name="Trauma Care", exact=True).check()
    dialog.get_by_role("button", name="Save").click()
    dialog.get_by_role("button", name="Give Mira a trauma kit").click()
    expect(dialog.locator(".lead")).to_contain_text("Trauma Care")

    table.do("injure", patient="Bram", type="slashing")
    dialog = opened(gm_page, table)
    operate = dialog.locator("[id^=offer-operate]")
    operate.get_by_role("button", name="Give Mira a surgeon's kit, a place to operate and the Surgery power").click()
    expect(operate).to_contain_text("%")
    dialog.get_by_role("button", name="Sheet").click()
    expect(dialog.locator("svg[class*=figure], .figure svg, [class*=figure] svg").first).to_be_visible()


def test_each_kind_of_line_and_form_does_its_work(gm_page, table):
    party(table)
    table.do("add_remedy", name="Tonic (Weak)", heals="1", swallowed=True)
    table.do("add_remedy", name="Tonic (Strong)", heals="2", swallowed=True)
    table.do("add_remedy", name="Vinegar", cures=["Common Cold"], recipe={"needs": {}, "takes": "1 hour", "makes": 3})
    table.do("give_remedy", character="Pip", remedy="Tonic (Strong)", count=1)

    def press(dialog, line, button):
        dialog.get_by_role("form", name=line).get_by_role("button", name=button, exact=True).click()
        expect(dialog).to_be_hidden()

    dialog = opened(gm_page, table)
    dialog.get_by_role("button", name="Sheet").click()
    dialog.get_by_text("Give a remedy").click()
    dialog.get_by_label("Remedy", exact=True).select_option("Tonic (Weak)")
    dialog.get_by_role("button", name="Give it").click()
    expect(dialog.locator(".counter")).to_have_text("1")
    dialog.get_by_role("button", name="Treat", exact=True).click()
    dialog.get_by_text("Tonic (Strong):").click()
    dialog.get_by_role("form", name="Tonic").get_by_label("Which").select_option(label="Tonic (Weak)")
    expect(dialog).to_contain_text("Tonic (Weak): heals 1.")
    press(dialog, "Tonic", "Use")
    assert table.state["characters"]["Bram"]["wound_damage"] == 13

    dialog = opened(gm_page, table)
    dialog.locator(".more-offers > summary").click()
    dialog.get_by_role("button", name="Apply any remedy").click()
    dialog.get_by_label("Apply any remedy").select_option("Tonic (Strong)")
    press(dialog, "Tonic", "Use")
    press(opened(gm_page, table), "Treat Wounds", "Start and finish")
    assert table.state["time"] == 600

    table.do("infect", patients=["Ilse", "Pip"], ailment="Common Cold")
    table.do("diagnose", healer="Mira", patient="Pip", ailment="Common Cold", dice={"Mira:check": [{"hits": 2}]})
    press(opened(gm_page, table, "Pip"), "Treat Symptoms", "Roll")
    press(opened(gm_page, table, "Pip"), "Brew Vinegar", "Start")
    table.do("advance", by="1 hour")
    opened(gm_page, table, "Pip").get_by_role("button", name="Dose this group").click()
    expect(dialog).to_be_hidden()
    assert not any(sheet["ailments"] for sheet in table.state["characters"].values())

    opened(gm_page, table, "Mira").locator(".more-offers > summary").click()
    dialog.get_by_role("button", name="Mira makes a Lore check").click()
    dialog.get_by_label("DC", exact=True).fill("5")
    dialog.get_by_role("button", name="Roll Lore").click()
    expect(gm_page.locator("#latest")).to_contain_text("tries to recall some lore")


def test_a_hazard_is_found_by_searching_and_scheduled(gm_page, table):
    party(table)
    for number in range(30):
        table.do("add_ailment", name=f"Ague {number}", kind="disease", dc=12, stages=[{"duration": "1 day"}])
    table.do("add_ailment", name="White Cold", kind="other", dc=12, effect={"exhaustion": 1})
    gm_page.goto(f"{table.url}prepare/")
    gm_page.get_by_role("button", name="Hazard").click()
    dialog = gm_page.get_by_role("dialog")
    dialog.get_by_role("searchbox").fill("white")
    expect(dialog.get_by_label("What")).to_have_value("White Cold")
    expect(dialog).to_contain_text("Chance to fail: Mira")
    dialog.get_by_label("When").fill("tonight at 11")
    dialog.get_by_label("How often").fill("every hour")
    dialog.get_by_role("button", name="Schedule it").click()
    expect(gm_page.locator("#schedule")).to_contain_text("White Cold Day 1, 23:00")


def test_a_potion_says_why_it_heals_little(gm_page, table):
    table.do("add_character", name="Bram", max_health=40)
    table.do("damage", patient="Bram", amount=4)
    table.do("give_remedy", character="Bram", remedy="Healing Draught", count=1)
    expect(opened(gm_page, table)).to_contain_text("About 4 (only 4 to heal)")
