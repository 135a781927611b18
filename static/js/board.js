// Nothing unseen or just arrived takes a tap, on any board. All works without it.
(() => {
  const ARRIVING_MS = 300;
  const SAME_BUTTON_MS = 600;
  const SECOND_TAP_MS = 1300;
  const FINGER_PX = 12;
  const CONTROL = ".controls :is(a, button, label), .slip :is(a, button), .plaque a";

  const subjectOf = (element) => element.closest("[data-subject]")?.dataset.subject;
  const ending = (motion) => motion.effect.getComputedTiming().endTime !== Infinity;
  const motionsOf = (board) => board.getAnimations({ subtree: true }).filter(ending);
  const hidden = (controls) => motionsOf(controls).filter((motion) => motion.animationName === "arrive");

  function finish(board) {
    for (const motion of motionsOf(board)) motion.finish();
    board.dispatchEvent(new Event("finished", { bubbles: true }));
  }

  let tap = null;

  document.addEventListener("click", (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    const control = target.closest(CONTROL);
    const controls = target.closest(".controls");
    if (control?.matches("[data-tap]") && !controls.matches(".settling")) {
      tap = null;
    } else if (control && controls && hidden(controls).length) {
      // Only a key can get here. It brings the buttons into view, and presses none.
      event.preventDefault();
      finish(controls.parentElement);
    } else if (control && detail > 1 && !control.matches("label")) {
      event.preventDefault();
    } else if (control) {
      tap = detail ? { x, y, id: control.id, subject: subjectOf(control), at: performance.now() } : null;
    } else if (target.closest(".felt")) {
      tap = null;
      for (const each of document.querySelectorAll(".shielded")) each.classList.remove("shielded");
      finish(target.closest(".felt").parentElement);
    }
  }, true);

  // Enter is pressed from habit, and would fall on whatever has taken the last button's place.
  document.addEventListener("keydown", (event) => {
    const controls = event.target.closest(".controls.settling");
    if (!controls || !(event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (hidden(controls).length) finish(controls.parentElement);
  }, true);

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, requestConfig } }) => {
    const event = requestConfig.triggeringEvent;
    const controls = (event?.submitter ?? elt).closest(".controls");
    if (!controls || event?.submitter?.matches("[data-tap]")) return;
    controls.classList.add("settling");
    document.body.classList.add("awaiting");
    xhr.addEventListener("loadend", () => {
      controls.classList.remove("settling");
      document.body.classList.remove("awaiting");
    });
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    const pressed = document.body.matches(".awaiting") || target.matches("[data-unasked]");
    const controls = target.querySelector(".controls");
    if (!controls || !pressed) return;
    controls.classList.add("settling");
    Promise.allSettled(hidden(controls).map((motion) => motion.finished)).then(() => {
      setTimeout(() => controls.classList.remove("settling"), ARRIVING_MS);
    });
    if (tap) target.querySelectorAll(CONTROL).forEach(shield);
  });

  // What now lies under the finger waits longer, unless it is the same button for the same hand.
  function shield(control) {
    const box = control.getBoundingClientRect();
    const near = (at, from, to) => from - FINGER_PX < at && at < to + FINGER_PX;
    if (!near(tap.x, box.left, box.right) || !near(tap.y, box.top, box.bottom)) return;
    const same = control.id && control.id === tap.id;
    if (same && subjectOf(control) === tap.subject) return;
    control.classList.add("shielded");
    const wait = tap.at + (same ? SAME_BUTTON_MS : SECOND_TAP_MS) - performance.now();
    setTimeout(() => control.classList.remove("shielded"), wait);
  }

  /* A count is typed on a number pad, with a key of our own for its sign. */

  const numberPads = () => document.querySelectorAll("[data-signed]").forEach((field) => (field.inputMode = "numeric"));
  document.addEventListener("htmx:afterSettle", numberPads);
  numberPads();

  document.addEventListener("click", ({ target }) => {
    const field = document.getElementById(target.closest("[data-minus]")?.dataset.minus);
    if (!field) return;
    field.value = /^[-−]/.test(field.value) ? field.value.slice(1) : `−${field.value.replace("+", "")}`;
    field.focus();
  });
})();
