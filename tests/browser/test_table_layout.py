"""The table fits every screen."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once

OVERLAPS = """() => [...document.querySelectorAll(".character")].flatMap((row) => {
  const parts = [...row.querySelectorAll("button, input, .chip, .vitals")].filter((part) => part.checkVisibility());
  const box = (one) => one.getBoundingClientRect();
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const apart = (a, b) => !a.contains(b) && !b.contains(a);
  const covers = (one) => parts.some((other) => apart(one, other) && meet(box(one), box(other)));
  return parts.filter((one) => covers(one) || box(one).right > box(row).right).map((one) => one.id || one.textContent);
})"""


@pytest.fixture
def fight(table):
    table.do("add_character", name="Mira", max_health=20, medicine_ranks=2, equipment=["healers_tools"])
    table.do("add_character", name="Bram Ironfoot", max_health=60)
    table.do("infect", patient="Bram Ironfoot", ailment="Bubonic Plague")
    table.do("damage", patient="Bram Ironfoot", amount=60)
    table.do("bleed", patient="Bram Ironfoot", damage="1d4")
    return table


@pytest.mark.parametrize("order", [[], ["Mira", "Orcs", "Bram Ironfoot"]])
def test_nothing_in_a_row_lies_over_anything_else(new_page, gm, fight, order):
    if order:
        fight.do("start_fight", order=order)
    page = new_page(gm, has_touch=True)
    page.goto(fight.url)
    for width in (360, 390, 600, 640, 744, 768, 834, 920, 1024, 1100, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert (width, page.evaluate(OVERLAPS)) == (width, [])
        assert page.locator(".who").first.bounding_box()["width"] > 60


def test_on_a_phone_the_one_in_danger_is_on_the_first_screen_and_all_else_in_reach(new_page, gm, fight):
    page = new_page(gm, phone=True)
    page.goto(fight.url)
    assert page.locator(".character").first.bounding_box()["y"] < 844 * 0.45
    page.get_by_label("More at the table").click()
    expect(page.get_by_label("Run on when a hero is Dying")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Treat Bram Ironfoot").click()
    expect(page.get_by_role("form", name="Stabilize").get_by_role("button", name="Roll")).to_be_in_viewport()
