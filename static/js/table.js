// Quick taps on chips, the focus and late figures. A table works without any of it.
(() => {
  const room = document.getElementById("main");
  const byId = (id) => document.getElementById(id);
  const isTap = (button) => button?.hasAttribute("data-tap");
  const chosenCircle = () => room.querySelector("[name=spot]:checked")?.id;
  const choose = (id) => byId(id) && (byId(id).checked = true);

  /* Chips are tapped faster than a slow line answers, and each tap is meant. */

  let inFlight = null; // The button whose move is on its way.
  const waiting = [];

  room.addEventListener("click", (event) => {
    const button = event.target.closest(".controls button");
    if (!button || !inFlight) return;
    event.preventDefault();
    waiting.push({ id: button.id, circle: chosenCircle() });
  }, true);

  // On the circle that was chosen at the time.
  function tapLate({ id, circle }) {
    const now = chosenCircle();
    choose(circle);
    byId(id)?.click();
    choose(now);
  }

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
    detail.xhr.addEventListener("loadend", () => {
      inFlight = null;
      if (detail.xhr.status !== 200) waiting.length = 0;
      while (waiting.length && !inFlight) tapLate(waiting.shift());
    });
  });

  /* What the next table takes over from this one. */

  let hadFocus = false;
  let clicked = false; // With a pointer, so Enter should deal and not press that control again.
  let chosen = null;
  let figures = [];

  room.addEventListener("click", ({ target, detail }) => {
    clicked = detail > 0 && !!target.closest("[data-tap], .switch");
  });

  room.addEventListener("htmx:beforeSwap", () => {
    hadFocus = byId("table").contains(document.activeElement);
    const goesOn = !inFlight || (isTap(inFlight) && inFlight.id !== "clear");
    chosen = goesOn ? room.querySelector(":is([name=bet], [name=spot]):checked")?.id : null;
    figures = [...room.querySelectorAll("[data-late]")];
  });

  room.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "table") return;
    choose(chosen);
    keepFocus(target);
    clicked = false;
    holdFigures(target);
  });

  // Never to a move that the player did not choose: Enter would make it.
  function keepFocus(table) {
    const lost = !table.contains(document.activeElement) || document.activeElement.disabled;
    if (!(clicked || (hadFocus && lost))) return;
    const rack = !clicked && isTap(inFlight) && table.querySelector(".rack");
    (rack || table.querySelector(".deal") || table.querySelector(".controls")).focus();
  }

  // Counts and records would give the result away before the cards have landed.
  function holdFigures(table) {
    const [result] = table.querySelector(".message").getAnimations();
    if (!result) return;
    for (const old of figures) {
      const figure = byId(old.id);
      if (!figure || figure === old) continue;
      figure.fresh = [...figure.childNodes];
      figure.replaceChildren(...old.childNodes);
      Promise.allSettled([result.finished]).then(() => {
        figure.replaceChildren(...figure.fresh);
        figure.fresh = null;
      });
    }
  }

  // So would news of others that comes meanwhile.
  room.addEventListener("htmx:oobBeforeSwap", ({ target, detail }) => {
    if (!target.fresh) return;
    target.fresh = [...detail.fragment.childNodes];
    detail.shouldSwap = false;
  });
})();
