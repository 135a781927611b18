from playwright.sync_api import expect

from tests.support.browser import devtools

KEPT = """async () => {
  const paths = async (name) => (await (await caches.open(name)).keys()).map((each) => each.url);
  return Promise.all((await caches.keys()).map(paths));
}"""


def until(page, script):
    for _ in range(100):
        if found := page.evaluate(script):
            return found
        page.wait_for_timeout(100)
    raise AssertionError(script)


def test_with_no_line_it_shows_the_chart_last_opened_and_keeps_nothing_else(new_page):
    page = new_page(service_workers="allow")
    page.goto("/robots.txt")
    page.evaluate("caches.open('upcard-of-an-old-release')")
    page.goto("/play/")
    page.goto("/strategy/?rules=vegas")
    until(page, "caches.match('/offline/').then((kept) => kept?.url.endsWith('vegas'))")
    (kept,) = page.evaluate(KEPT)
    assert [url.split("/", 3)[3] for url in kept if "/static/" not in url] == ["offline/"]
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)
    page.goto("/play/")
    expect(page.locator("h1")).to_have_text("No connection")
    expect(page.locator(".whose")).to_contain_text("Las Vegas shoe")
    expect(page.locator(".face").first).to_have_css("display", "flex")


def test_it_never_keeps_working_it_out_for_the_chart(new_page):
    page = new_page(service_workers="allow")
    page.goto("/")
    until(page, "caches.match('/offline/').then(Boolean)")
    (worker,) = page.context.service_workers
    kept = worker.evaluate(
        """async () => {
          fetch = async () => new Response('Working it out', { status: 202 });
          await keepPage('/offline/?rules=home').catch(() => {});
          return (await caches.match('/offline/')).text();
        }"""
    )
    assert "No connection" in kept


def test_it_can_be_installed(page):
    page.goto("/")
    manifest = devtools(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    assert all(page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])
