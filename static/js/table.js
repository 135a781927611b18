// Focus, double clicks and the panels. The table works without any of it.
(() => {
  const DOUBLE_CLICK_MS = 300;
  const BEAT_MS = 260; // --beat in felt.css
  const room = document.getElementById("main");
  const byId = (id) => document.getElementById(id);
  const isTap = (button) => button?.hasAttribute("data-tap");

  /* Each press counts once. */

  let inFlight = null; // The button whose move is on its way.
  let sentAt = -Infinity;
  let lastWasTap = false;
  const waiting = [];

  // The second click of a double click would land on the next table's button, with a fresh turn.
  function settle() {
    const wait = sentAt + DOUBLE_CLICK_MS - performance.now();
    if (wait > 0) setTimeout(settle, wait);
    else if (!inFlight) room.classList.remove("settling");
  }

  room.addEventListener("click", (event) => {
    const button = event.target.closest(".controls button");
    if (!button) return;
    const repeated = event.detail > 1 && !(isTap(button) && lastWasTap);
    if (repeated || inFlight) {
      event.preventDefault();
      // Chips are tapped faster than a slow line answers, and each tap is meant.
      if (!repeated && isTap(inFlight)) waiting.push(button.id);
    } else if (room.querySelector(".closing")?.getAnimations().length) {
      // A press from habit must not skip the score.
      event.preventDefault();
      for (const motion of document.getAnimations()) motion.finish();
    }
  }, true);

  // A chip that is swapped for its twin between press and release gets no click from the browser.
  let pressed = null;
  room.addEventListener("pointerdown", ({ target }) => (pressed = target.closest("[data-tap]")));
  room.addEventListener("pointerup", ({ target, pointerType }) => {
    const released = target.closest("[data-tap]");
    const swapped = pressed && released !== pressed && released?.id === pressed.id;
    if (swapped && pointerType === "mouse") released.click();
  });

  room.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (!detail.elt.matches(".controls")) return;
    inFlight = detail.requestConfig.triggeringEvent?.submitter ?? detail.elt;
    lastWasTap = isTap(inFlight);
    if (!lastWasTap) {
      sentAt = performance.now();
      room.classList.add("settling");
    }
    detail.xhr.addEventListener("loadend", () => {
      inFlight = null;
      settle();
      if (detail.xhr.status !== 200) waiting.length = 0;
      while (waiting.length && !inFlight) byId(waiting.shift())?.click();
    });
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeAid();
    const presses = event.key === "Enter" || event.key === " ";
    if (presses && room.matches(".settling") && event.target.closest(".controls")) event.preventDefault();
  });

  /* What the next table takes over from this one. */

  let hadFocus = false;
  let clicked = false; // With a pointer, so Enter should deal and not press that control again.
  let chosenBet = null;
  let figures = [];

  room.addEventListener("click", ({ target, detail }) => {
    clicked = detail > 0 && !!target.closest("[data-tap], .switch");
  });

  room.addEventListener("htmx:beforeSwap", () => {
    hadFocus = byId("table").contains(document.activeElement);
    chosenBet = inFlight ? null : room.querySelector("[name=bet]:checked")?.id;
    figures = [...room.querySelectorAll("[data-late]")];
  });

  room.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id === "aid") showAid();
    if (target.id !== "table") return;
    if (byId(chosenBet)) byId(chosenBet).checked = true;
    keepFocus(target);
    holdFigures(target.dataset.beats * BEAT_MS);
    const aid = room.querySelector(".aid");
    const coversFelt = aid && getComputedStyle(aid).position === "absolute";
    if (coversFelt) closeAid();
    else if (aid?.dataset.follow) htmx.ajax("GET", aid.dataset.follow, { source: "#aid", target: "#aid" });
  });

  // Never to a move that the player did not choose: Enter would make it.
  function keepFocus(table) {
    const lost = !table.contains(document.activeElement) || document.activeElement.disabled;
    if (!(clicked || (hadFocus && lost))) return;
    const question = matchMedia("(hover: hover)").matches && byId("count");
    (question || table.querySelector(".deal") || table.querySelector(".controls")).focus();
  }

  // Counts and records would give the result away before the cards have landed.
  function holdFigures(wait) {
    if (!wait || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const old of figures) {
      const figure = byId(old.id);
      if (!figure || figure === old) continue;
      const fresh = [...figure.childNodes];
      figure.replaceChildren(...old.childNodes);
      setTimeout(() => figure.replaceChildren(...fresh), wait);
    }
  }

  /* Hint, Why? and Help. */

  let opener = null;

  function showAid() {
    const aid = room.querySelector(".aid");
    markOpen(byId(`show-${aid.dataset.aid}`));
    if (!aid.contains(document.activeElement) && !byId("table").contains(document.activeElement)) aid.focus();
    aid.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  function closeAid() {
    const aid = room.querySelector(".aid");
    const wasInside = aid?.contains(document.activeElement);
    aid?.remove();
    if (wasInside) (opener ?? byId("show-hint")).focus();
    markOpen(null);
  }

  function markOpen(link) {
    opener = link;
    for (const each of room.querySelectorAll(".aids a")) each.ariaExpanded = each === link;
  }

  room.addEventListener("click", (event) => {
    if (!event.target.closest(".aid .close, .aids [aria-expanded=true]")) return;
    event.preventDefault();
    event.stopPropagation();
    closeAid();
  }, true);

  // A page brought back by the Back button would show a table that has moved on.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
