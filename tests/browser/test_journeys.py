from playwright.sync_api import expect


def test_a_week_is_prepared_travelled_and_retold(gm_page, table):
    page, dialog = gm_page, gm_page.get_by_role("dialog")
    table.do("add_character", name="Mira", max_health=30, medicine_ranks=3, medicine_bonus=40, sup=12)
    table.do("add_character", name="Bram", max_health=30, sup=8)
    page.goto(f"{table.url}prepare/")

    page.get_by_role("button", name="Note", exact=True).click()
    dialog.get_by_label("Note to yourself").fill("The duke's men block the ford")
    dialog.get_by_label("When", exact=True).fill("Day 4 at noon")
    dialog.get_by_role("button", name="Schedule it").click()
    expect(page.locator("#schedule")).to_contain_text("Day 4, 12:00")

    page.get_by_role("button", name="Hazard").click()
    dialog.get_by_label("What", exact=True).select_option("Bitter Cold")
    dialog.get_by_label("When", exact=True).fill("2 days")
    dialog.get_by_role("button", name="Schedule it").click()
    expect(page.locator("#schedule")).to_contain_text("Expose Mira and Bram to Bitter Cold")

    page.get_by_role("button", name="Add a body").click()
    for label, typed in {"Whose": "Lord Ashby", "Dead for": "6 hours", "Died of": "a thin blade"}.items():
        dialog.get_by_label(label).fill(typed)
    dialog.get_by_label("Clue 1").fill("Ink under the nails")
    dialog.get_by_label("False clue").fill("A rope burn")
    dialog.get_by_role("button", name="Add the body").click()
    expect(page.locator("#bodies")).to_contain_text("Ink under the nails")

    page.get_by_role("link", name="Table").click()
    page.get_by_label("More at the table").click()
    page.get_by_role("button", name="Travel").click()
    dialog.get_by_label("SUP a day").fill("1")
    expect(dialog).to_contain_text("Bram runs out of SUP after 8 days")
    dialog.get_by_role("button", name="Set out").click()
    expect(page.locator("#halted")).to_contain_text("The duke's men block the ford")
    page.get_by_role("button", name="Go on", exact=True).click()
    expect(page.locator("#latest")).to_contain_text("2 days without")
    expect(page.locator("#clock")).to_contain_text("Day 11")

    page.get_by_role("link", name="Prepare").click()
    page.get_by_role("button", name="Mira examines Lord Ashby").click()
    expect(page.locator("#bodies .clues")).to_contain_text("Mira")

    page.get_by_role("link", name="Journal").click()
    page.get_by_role("button", name="Recap").click()
    assert "The duke's men" in dialog.get_by_label("For you").input_value()
    told = dialog.get_by_label("For the players").input_value()
    assert "Bram" in told
    assert not [secret for secret in ("duke", "Ashby", "rope", "Ink") if secret in told]
    page.get_by_role("button", name="Copy for the players").click()
    expect(page.get_by_text("Copied.").first).to_be_visible()


def test_a_halted_journey_is_ended_where_it_stands(gm_page, table):
    table.do("add_character", name="Mira", max_health=30)
    table.do("schedule", name="The ford", note="The bridge is out", **{"in": "2 days"})
    table.do("journey", days=10)
    gm_page.goto(table.url)
    expect(gm_page.locator("#halted")).to_contain_text("On the road: day 3 of 10")
    gm_page.get_by_role("button", name="End the journey here").click()
    expect(gm_page.locator("#halted")).to_be_hidden()
    expect(gm_page.locator("#clock")).to_contain_text("Day 3")
    gm_page.locator("#undo").click()
    expect(gm_page.locator("#halted")).to_contain_text("On the road: day 3 of 10")


def test_travel_leads_to_the_orders_of_a_nurse_who_would_leave_her_patients(gm_page, table):
    table.do("add_character", name="Mira", max_health=30)
    table.do("start_outbreak", group="Fen", people=5, count=2, ailment="Common Cold")
    table.do("nurse", group="Fen", healers=["Mira"])
    gm_page.goto(table.url)
    gm_page.get_by_label("More at the table").click()
    gm_page.get_by_role("button", name="Travel").click()
    expect(gm_page.get_by_role("dialog")).to_contain_text("Mira would go on nursing Fen from the road.")
    gm_page.get_by_role("link", name="end the standing orders").click()
    gm_page.get_by_role("button", name="Stop nursing").click()
    expect(gm_page.get_by_label("Notifications")).to_contain_text("standing order to Cure for Fen ends")
    expect(gm_page.locator("#undo")).to_contain_text("Stop nursing")
    expect(gm_page.locator("#nurses")).to_have_count(0)
