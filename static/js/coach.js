// Focus and the clock in the drills, and folding a mistake's "Why?". All works without it.
(() => {
  // A new question takes the focus as a whole, so that a spare Enter cannot answer it.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "drill") return;
    (target.querySelector("#next") ?? target.querySelector(".controls"))?.focus({ preventScroll: true });
  });

  // An exam's clock. The server holds the player to it, and this only moves on when it runs out.
  let clock;
  function wind() {
    clearTimeout(clock);
    const bar = document.querySelector("[data-clock]");
    if (!bar) return;
    const gone = Date.now() - (bar.dataset.shownAt ??= Date.now());
    for (const motion of bar.getAnimations({ subtree: true })) motion.currentTime = gone;
    clock = setTimeout(() => document.getElementById("late").click(), bar.dataset.clock * 1000 - gone);
  }
  document.addEventListener("htmx:afterSettle", wind);
  document.addEventListener("visibilitychange", wind); // Timers stand still while a phone sleeps.
  wind();

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { elt: link, target: fold } = event.detail;
    if (!link.matches("[data-unfolds]")) return;
    const open = fold.hasChildNodes();
    link.setAttribute("aria-expanded", !open);
    if (open) {
      event.preventDefault();
      fold.replaceChildren();
    }
  });
})();
