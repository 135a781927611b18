// Arrow keys in a chart, a head start for counters, and quick taps on the picker. The pages work without any of it.
(() => {
  const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

  // Each table of a chart is one stop for Tab, and the arrows move inside it.
  function rove(table, stop) {
    for (const link of table.querySelectorAll("a")) link.tabIndex = link === stop ? 0 : -1;
  }

  function roveAll() {
    for (const table of document.querySelectorAll(".grid")) rove(table, table.querySelector("a"));
  }

  document.addEventListener("keydown", (event) => {
    const cell = event.target.closest(".grid td");
    if (!cell || !STEPS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    const table = cell.closest("table");
    const row = table.rows[cell.parentElement.rowIndex + down];
    const next = row?.cells[cell.cellIndex + across]?.querySelector("a");
    if (!next) return;
    rove(table, next);
    next.focus();
  });

  // A mistake is shown where the eye is.
  const showError = () => document.querySelector(".notice.error")?.scrollIntoView({ block: "nearest" });
  document.addEventListener("htmx:afterSettle", showError);
  showError();

  document.addEventListener("htmx:afterSettle", roveAll);
  roveAll();

  // A ramp is priced with the rules' indices, and those can be solved while it is typed.
  document.addEventListener("toggle", ({ target }) => {
    if (target.open && target.dataset.indices) fetch(target.dataset.indices).catch(() => {});
  }, true);

  // Cards are tapped faster than a slow line answers, and each must be added to the last answer.
  const form = document.querySelector(".analyser");
  const waiting = [];
  let onTheirWay = 0;
  let hadFocus = false;

  form?.addEventListener("click", (event) => {
    const button = event.target.closest(".picker button");
    if (!button || !onTheirWay) return;
    event.preventDefault();
    if (button.name === "add") waiting.push(button.id);
  }, true);

  form?.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
    onTheirWay += 1;
    hadFocus = form.contains(document.activeElement);
    xhr.addEventListener("loadend", () => {
      onTheirWay -= 1;
      if (hadFocus && document.activeElement === document.body) {
        form.querySelector(".zones :checked").focus({ preventScroll: true });
      }
      if (xhr.status !== 200) waiting.length = 0;
      if (waiting.length) document.getElementById(waiting.shift()).click();
    });
  });
})();
