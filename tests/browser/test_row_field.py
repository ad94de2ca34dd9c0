from playwright.sync_api import expect


def test_the_line_follows_the_typing_and_enter_does_what_it_says(gm_page, table):
    table.do("add_character", name="Bram", max_health=60)
    gm_page.goto(table.url)
    field, line = gm_page.get_by_label("Damage or heal Bram"), gm_page.locator("#row-field-line")
    field.click()
    expect(line).to_contain_text("=30")
    field.press_sequentially("-22/2 fire")
    expect(line).to_contain_text("11 fire damage")
    field.fill("-22/2")
    expect(line).to_have_text("Bram: 11 damage. Health 60 → 49.")
    table.do("damage", patient="Bram", amount=9)
    expect(line).to_have_text("Bram: 11 damage. Health 51 → 40.")
    field.press("Enter")
    expect(gm_page.locator(".character .points")).to_have_text("40 / 60")
    expect(line).to_be_hidden()
