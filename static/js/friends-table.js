// The clock, reactions and a lost line, at a table for friends. It works without any of it, by reloading.
(() => {
  const LAST_SECONDS = 5;
  const BUBBLE_MS = 3500;
  const HIDDEN_POLL_MS = 2000;
  const HOST_IDLE_MS = 10 * 60_000;
  const byId = (id) => document.getElementById(id);

  /* The server says how long is left, and alone decides when it has run out. */

  // As soon as it arrives, though it may wait unseen for cards to land.
  function windClock(within) {
    const clock = within.querySelector("#clock");
    if (clock) clock.endsAt ??= Date.now() + 1000 * clock.dataset.left;
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => windClock(target));
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => windClock(detail.fragment), true);
  windClock(document);

  function showClock() {
    const clock = byId("clock");
    if (!clock) return;
    const left = Math.max(0, (clock.endsAt - Date.now()) / 1000);
    clock.firstElementChild.textContent = Math.ceil(left);
    clock.style.setProperty("--left", left / clock.dataset.of);
    clock.classList.toggle("short", left <= LAST_SECONDS);
  }

  /* A reaction floats over its box, and outlasts any redrawing of the table. */

  const heard = new Set();

  function showReactions() {
    for (const said of document.querySelectorAll("[data-said]")) {
      const box = document.querySelectorAll(".box")[said.dataset.box];
      if (!box || heard.has(said.dataset.said)) continue;
      heard.add(said.dataset.said);
      const bubble = Object.assign(document.createElement("p"), { className: "bubble" });
      bubble.append(...said.cloneNode(true).childNodes);
      byId("bubbles").append(bubble);
      const { left, top, width } = box.getBoundingClientRect();
      const middle = left + width / 2;
      const from = Math.min(Math.max(middle - bubble.offsetWidth / 2, 2), innerWidth - bubble.offsetWidth - 2);
      Object.assign(bubble.style, { left: `${from}px`, top: `${top}px` });
      bubble.style.setProperty("--tail", `${middle - from}px`);
      setTimeout(() => bubble.remove(), BUBBLE_MS);
    }
  }

  const show = () => (showClock(), showReactions());
  document.addEventListener("htmx:afterSettle", show);
  setInterval(showClock, 250);
  show();

  byId("reactions")?.addEventListener("htmx:beforeRequest", ({ target }) => target.hidePopover?.());

  /* The line. A browser slows a hidden tab's repeating timers to one a minute, but not one that a reply sets. */

  let wake;
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    clearTimeout(wake);
    if (document.hidden) wake = setTimeout(() => htmx.trigger(document.body, "wake"), HIDDEN_POLL_MS);
    if (xhr.status) document.body.classList.toggle("cut-off", xhr.status >= 500);
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => document.body.classList.add("cut-off"));
  }

  /* A tab that the host has forgotten must not hold the first round up for ever. */

  let touched = Date.now();
  for (const sign of ["pointerdown", "keydown", "visibilitychange"]) {
    document.addEventListener(sign, () => (touched = Date.now()), true);
  }
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.id === "here" && Date.now() - touched > HOST_IDLE_MS) event.preventDefault();
  });
})();
