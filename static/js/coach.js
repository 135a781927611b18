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
    const seconds = document.querySelector("[data-clock]")?.dataset.clock;
    if (seconds) clock = setTimeout(() => document.getElementById("late").click(), seconds * 1000);
  }
  document.addEventListener("htmx:afterSettle", wind);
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
