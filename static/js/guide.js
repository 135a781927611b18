// The examples are plain forms. With htmx they change in place, and this keeps them usable by
// keyboard and screen reader.
(() => {
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.closest(".play")) event.preventDefault();
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (!target.dataset?.spoken) return;
    document.getElementById("announce").textContent = target.dataset.spoken;
    if (document.activeElement !== document.body && !document.activeElement.disabled) return;
    target.querySelector("[data-first], .key.half:enabled")?.focus({ preventScroll: target.matches("form") });
  });
})();
