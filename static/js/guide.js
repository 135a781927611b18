// The examples are plain forms. With htmx they change in place, and this keeps them usable by
// keyboard and screen reader.
(() => {
  // The second click of a double click would land on whatever has taken the button's place.
  document.addEventListener(
    "click",
    (event) => event.detail > 1 && event.target.closest(".play button") && event.preventDefault(),
    true,
  );
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.closest(".play")) event.preventDefault();
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (!target.dataset?.spoken) return;
    document.getElementById("announce").textContent = target.dataset.spoken;
    if (document.activeElement !== document.body && !document.activeElement.disabled) return;
    target.querySelector("[data-first]")?.focus({ preventScroll: target.matches("form") });
  });

  for (const button of document.querySelectorAll("[data-print]")) {
    button.hidden = false;
    button.addEventListener("click", () => print());
  }
})();
