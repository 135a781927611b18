// htmx shows nothing when a request fails. This says so, and offers to send it again.
// Sending again is safe: every form that changes a game carries its turn.
(() => {
  let notice;

  const dismiss = () => notice?.remove();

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

  function explain(xhr) {
    const wait = xhr.getResponseHeader("Retry-After");
    if (xhr.status === 0) return "The connection was lost. Your game is safe.";
    if (xhr.status === 403) return "This page is out of date, so nothing was changed.";
    if (xhr.status === 413) return "That was too much to send, so nothing was changed.";
    if (xhr.status === 429) return `That was a lot at once. Wait ${wait || "a few"} seconds.`;
    if (xhr.status === 503) return "The site cannot save right now. Nothing of yours is lost.";
    return "Something went wrong on the server. Nothing of yours is lost.";
  }

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail: { xhr, requestConfig: sent } }) => {
      show(explain(xhr), () => {
        if (xhr.status === 403 || !sent.elt.isConnected) return location.reload();
        htmx.ajax(sent.verb, sent.path, { source: sent.elt, values: sent.formData });
      });
    });
  }

  // A 400 carries the page's own message about what was typed.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status === 400) Object.assign(detail, { shouldSwap: true, isError: false });
  });
  document.addEventListener("htmx:afterSwap", dismiss);
})();
