import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


def test_travellers_are_ticked_by_searching_a_long_list(gm_page, table):
    table.do("add_character", name="Bram", max_health=60)
    table.do("import", characters=[{"name": f"Guard {number}", "max_health": 9, "npc": True} for number in range(90)])
    gm_page.goto(table.url)
    gm_page.get_by_label("More at the table").click()
    gm_page.get_by_role("button", name="Travel").click()
    search, ticked = gm_page.get_by_placeholder("Search 91 characters"), gm_page.locator(".checks.long :checked")
    search.fill("77 gua")
    expect(gm_page.locator(".checks.long .check:visible")).to_have_text(["Guard 77"])
    search.press("Enter")
    gm_page.keyboard.type("guard 58\n")
    expect(ticked).to_have_count(3)
    with gm_page.expect_request(lambda request: request.method == "POST") as sent:
        gm_page.get_by_role("button", name="Set out").click()
    assert sent.value.post_data.count("characters=") == 3


def test_an_outbreaks_ailment_is_found_by_searching(gm_page, table):
    stages = [{"duration": "1 day"}]
    table.do(
        "import", ailments=[{"name": f"Yaws {n}", "kind": "disease", "dc": 12, "stages": stages} for n in range(60)]
    )
    gm_page.goto(f"{table.url}groups/")
    gm_page.get_by_role("button", name="Start an outbreak").first.click()
    gm_page.get_by_label("Search the library's ailments").fill("yaws 59")
    expect(gm_page.get_by_label("Ailment", exact=True)).to_have_value("Yaws 59")
    gm_page.get_by_label("Town", exact=True).fill("Millbrook")
    gm_page.get_by_role("button", name="Start it").click()
    expect(gm_page.get_by_role("heading", name="Millbrook", level=1)).to_be_visible()
