// htmx shows nothing when a request fails. This says so, and offers to send it again.
// Sending again is safe: every form that changes a game carries its turn.
(() => {
  let notice, timer;

  function dismiss() {
    clearTimeout(timer);
    notice?.remove();
  }

  // The server has said when to come back, so there is nothing to press.
  function wait(seconds, retry) {
    clearTimeout(timer);
    timer = setTimeout(retry, 1000 * seconds);
    if (notice?.isConnected && notice.role === "status") return;
    notice?.remove();
    notice = Object.assign(document.createElement("p"), { className: "trouble", role: "status" });
    document.body.append(notice);
    notice.textContent = "Working it out…";
  }

  function show(text, retry) {
    dismiss();
    notice = Object.assign(document.createElement("p"), { className: "trouble", role: "alert" });
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "button",
      textContent: "Try again",
      onclick: () => (dismiss(), retry()),
    });
    notice.append(text, button);
    document.body.append(notice);
    button.focus();
  }

  function explain(xhr, failure) {
    const wait = xhr.getResponseHeader("Retry-After");
    if (failure === "htmx:timeout") return "No answer came in time. Nothing of yours is lost.";
    if (xhr.status === 0) return "The connection was lost. Your game is safe.";
    if (xhr.status === 403) return "This page is out of date, so nothing was changed.";
    if (xhr.status === 413) return "That was too much to send, so nothing was changed.";
    if (xhr.status === 429) return `That was a lot at once. Wait ${wait || "a few"} seconds.`;
    if (xhr.status === 503) return "The site cannot save right now. Nothing of yours is lost.";
    return "Something went wrong on the server. Nothing of yours is lost.";
  }

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail: { xhr, requestConfig: sent } }) => {
      if (sent.elt.matches("[data-poll]")) return; // The next poll tries again by itself.
      const again = () => htmx.ajax(sent.verb, sent.path, { source: sent.elt, values: sent.formData });
      const seconds = Number(xhr.getResponseHeader("Refresh"));
      if (seconds && seconds < 5) return wait(seconds, () => (sent.elt.isConnected ? again() : dismiss()));
      show(explain(xhr, failure), () => (xhr.status === 403 || !sent.elt.isConnected ? location.reload() : again()));
    });
  }

  // A 400 carries the page's own message about what was typed.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status === 400) Object.assign(detail, { shouldSwap: true, isError: false });
  });

  // News of others, which leaves the buttons as they were, does not mean that a move got through.
  document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (!detail.requestConfig?.elt.matches("[data-poll]") || target.matches("#stage, #table")) dismiss();
  });
})();
