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
  let timer, request;
  const refresh = async () => {
    const filled = [...new FormData(form)].filter(([, value]) => value);
    const address = `${form.action}?${new URLSearchParams(filled)}`;
    const { signal } = (request = new AbortController());
    try {
      const text = await (await fetch(address, { signal })).text();
      const page = new DOMParser().parseFromString(text, "text/html");
      document.getElementById("found").replaceChildren(...page.getElementById("found").children);
      history.replaceState(null, "", address);
    } catch {
      if (signal.aborted) return;
      const notice = Object.assign(document.createElement("p"), {
        className: "notice bad",
        role: "alert",
        textContent: "The explorer did not answer. Is it still running?",
      });
      document.getElementById("found").replaceChildren(notice);
    }
  };
  // Half a date is no date, so those wait until the field is left, or for Enter.
  const schedule = (event) => {
    if ((event.target.name === "name") !== (event.type === "input")) return;
    clearTimeout(timer);
    request?.abort();
    timer = setTimeout(refresh, PAUSE_MS);
  };
  form.addEventListener("input", schedule);
  form.addEventListener("change", schedule);
  form.addEventListener("submit", () => clearTimeout(timer));
}
