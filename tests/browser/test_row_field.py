import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


def test_the_line_follows_the_typing_and_enter_does_what_it_says(gm_page, table):
    table.do("add_character", name="Bram", max_health=60)
    gm_page.goto(table.url)
    field, line = gm_page.get_by_label("Damage or heal Bram"), gm_page.locator("#row-field-line")
    field.click()
    expect(line).to_contain_text("+2d8")
    field.press_sequentially("-22/2 fire")
    expect(line).to_contain_text("11 fire damage")
    field.fill("-22/2")
    expect(line).to_have_text("Bram: 11 damage. Health 60 → 49.")
    table.do("damage", patient="Bram", amount=9)
    expect(line).to_have_text("Bram: 11 damage. Health 51 → 40.")
    field.press("Enter")
    expect(gm_page.locator(".character .points")).to_have_text("40 / 60")
    expect(line).to_be_hidden()


def test_a_blast_on_the_ticked_rows_clears_the_ticks(gm_page, table):
    for name in ("Bram", "Ana"):
        table.do("add_character", name=name, max_health=60, resistances={"fire": 5})
    gm_page.goto(table.url)
    for name in ("Bram", "Ana"):
        gm_page.get_by_label(f"Select {name}").check()
    gm_page.get_by_label("Damage or heal Bram").fill("-24 fire, ana saves")
    expect(gm_page.locator("#row-field-line")).to_contain_text("Ana: 12 fire, resists 5, takes 7")
    gm_page.keyboard.press("Enter")
    expect(gm_page.locator(".character .points")).to_have_text(["41 / 60", "53 / 60"])
    expect(gm_page.locator(".pick:checked")).to_have_count(0)


def test_a_count_is_pressed_in_a_run_and_the_sheet_stays_open(gm_page, table):
    table.do("add_character", name="Bram", max_health=60, stocks={"Rations": {"left": 5}})
    gm_page.goto(table.url)
    gm_page.locator(".character .name").click()
    gm_page.get_by_role("button", name="Sheet").click()
    gm_page.get_by_label("One less of Rations").dblclick()
    expect(gm_page.locator(".counter")).to_have_text("3")


def test_a_blow_on_the_wrong_row_is_undone_and_moved_without_leaving_the_field(gm_page, table):
    for name in ("Ana", "Bram"):
        table.do("add_character", name=name, max_health=60)
    gm_page.goto(table.url)
    keys, points = gm_page.keyboard, gm_page.locator(".character .points")
    keys.press("Shift+Digit1")
    keys.type("-7\n")
    expect(points).to_have_text(["53 / 60", "60 / 60"])
    keys.press("Control+z")
    expect(points).to_have_text(["60 / 60", "60 / 60"])
    keys.press("Shift+Digit2")
    keys.type("-7!\n")
    expect(points).to_have_text(["60 / 60", "53 / 60"])
    keys.type("-9")
    keys.press("Control+z")  # this one is the typing's
    keys.type("oops")
    keys.press("Escape")
    expect(gm_page.get_by_label("Damage or heal Bram")).to_have_value("")
    keys.press("Shift+Digit1")
    keys.type("-1\n")
    expect(points).to_have_text(["59 / 60", "53 / 60"])


def test_a_slip_is_put_right_and_the_damage_dialog_takes_a_whole_line(gm_page, table):
    for name in ("Ana", "Bram"):
        table.do("add_character", name=name, max_health=60)
    gm_page.goto(table.url)
    field, line = gm_page.get_by_label("Damage or heal Bram"), gm_page.locator("#row-field-line")
    field.fill("deafend for 1 minute")
    expect(line).to_contain_text("did you mean")
    field.press("Enter")
    expect(field).to_have_value("deafened for 1 minute")
    field.press("Escape")

    for name in ("Ana", "Bram"):
        gm_page.get_by_label(f"Select {name}").check()
    gm_page.locator("#harm").click()
    amount = gm_page.get_by_label("Amount, or all")
    amount.fill("6d6 fire reflex 15")
    expect(line).to_contain_text("a critical failure double")
    amount.fill("-7 prone")
    amount.press("Enter")
    expect(gm_page.locator(".character .points")).to_have_text(["53 / 60", "53 / 60"])
    field.fill("-1")
    expect(line).to_contain_text("53 → 52")


@pytest.mark.parametrize("waits_for_the_line", [True, False])
def test_a_refusal_is_shown_once_beside_its_field(gm_page, table, waits_for_the_line):
    table.do("add_character", name="Bram", max_health=60)
    gm_page.goto(table.url)
    field, line = gm_page.get_by_label("Damage or heal Bram"), gm_page.locator("#row-field-line")
    field.fill("stunned until end of Bram's next turn")
    if waits_for_the_line:
        expect(line).to_contain_text("nobody has a turn")
    field.press("Enter")
    expect(gm_page.locator("#row-field-line.not-done")).to_contain_text("nobody has a turn")
    expect(gm_page.get_by_text("nobody has a turn")).to_have_count(1)
    field.fill("-1")
    expect(line).to_have_text("Bram: 1 damage. Health 60 → 59.")


def test_a_dialog_shows_a_refused_line_once(gm_page, table):
    table.do("add_character", name="Bram", max_health=60)
    gm_page.goto(table.url)
    gm_page.get_by_label("Select Bram").check()
    gm_page.locator("#harm").click()
    amount, line = gm_page.get_by_label("Amount, or all"), gm_page.locator("#row-field-line")
    amount.fill("stunned until end of Bram's next turn")
    expect(line).to_contain_text("nobody has a turn")
    amount.press("Enter")
    expect(gm_page.locator("#dialog .error")).to_contain_text("nobody has a turn")
    gm_page.wait_for_timeout(500)  # for the line's answer, which must then say nothing
    expect(line).to_be_hidden()
