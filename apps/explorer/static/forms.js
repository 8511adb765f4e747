// Conveniences only: every form works without them.
const PAUSE_MS = 120;
const search = document.getElementById("search");
const panel = document.getElementById("panel");

// After Back, the fields say what this page searched for, not what was last typed into them.
addEventListener("pageshow", (event) => {
  if (event.persisted) [search, panel?.querySelector("form")].forEach((form) => form?.reset());
});

// The words and an open panel are one search, from either button. A closed panel has no say.
if (panel) {
  const filters = panel.querySelector("form");
  filters.addEventListener("submit", () => (filters.elements.q.value = search.elements.q.value));
  search.addEventListener("submit", (event) => {
    if (!panel.open) return;
    event.preventDefault();
    filters.requestSubmit();
  });
}

if (matchMedia("(max-width: 860px)").matches) {
  for (const lists of document.querySelectorAll("[data-folds]")) lists.open = false;
}

// Search as you type: fetch the page that Enter would open, and take its results.
for (const form of document.querySelectorAll("form[data-live]")) {
  let timer, request, shown;
  const refresh = async (mayBeHalfTyped) => {
    const filled = [...new FormData(form)].filter(([, value]) => value);
    const address = `${form.action}?${new URLSearchParams(filled)}`;
    // Leaving a field must not replace the link that is being clicked.
    if (address === shown) return;
    const { signal } = (request = new AbortController());
    try {
      const response = await fetch(address, { signal });
      if (!response.ok && mayBeHalfTyped) return;
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      document.getElementById("found").replaceChildren(...page.getElementById("found").children);
      history.replaceState(null, "", address);
      shown = address;
    } catch {
      if (signal.aborted) return;
      shown = null;
      const notice = Object.assign(document.createElement("p"), {
        className: "notice bad",
        role: "alert",
        textContent: "The explorer did not answer. Is it still running?",
      });
      document.getElementById("found").replaceChildren(notice);
    }
  };
  // A date counts as soon as it is whole, so that the next link has it. Half a date is no fault
  // until its field is left.
  const schedule = (event) => {
    clearTimeout(timer);
    request?.abort();
    timer = setTimeout(refresh, PAUSE_MS, event.type === "input" && event.target.name !== "name");
  };
  form.addEventListener("input", schedule);
  form.addEventListener("change", schedule);
  form.addEventListener("submit", () => clearTimeout(timer));
}
