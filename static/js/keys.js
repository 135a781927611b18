// A key clicks the control that has it as its data-key, on a page where something has class "keys".
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("select:not(.preferences *), textarea, input:not([type=radio], [type=checkbox])")) return;
  const presses = key === "Enter" || key === " ";
  // A key held down would go on to press whatever takes its button's place.
  if (event.repeat) return presses && target.closest(".controls") && event.preventDefault();
  if (!document.querySelector(".keys")) return;
  if (presses && target.closest("a, button, input, select, summary, .rack")) return;
  const control = [...document.querySelectorAll("[data-key]:not(:disabled)")].find(
    (each) => each.dataset.key.toLowerCase() === key?.toLowerCase(),
  );
  if (!control) return;
  event.preventDefault();
  if (control.closest(".controls")) document.querySelector(".side")?.togglePopover?.(false);
  if (control.closest(".controls") && !control.matches("[data-tap], input, .settling")) control.focus();
  control.click();
});
