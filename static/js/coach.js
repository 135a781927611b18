// Focus and double clicks in the drills, and folding a mistake's "Why?". All works without it.
(() => {
  const DOUBLE_CLICK_MS = 300;
  let sentAt = -Infinity;

  // The second click of a double click would land on whatever took the button's place.
  document.addEventListener("click", (event) => {
    if (!event.target.closest(".board .controls :is(a, button)")) return;
    const tooSoon = event.detail > 0 && performance.now() - sentAt < DOUBLE_CLICK_MS;
    if (event.detail > 1 || tooSoon) event.preventDefault();
    else sentAt = performance.now();
  }, true);

  // A new question takes the focus as a whole, so that a spare Enter cannot answer it.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "drill") return;
    (target.querySelector("#next") ?? target.querySelector(".controls"))?.focus({ preventScroll: true });
  });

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
