// Focus, double clicks and the panels. The table works without any of it.
(() => {
  const DOUBLE_CLICK_MS = 300;
  const room = document.getElementById("main");
  const byId = (id) => document.getElementById(id);
  const isTap = (button) => button?.hasAttribute("data-tap");

  let inFlight = null; // The button whose move is on its way.
  let sentAt = -Infinity;
  let hadFocus = false;
  let opener = null;
  const waiting = [];

  // The second click of a double click would land on the next table's button, with a fresh turn.
  function settle() {
    const wait = sentAt + DOUBLE_CLICK_MS - performance.now();
    if (wait > 0) setTimeout(settle, wait);
    else if (!inFlight) room.classList.remove("settling");
  }

  let lastWasTap = false;
  room.addEventListener("click", (event) => {
    const button = event.target.closest(".controls button");
    if (!button) return;
    const repeated = event.detail > 1 && !(isTap(button) && lastWasTap);
    if (repeated || inFlight) {
      event.preventDefault();
      // Chips are tapped faster than a slow line answers, and each tap is meant.
      if (!repeated && isTap(inFlight)) waiting.push(button.id);
    }
  }, true);

  // A chip that is swapped for its twin between press and release gets no click from the browser.
  let pressed = null;
  room.addEventListener("pointerdown", ({ target }) => (pressed = target.closest("[data-tap]")));
  room.addEventListener("pointerup", ({ target, pointerType }) => {
    const released = target.closest("[data-tap]");
    if (pointerType === "mouse" && released !== pressed && released?.id === pressed?.id) released.click();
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

  room.addEventListener("htmx:beforeSwap", () => {
    hadFocus = byId("table").contains(document.activeElement);
  });

  room.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id === "aid") showAid();
    if (target.id !== "table") return;
    if (hadFocus && (!target.contains(document.activeElement) || document.activeElement.disabled)) {
      target.querySelector(".controls [data-first], .controls button:enabled")?.focus();
    }
    const aid = room.querySelector(".aid");
    const coversFelt = aid && getComputedStyle(aid).position === "absolute";
    if (coversFelt) aid.remove();
    else if (aid?.dataset.follow) htmx.ajax("GET", aid.dataset.follow, { source: "#aid", target: "#aid" });
  });

  function showAid() {
    const aid = room.querySelector(".aid");
    if (opener && !aid.contains(document.activeElement) && !byId("table").contains(document.activeElement)) aid.focus();
    aid.querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  function closeAid() {
    const aid = room.querySelector(".aid");
    const wasInside = aid?.contains(document.activeElement);
    aid?.remove();
    if (wasInside) (opener ?? byId("show-hint")).focus();
    opener = null;
  }

  room.addEventListener("click", (event) => {
    opener = event.target.closest(".aids a") ?? opener;
    if (!event.target.closest(".aid .close")) return;
    event.preventDefault();
    closeAid();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") closeAid();
    const presses = event.key === "Enter" || event.key === " ";
    if (presses && room.matches(".settling") && event.target.closest(".controls")) event.preventDefault();
  });

  // A page brought back by the Back button would show a table that has moved on.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
