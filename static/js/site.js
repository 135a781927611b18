// What any page may need: the visitor's time zone, printing, sharing, and the page for when there is no line.
(() => {
  const { worker } = document.currentScript.dataset;

  // A page brought back by Back may show a game that has moved on, or an account that has left.
  addEventListener("pageshow", (event) => event.persisted && !document.querySelector(".book") && location.reload());

  // data-zone holds the zone that a page was drawn for, if that shows.
  const zoned = document.querySelector("[data-zone]");
  function tellZone() {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const remembered = () => document.cookie.split("; ").includes(`zone=${zone}`);
    const news = !remembered();
    // Set every time, since Safari keeps a script's cookie for only a week.
    document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
    if (news && zoned.dataset.zone && zoned.dataset.zone !== zone && remembered()) location.reload();
  }

  // data-until holds the seconds for which a part stays true. The device's own date may be wrong.
  function keepTime() {
    const part = document.querySelector("[data-until]");
    if (!part) return;
    part.endsAt ??= Date.now() + 1000 * part.dataset.until;
    const minutes = Math.ceil((part.endsAt - Date.now()) / 60_000);
    const countdown = part.querySelector("[data-countdown]");
    if (countdown && minutes > 0) {
      countdown.textContent = Object.entries({ hour: Math.floor(minutes / 60), minute: minutes % 60 })
        .flatMap(([unit, n]) => (n ? n.toLocaleString("en", { style: "unit", unit, unitDisplay: "long" }) : []))
        .join(", ");
    } else if (minutes <= 0 && !document.hidden && navigator.onLine) {
      delete part.dataset.until;
      location.reload();
    }
  }

  if (zoned) {
    tellZone();
    keepTime();
    document.addEventListener("visibilitychange", () => document.hidden || (tellZone(), keepTime()));
    setInterval(keepTime, 5000);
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
