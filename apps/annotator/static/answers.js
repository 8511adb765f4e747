// The list of earlier answers.

import { byId, count, element, request } from "./common.js";

// The page's figure counts no skip as an answer, so neither does this.
function summary({ total, skipped, rows }) {
  const others = skipped ? `, and ${skipped.toLocaleString("en")} skipped or dropped` : "";
  const some = rows.length < total ? `; these are the latest ${rows.length}` : "";
  return count(total - skipped, "answer") + others + some;
}

// `review` is called with the number of the answer that is chosen.
export function offerAnswers(review) {
  const dialog = byId("earlier");
  let asked = 0;

  function row({ number, before, text, after, said, dropped }) {
    const button = element("button", { className: "small" }, dropped ? "Restore" : "Change");
    button.addEventListener("click", () => {
      dialog.close();
      review(number);
    });
    const words = element("span", {}, before, element("mark", {}, text), after);
    return element("li", {}, words, element("span", { className: "label", dataset: { type: said } }, said), button);
  }

  async function fill() {
    const mine = ++asked;
    byId("rows").setAttribute("aria-busy", "true");
    const found = await request(`/answers?${new URLSearchParams({ q: byId("filter").value })}`);
    if (mine !== asked) return;
    byId("total").textContent = found ? summary(found) : "The server does not reply.";
    byId("rows").replaceChildren(...(found?.rows ?? []).map(row));
    byId("rows").removeAttribute("aria-busy");
  }

  byId("list").addEventListener("click", () => {
    byId("rows").replaceChildren();
    dialog.showModal();
    fill();
  });
  byId("filter").addEventListener("input", fill);
  byId("close").addEventListener("click", () => dialog.close());
}
