from playwright.sync_api import expect


def test_a_note_is_written_found_and_left_out_of_the_players_recap(gm_page, table):
    table.do("add_character", name="Bram", max_health=10)
    table.do("damage", patient="Bram", amount=10)
    page = gm_page
    page.goto(f"{table.url}journal/")
    page.keyboard.press("w")
    page.get_by_label("Note", exact=True).fill("The duke did it")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".journal-note")).to_have_text("The duke did it")

    page.get_by_label("Search the journal").press_sequentially("duke")
    expect(page.locator(".journal-entry")).to_have_count(1)
    expect(page.get_by_label("Search the journal")).to_be_focused()

    page.get_by_role("button", name="Recap").click()
    assert "The duke did it" in page.get_by_label("For you").input_value()
    told = page.get_by_label("For the players").input_value()
    assert "Bram is Dying" in told and "duke" not in told
    page.get_by_role("button", name="Copy for the players").click()
    expect(page.get_by_text("Copied.").first).to_be_visible()


def test_a_note_outlasts_a_stray_escape_but_not_saving_or_cancel(gm_page, table):
    page, note = gm_page, gm_page.get_by_label("Note", exact=True)
    page.goto(f"{table.url}journal/")

    def reopen():
        expect(note).to_be_hidden()
        page.keyboard.press("w")
        expect(note).to_be_focused()

    reopen()
    note.fill("The duke did it")
    page.keyboard.press("Escape")
    reopen()
    expect(note).to_have_value("The duke did it")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".journal-note")).to_have_text("The duke did it")
    reopen()
    expect(note).to_have_value("")
    note.fill("Or the duchess")
    page.get_by_role("button", name="Cancel").click()
    reopen()
    expect(note).to_have_value("")


def test_a_key_straight_after_escape_is_not_lost_in_the_closed_dialog(gm_page, table):
    page, note = gm_page, gm_page.get_by_label("Note", exact=True)
    page.goto(f"{table.url}journal/")
    # A busy browser is late to say that a dialog has closed. This one never does.
    page.evaluate("addEventListener('close', (event) => event.stopPropagation(), { capture: true })")
    page.keyboard.press("w")
    expect(note).to_be_focused()
    page.keyboard.press("Escape")
    assert note.count() == 0
    page.keyboard.press("w")
    expect(note).to_be_focused()
