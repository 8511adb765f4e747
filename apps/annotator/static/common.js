// What the page's scripts share.

const PATIENCE = 5000; // ms that the server has to reply

export const byId = (id) => document.getElementById(id);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Children that are strings stay text.
export function element(name, properties = {}, ...children) {
  const { dataset, ...others } = properties;
  const made = Object.assign(document.createElement(name), others);
  Object.assign(made.dataset, dataset);
  made.append(...children);
  return made;
}

// The server's reply, or null if none comes in time. With a body, the request is a POST.
export async function request(path, body) {
  const posted = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(path, { ...posted, signal: AbortSignal.timeout(PATIENCE) });
    return await response.json();
  } catch {
    return null;
  }
}
