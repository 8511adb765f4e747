// The list of earlier answers.

import { byId, count, element, request } from "./common.js";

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
    const found = await request(`/answers?${new URLSearchParams({ q: byId("filter").value })}`);
    if (mine !== asked) return;
    const some = found && found.rows.length < found.total ? `; these are the latest ${found.rows.length}` : "";
    byId("total").textContent = found ? count(found.total, "answer") + some : "The server does not reply.";
    byId("rows").replaceChildren(...(found?.rows ?? []).map(row));
  }

  byId("list").addEventListener("click", () => {
    byId("rows").replaceChildren();
    dialog.showModal();
    fill();
  });
  byId("filter").addEventListener("input", fill);
  byId("close").addEventListener("click", () => dialog.close());
}
