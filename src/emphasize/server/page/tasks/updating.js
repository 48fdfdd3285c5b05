// Fetching what the state lacks. Each job asks the state what it needs, and drops a request that is
// no longer needed, which also stops the server's work on it.

import { editOf, hasPictures, pictureOf } from "../state/outcome.js";
import { isRead, readingKey } from "../state/reading.js";
import { Unreachable, checkFile, drawSlides, fetchSettings, readFile, readText } from "./server.js";

const PAUSE_MS = { typing: 150, check: 100, picture: 250, retry: 1000 };
const SLIDES_A_REQUEST = 8;
const SLIDES_AHEAD = 3;

// A job gives null, or a task: {key, pause, request(signal), succeed(answer), fail(message)}.

function reading(store, { review }) {
  if (isRead(review)) return null;
  const { file, text, choices } = review;
  const key = readingKey(review);
  return {
    key,
    pause: file || !review.reading ? 0 : PAUSE_MS.typing,
    request: (signal) => (file ? readFile(file, choices.suggestedFor, signal) : readText(text, signal)),
    succeed: (answer) => store.receiveReading(answer, key),
    fail: (message) => store.receiveRefusal(message, key),
  };
}

function check(store, state) {
  const { id, file, reading, check } = state.review;
  if (!file || !reading) return null;
  const edit = editOf(state);
  if (check?.edit.json === edit.json) return null;
  return {
    key: id + edit.json,
    pause: PAUSE_MS.check,
    request: (signal) => checkFile(file, edit, signal),
    succeed: (answer) => store.receiveCheck(answer, edit),
    fail: (message) => store.complain(message, "check"),
  };
}

/** Starting LibreOffice is most of the cost, so slides nearby come with the current one. */
function pictures(store, state, running) {
  const { id, file, reading, current, inView } = state.review;
  if (!reading || !hasPictures(state)) return null;
  const ahead = Array.from({ length: SLIDES_AHEAD + 1 }, (_, step) => current + step);
  const wanted = [...new Set([...ahead, ...inView])]
    .filter((passage) => reading.passages[passage])
    .map((passage) => ({ passage, ...pictureOf(state, passage) }))
    .filter(({ isCurrent }) => !isCurrent);
  if (!wanted.length) return null;
  const urgent = wanted[0].passage === current ? [wanted[0]] : wanted;
  const isBeingDrawn = ({ passage, key }) => running.batch.some((each) => each.passage === passage && each.key === key);
  if (running?.id === id && running.isStarted && urgent.some(isBeingDrawn)) return running;
  const batch = wanted.slice(0, SLIDES_A_REQUEST).map(({ passage, key }) => ({ passage, key, slide: reading.passages[passage].location.slide }));
  const edit = editOf(state);
  return {
    key: id + JSON.stringify(batch),
    id,
    batch,
    pause: PAUSE_MS.picture,
    request: (signal) => drawSlides(file, edit, batch.map(({ slide }) => slide), signal),
    succeed: (urls) => store.receivePictures(batch.map((each) => ({ ...each, url: urls[each.slide] }))),
    fail: (message) => store.setPictureProblem(message),
  };
}

function reconnection(store) {
  return {
    key: "settings",
    pause: PAUSE_MS.retry,
    request: fetchSettings,
    succeed: (settings) => store.regainServer(settings),
    fail: (message) => store.complain(message, "offline"),
  };
}

export function keepUpToDate(store) {
  for (const job of [reading, check, pictures]) run(store, (state, running) => (state.isOffline ? null : job(store, state, running)));
  run(store, (state) => (state.isOffline ? reconnection(store) : null));
}

/** A task that is refused stays the running one, so it isn't tried again until the need changes. */
function run(store, need) {
  let running = null;

  async function perform(task) {
    const { signal } = task.controller;
    task.isStarted = true;
    const [result] = await Promise.allSettled([task.request(signal)]);
    if (signal.aborted) return;
    if (result.status === "fulfilled") {
      running = null;
      task.succeed(result.value);
    } else if (result.reason instanceof Unreachable) {
      running = null;
      if (store.state.isOffline) update(store.state);
      else store.loseServer(result.reason.message);
    } else {
      task.fail(result.reason.message);
    }
  }

  function update(state) {
    const task = need(state, running);
    if (task?.key === running?.key) return;
    clearTimeout(running?.timer);
    running?.controller.abort();
    running = task && Object.assign(task, { controller: new AbortController(), timer: setTimeout(perform, task.pause, task) });
  }

  store.subscribe(update);
}
