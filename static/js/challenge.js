// Focus in a challenge, and polls that rest in a hidden tab. All works without it.
(() => {
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (document.hidden && event.target.matches("[data-poll]")) event.preventDefault();
  });

  // A new hand takes the focus as a whole, so that a spare Enter cannot answer it.
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "stage") return;
    scrollTo(0, 0);
    (target.querySelector("#next") ?? target.querySelector(".controls"))?.focus({ preventScroll: true });
  });
})();
