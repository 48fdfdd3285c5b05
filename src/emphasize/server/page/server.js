// Calls to the server, and saving what comes back.

export async function post(path, body) {
  const isForm = body instanceof FormData;
  const request = isForm ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, { method: "POST", ...request }).catch(() => {
    throw new Error("The server didn't answer; check that emphasize serve is still running. Your choices are kept.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.detail ?? `The server answered ${response.status}; try again.`);
}

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) data.append(name, value);
  return data;
}

export function attachmentName(response) {
  return decodeURIComponent(response.headers.get("Content-Disposition").split("UTF-8''")[1]);
}

export function save(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
