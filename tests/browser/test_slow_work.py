from playwright.sync_api import expect


def test_long_work_shows_its_progress_and_can_be_stopped(gm_page, table):
    table.do("add_character", name="Bram", max_health=9)
    gm_page.goto(table.url)
    held = []
    gm_page.route("**/do", lambda route: held.append(route))
    gm_page.route("**/account/work?*", lambda route: route.fulfill(json={"running": True, "done": 0.25}))
    gm_page.locator("#undo").click()
    expect(gm_page.get_by_label("Working…")).to_have_js_property("value", 0.25)
    with gm_page.expect_request(lambda request: request.method == "POST" and "/account/work" in request.url) as stop:
        gm_page.locator("#slow").get_by_role("button", name="Stop").click()
    assert stop.value.url.endswith(f"path=%2Fc%2F{table.id}%2Fdo")
    held[0].fulfill(status=409, content_type="text/plain", body="Stopped. Nothing was changed.")
    expect(gm_page.locator("#slow")).to_be_hidden()
    expect(gm_page.locator("#toasts")).to_contain_text("Nothing was changed")


def test_the_page_waits_past_its_timeout_for_as_long_as_the_job_runs(gm_page, table):
    table.do("add_character", name="Bram", max_health=9)
    gm_page.goto(table.url)
    gm_page.evaluate("htmx.config.timeout = 3000")  # in place of a minute
    job = {"running": True, "done": None}
    gm_page.route("**/do", lambda route: None)  # never answered
    gm_page.route("**/account/work?*", lambda route: route.fulfill(json=job))
    gm_page.locator("#undo").click()
    gave_up = gm_page.locator(".toast", has_text="may not have been saved")

    gm_page.wait_for_timeout(5000)
    expect(gm_page.locator("#slow")).to_be_visible()
    expect(gave_up).to_have_count(0)
    job["running"] = False
    expect(gave_up).to_be_visible()


def test_the_board_is_fetched_for_anothers_command_and_not_for_one_that_it_shows(gm_page, table):
    with gm_page.expect_response("**/board"):
        gm_page.goto(table.url)
    fetched = []
    gm_page.on("request", lambda request: request.url.endswith("/board") and fetched.append(request))
    gm_page.evaluate("""() => {
        document.querySelector("#rewind [name=revision]").value = 1;
        window.heard = new Promise((resolve) => document.body.addEventListener("changed", () => resolve()));
    }""")
    table.do("add_character", name="Bram", max_health=9)
    gm_page.evaluate("window.heard")
    table.do("add_character", name="Wren", max_health=9)
    expect(gm_page.get_by_role("button", name="Wren", exact=True)).to_be_visible()
    assert len(fetched) == 1
