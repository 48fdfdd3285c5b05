// Calls to the server.

export class Unreachable extends Error {
  message = "The server isn't answering. Your work is kept, and the page will carry on once emphasize serve is running again.";
}

/** The response, and its body as JSON or, with `as: "blob"`, as a Blob. */
async function request(path, options, as = "json") {
  let response;
  try {
    response = await fetch(`/review/${path}`, options);
    if (response.ok) return { response, body: await response[as]() };
  } catch {
    throw new Unreachable();
  }
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(detail ?? `The server answered ${response.status}; try again.`);
}

async function postJson(path, value, signal) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(value), signal })).body;
}

function postForm(path, fields, signal, as) {
  const body = new FormData();
  for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) body.append(name, value);
  return request(path, { method: "POST", body, signal }, as);
}

export const fetchSettings = async (signal) => (await request("settings", { signal })).body;
export const readText = (text, signal) => postJson("text/read", { text }, signal);
export const fetchMarkdown = (text, look, spans) => postJson("text/markdown", { text, look, spans });
export const readFile = async (file, style, signal) => (await postForm("file/read", { file, style }, signal)).body;
export const checkFile = async (file, edit, signal) => (await postForm("file/check", { file, edit: edit.json }, signal)).body;
export const drawSlides = async (file, edit, slides, signal) => (await postForm("file/pictures", { file, edit: edit.json, slides }, signal)).body;

export async function fetchEdited(file, edit) {
  const { response, body } = await postForm("file/download", { file, edit: edit.json }, null, "blob");
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("UTF-8''")[1]);
  return { name, content: body, dropped: Number(response.headers.get("X-Emphasize-Dropped")) };
}
