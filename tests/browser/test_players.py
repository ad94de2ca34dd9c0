import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

BLIGHT = {
    **{"name": "Zyxwort Blight", "kind": "disease", "mortality": 0, "transmission": 0, "difficulty": 0},
    **{"interval": "1 day", "max_intervals": 9, "symptoms": ["violet freckles"]},
}
GREYS = """async (png) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const greens = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, place) => place % 4 === 1);
  return [image.height, image.width, greens.join()];
}"""


@pytest.fixture
def party(table):
    table.do("add_character", name="Mira", max_health=24, medicine_ranks=2, equipment=["healers_tools"], sup=3)
    table.do("add_character", name="Bram", max_health=30)
    table.do("add_ailment", **BLIGHT)
    return table


def join(new_page, url):
    phone = new_page(phone=True)
    phone.goto(url)
    return phone


def scan(element):
    """What a camera would read. The browser unpacks the screenshot."""
    height, width, greys = element.page.evaluate(GREYS, list(element.screenshot()))
    return zxingcpp.read_barcode(memoryview(bytes(map(int, greys.split(",")))).cast("B", (height, width))).text


def test_the_code_on_a_dark_screen_scans_to_the_characters_page(gm, new_page, party):
    laptop = new_page(gm, color_scheme="dark")
    laptop.goto(f"{party.url}players/")
    laptop.get_by_role("button", name="Show code for Bram").click()
    address = scan(laptop.get_by_role("img", name="Bram's code"))
    assert address == party.player_link("Bram")["url"]
    phone = join(new_page, address)
    phone.goto("/")
    phone.get_by_role("link", name="Back to Bram").click()
    expect(phone.get_by_role("heading", name="Bram")).to_be_visible()


def test_a_phone_follows_renames_and_puts_the_journal_away_for_a_roll(gm_page, new_page, party):
    party.do("edit_character", name="Mira", own_dice=True)
    party.do("damage", patient="Mira", amount=5)
    mira = join(new_page, party.player_link("Mira")["url"])
    party.do("edit_character", name="Mira", new_name="Mirabel")
    expect(mira).to_have_title("Mirabel · Leechbook")
    gm_page.goto(f"{party.url}manage/")
    gm_page.locator("form[action$=rename] [name=name]").fill("The Salt Road")
    gm_page.keyboard.press("Enter")
    expect(mira.get_by_role("banner")).to_contain_text("The Salt Road")

    party.do("treat_wounds", healer="Mirabel", patient="Mirabel", wait=False)
    mira.get_by_role("button", name="Read all of it").click()
    expect(mira.get_by_role("dialog")).to_be_visible()
    gm_page.goto(party.url)
    gm_page.get_by_role("button", name="10 min").click()
    expect(mira.get_by_role("dialog")).to_be_hidden()
    expect(mira.get_by_role("button", name="Roll for me")).to_be_in_viewport()


def test_signing_out_clears_this_browsers_other_tabs(server, new_page):
    gm = server.account()  # the shared one must stay signed in
    gm_page, party = new_page(gm), gm.campaign()
    tabs = [gm_page.context.new_page() for _ in range(2)]
    for tab, path in zip([gm_page, *tabs], ["", "", "manage/"], strict=True):
        tab.goto(party.url + path)
    gm_page.get_by_label("Account menu").click()
    gm_page.get_by_role("button", name="Sign out").click()
    for tab in tabs:
        expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()


def test_large_text_needs_no_sideways_scrolling(gm, new_page, party):
    party.do("add_character", name="Bartholomew Featherstonehaugh", max_health=9, npc=True, shown=True)
    party.do("infect", patient="Bram", ailment=BLIGHT["name"])
    party.do("diagnose", healer="Mira", patient="Bram", ailment=BLIGHT["name"])
    page = new_page(gm, viewport={"width": 390, "height": 844})
    for address in (f"{party.url}players/", party.player_link("Mira")["url"]):
        page.goto(address)
        expect(page.get_by_role("main")).to_contain_text("violet freckles" if "/p/" in address else BLIGHT["name"])
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, address


def test_a_gm_and_two_phones(gm_page, new_page, party):
    gm = gm_page
    gm.goto(f"{party.url}players/")
    expect(gm.get_by_role("main").get_by_text("Phones can't connect.")).to_be_visible()
    gm.get_by_role("button", name="Show code for Mira").click()
    expect(gm.get_by_role("img", name="Mira's code")).to_be_visible()
    mira = join(new_page, gm.locator("#player-link").input_value())
    gm.get_by_role("button", name="Next: Bram").click()
    expect(gm.get_by_role("heading", name="Bram's link")).to_be_visible()
    bram = join(new_page, gm.locator("#player-link").input_value())
    assert "/p/" not in bram.url
    expect(gm.get_by_text("Joined")).to_have_count(2)

    party.do("infect", patient="Bram", ailment=BLIGHT["name"])
    for phone in (mira, bram):
        expect(phone.get_by_text("violet freckles").first).to_be_visible()
        assert "Zyxwort" not in phone.content()

    gm.goto(party.url)
    mira.get_by_role("button", name="Treat Bram").click()
    mira.get_by_role("button", name="Ask : Examine").click()
    expect(mira.get_by_text("Waiting")).to_be_visible()
    gm.get_by_role("button", name="Grant").click()
    expect(mira.get_by_text("Mira finds that Bram has Zyxwort Blight.")).to_be_visible()
    expect(bram.get_by_text("Mira examines Bram.")).to_be_visible()
    assert "Zyxwort" not in bram.content()
    mira.get_by_role("button", name="Tell the party").click()
    expect(bram.locator("#me")).to_contain_text("Zyxwort Blight")

    gm.goto(f"{party.url}players/")
    gm.get_by_role("button", name="Show code for Bram").click()
    gm.get_by_role("button", name="Revoke").click()
    expect(bram.get_by_role("heading", name="This link doesn't work")).to_be_visible()
    party.do("damage", patient="Bram", amount=20)
    expect(mira.get_by_text("Badly hurt")).to_be_visible()


def test_real_dice_on_the_pad_outlast_an_update(gm_page, new_page, party):
    party.do("edit_character", name="Mira", own_dice=True)
    party.do("damage", patient="Bram", amount=25)
    mira = join(new_page, party.player_link("Mira")["url"])
    gm_page.goto(party.url)
    mira.get_by_role("button", name="Treat Bram").click()
    mira.get_by_role("button", name="Ask : Treat Wounds").click()
    gm_page.get_by_role("button", name="Grant").click()
    expect(mira.get_by_text("Busy until 08:10: Treat Wounds")).to_be_visible()
    gm_page.get_by_role("button", name="10 min").click()

    expect(mira.get_by_text("Roll your check: 1d20")).to_be_visible()
    mira.get_by_role("radio", name="Total").check()
    for digit in "21":
        mira.get_by_role("button", name=digit, exact=True).click()
    party.do("damage", patient="Mira", amount=1)
    expect(mira.locator(".health")).to_have_text("23")
    mira.get_by_role("button", name="Send").click()

    expect(mira.get_by_text("Roll your healing: 2d8")).to_be_visible()
    for face in "315":
        mira.get_by_role("button", name=face, exact=True).click()
    mira.get_by_role("button", name="Send").click()
    expect(mira.get_by_text("Treat Wounds again at 09:00")).to_be_visible()
    expect(mira.get_by_text("Mira treats Bram's wounds: success.")).to_be_visible()
    assert party.state["characters"]["Bram"]["health"] == 5 + 3 + 5


def test_one_browser_holds_two_links_and_waits_out_a_hold(gm_page, phone, party):
    phone.goto(party.player_link("Mira")["url"])
    mira = phone.url
    phone.goto(party.player_link("Bram")["url"])
    gm_page.goto(party.url)
    gm_page.get_by_role("button", name="Hold updates").click()
    expect(phone.get_by_text("The GM is narrating.")).to_be_visible()
    party.do("damage", patient="Bram", amount=7)
    phone.reload()
    expect(phone.locator(".health")).to_have_text("30")
    gm_page.get_by_role("button", name="release updates").click()
    expect(phone.locator(".health")).to_have_text("23")
    expect(phone.get_by_role("listitem").filter(has_text="Bram loses 7 health.")).to_contain_text("New")
    phone.goto(mira)
    expect(phone.get_by_role("heading", name="Mira")).to_be_visible()


def test_on_a_tablet_the_players_card_leads_only_when_someone_asks(gm, new_page, party):
    phone, tablet = (
        join(new_page, party.player_link("Bram")["url"]),
        new_page(gm, viewport={"width": 820, "height": 900}),
    )

    def leads():
        return tablet.locator("#requests").bounding_box()["y"] < tablet.locator("#roster").bounding_box()["y"]

    tablet.goto(party.url)
    assert not leads()
    phone.get_by_role("button", name="Ask for a healer").click()
    tablet.get_by_role("button", name="Treat Bram another way").click()
    expect(tablet.get_by_role("dialog")).to_contain_text("Examine")
    assert leads()


def test_a_phone_takes_a_portrait_and_the_tables_screen_follows_a_fight(gm_page, new_page, party, tmp_path):
    gm_page.goto(f"{party.url}players/")
    gm_page.get_by_role("button", name="Show code for the table's screen").click()
    tv = new_page(viewport={"width": 1920, "height": 1080})
    tv.goto(scan(gm_page.get_by_role("img", name="The code of the table's screen")))

    bram = join(new_page, party.player_link("Bram")["url"])
    Image.new("RGB", (90, 120), "teal").save(tmp_path / "me.png")
    bram.locator("#more").click()
    bram.locator("[name=portrait]").set_input_files(tmp_path / "me.png")
    expect(tv.locator("#party img")).to_have_js_property("naturalWidth", 256)
    bram.keyboard.press("Escape")

    foes = [{"name": "Ghoul", "count": 8, "health": 20}]
    party.do("start_fight", order=["Ghoul", "Bram", "Mira"], foes=foes)
    party.do("damage", patient="Ghoul 2", amount=15)
    for _ in range(8):
        party.do("damage", patient="Bram", amount=1, by="Ghoul 1")
    party.do("next_turn")
    expect(tv.get_by_role("heading", name="Bram's turn")).to_be_visible()
    for page in (tv, bram):
        expect(page.locator("#foes")).to_contain_text("Ghoul 2 Badly hurt")
    expect(bram.locator("#news-list > li")).to_have_count(6)
    assert tv.evaluate("document.documentElement.scrollHeight") <= 1080

    gm_page.get_by_role("button", name="Replace").click()
    expect(tv.get_by_role("heading", name="This link doesn't work")).to_be_visible()


def test_the_gm_rewords_a_withheld_cause(gm_page, new_page, party):
    party.do("add_character", name="Lord Varn", max_health=9, npc=True)
    party.do("damage", patient="Bram", amount=5, type="piercing", cause="varn's dagger")
    party.do("forensics", healer="Mira", patient="Bram", dice={"Mira:check": [15]})
    mira = join(new_page, party.player_link("Mira")["url"])
    gm_page.goto(party.url)
    gm_page.get_by_label("What Mira finds").fill("A thin blade with a crest")
    gm_page.get_by_role("button", name="Tell", exact=True).click()
    expect(gm_page.get_by_label("What Mira finds")).to_be_hidden()
    mira.get_by_role("button", name="Casebook").click()
    expect(mira.get_by_role("dialog")).to_contain_text("On Bram: A thin blade with a crest.")
    mira.get_by_role("dialog").get_by_role("button", name="Tell the party").last.click()
    expect(mira.get_by_text("The party knows")).to_be_visible()
    assert "varn" not in mira.content().lower()


def test_an_open_casebook_follows_the_table_but_not_through_a_hold(new_page, party, gm_page):
    party.do("infect", patient="Bram", ailment="Common Cold")
    party.do("advance", by="1 day")
    mira = join(new_page, party.player_link("Mira")["url"])
    mira.get_by_role("button", name="Casebook").click()
    book = mira.get_by_role("dialog")
    expect(book).to_contain_text("Your casebook")
    gm_page.goto(party.url)
    with mira.expect_response("**/casebook"):
        gm_page.get_by_role("button", name="Hold updates").click()
    party.do("diagnose", healer="Mira", patient="Bram", dice={"Mira:check": [{"hits": 5}]})
    expect(book).not_to_contain_text("Common Cold")
    expect(mira.get_by_text("Try again in a moment")).to_have_count(0)
    gm_page.get_by_role("button", name="Release").click()
    expect(book).to_contain_text("Common Cold")


def test_a_phone_follows_without_asking_and_shows_each_entry_once(new_page, party):
    bram = new_page(phone=True)
    with bram.expect_response("**/screen?*"):
        bram.goto(party.player_link("Bram")["url"])
    expect(bram.locator("#follower.htmx-request")).to_have_count(0)
    asked = []
    bram.on("request", lambda request: "/screen?" in request.url and asked.append(request.url))
    entries = bram.locator("#news-list > li", has_text="loses")
    for count in (1, 2):
        party.do("damage", patient="Bram", amount=count)
        expect(entries).to_have_count(count)
    party.do("undo")
    expect(entries).to_have_text([re.compile("loses 1 health")])
    assert asked == []


def test_a_phone_that_shows_something_else_than_the_server_thinks_asks(new_page, party):
    bram = new_page(phone=True)
    with bram.expect_response("**/screen?*"):
        bram.goto(party.player_link("Bram")["url"])
    bram.locator("#marks [name=marks]").evaluate("field => field.value = 'other'")
    with bram.expect_response("**/screen?marks=other*"):
        party.do("damage", patient="Bram", amount=4)
    expect(bram.locator("#news-list > li", has_text="loses 4")).to_have_count(1)


def test_a_first_visit_and_a_later_one_look_the_same(new_page, party):
    bram = join(new_page, party.player_link("Bram")["url"])
    paper = "rgb(240, 230, 207)"
    expect(bram.locator("link[rel=stylesheet]")).to_have_count(0)
    expect(bram.locator("body")).to_have_css("background-color", paper)
    bram.reload()
    expect(bram.locator("style")).to_have_count(0)
    expect(bram.locator("body")).to_have_css("background-color", paper)
