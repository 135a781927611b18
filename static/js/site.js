// What any page may need: the visitor's time zone, printing, sharing, and the page for when there is no line.
(() => {
  const { worker } = document.currentScript.dataset;

  // A page brought back by Back may show a game that has moved on, or an account that has left.
  addEventListener("pageshow", (event) => event.persisted && !document.querySelector(".book") && location.reload());

  // data-zone holds the zone that a page was drawn for, if that shows.
  const zoned = document.querySelector("[data-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const remembered = () => document.cookie.split("; ").includes(`zone=${zone}`);
  if (zoned && zone && !remembered()) {
    document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
    if (zoned.dataset.zone && zoned.dataset.zone !== zone && remembered()) location.reload();
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
    target.closest("dialog[open] button")?.closest("dialog").close();
  });

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-share]");
    if (!button || event.defaultPrevented) return;
    event.preventDefault();
    const shown = document.getElementById(button.getAttribute("popovertarget"));
    const text = shown.querySelector("textarea").value;
    try {
      if (navigator.share) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch (error) {
      if (error.name !== "AbortError") shown.showModal();
    }
  });

  async function keepChart() {
    const rules = document.querySelector("[data-chart]")?.dataset.chart;
    if (rules) (await navigator.serviceWorker.ready).active.postMessage(rules);
  }

  if (navigator.serviceWorker) {
    addEventListener("load", () => navigator.serviceWorker.register(worker).then(keepChart, () => {}));
    document.addEventListener("htmx:afterSettle", ({ target }) => target.querySelector("[data-chart]") && keepChart());
  }
})();
