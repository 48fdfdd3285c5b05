// The one owner of the page's state. The state is never changed, only replaced, by the methods here.

import { freshChoices, withPhrase, withToggled } from "./choices.js";
import { follow } from "./follow.js";
import { choicesOnScreen, shownText, wordStates } from "./marks.js";
import { prepared } from "./reading.js";
import { styleOf } from "./look.js";

export const TYPED = "typed";
export const EXAMPLE = "Why backups fail\nMost teams never test a restore\nA copy on the same disk is not a backup\nRansomware now encrypts network drives first";
const MOST_UNDO_STEPS = 500;
const PICTURES_A_SLIDE = 3; // so that undo finds its picture

/** One file, or the typed text, with all that is known and chosen of it. */
function newReview(id, file, choices, saved) {
  return {
    id, // the file's hash, or TYPED
    file,
    text: "",
    setAside: null, // the user's text and choices, while the example is shown
    current: 0,
    seen: [0],
    ...saved,
    choices: { ...choices, ...saved?.choices },
    past: [],
    future: [],
    reading: null, // the server's words and suggestions
    refusal: null, // or {key, message}, if it has none to give
    check: null, // and its account of what a download would hold
    pictures: {},
    pictureProblem: null,
    inView: [],
    wasRestored: Boolean(saved),
  };
}

export class Store {
  #state;
  #listeners = new Set();

  constructor(settings) {
    this.#state = {
      settings,
      review: newReview(TYPED, null, freshChoices()),
      typed: null, // the typed text's review, while a file is open
      fallback: null, // the review to go back to, if the file that is being opened is refused
      preferences: { heat: false, colors: {} },
      isOffline: false,
      problem: null, // {message, cause}
      status: "",
    };
  }

  get state() {
    return this.#state;
  }

  /** Call the listener now and after each change. Returns a function that ends this. */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener(this.#state);
    return () => this.#listeners.delete(listener);
  }

  #set(changes) {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener(this.#state);
  }

  #setReview(changes, others = {}) {
    this.#set({ review: { ...this.#state.review, ...changes }, ...others });
  }

  // Choices

  /** Consecutive changes with one `gesture`, like the steps of a slider, are undone together. */
  #choose(changes, { gesture, status = "", ...others } = {}) {
    const { choices, text, setAside, current, past } = this.#state.review;
    const step = { choices, text, setAside, current, gesture, replacesText: "text" in others };
    const continues = gesture && past.at(-1)?.gesture === gesture;
    const steps = continues ? past : [...past, step].slice(-MOST_UNDO_STEPS);
    this.#setReview({ choices: { ...choices, ...changes }, past: steps, future: [], ...others }, { status });
  }

  setAmount(amount) {
    this.#choose({ amount }, { gesture: "amount" });
  }

  setTaste(taste) {
    this.#choose({ taste });
  }

  setStyle(style) {
    this.#choose({ style });
  }

  /** For the current style; null lets the file decide. New files start with it too. */
  pickColor(color) {
    const { review, preferences } = this.#state;
    const picked = { [styleOf(this.#state)]: color };
    this.#state = { ...this.#state, preferences: { ...preferences, colors: { ...preferences.colors, ...picked } } };
    this.#choose({ colors: { ...review.choices.colors, ...picked } }, { gesture: color && "color" });
  }

  toggleWord(index) {
    this.#chooseWords((choices, passage, words) => withToggled(choices, passage, words[index]));
  }

  markPhrase(first, last) {
    const range = [Math.min(first, last), Math.max(first, last) + 1];
    this.#chooseWords((choices, passage, words) => withPhrase(choices, passage, words.slice(...range)));
  }

  #chooseWords(change) {
    const { review } = this.#state;
    const { choices, current, text } = review;
    if (choices.skipped.includes(current)) return this.tell("This is skipped, so it stays as it is");
    const changed = change(choicesOnScreen(review), current, wordStates(review, current));
    this.#choose(follow(changed, shownText(review), text));
  }

  setSkipped(isSkipped) {
    const { choices, current } = this.#state.review;
    const others = choices.skipped.filter((index) => index !== current);
    this.#choose({ skipped: isSkipped ? [...others, current] : others });
  }

  /** New suggestions would mostly put the same marks back, so the amount goes to none. */
  setTakenBack(isTakenBack) {
    const status = isTakenBack ? "The earlier run is taken back; move Amount to choose afresh" : "";
    this.#choose(isTakenBack ? { isTakenBack, amount: 0 } : { isTakenBack }, { status });
  }

  suggestForThisStyle() {
    this.#choose({ suggestedFor: styleOf(this.#state) });
  }

  undo() {
    this.#step("past", "future");
  }

  redo() {
    this.#step("future", "past");
  }

  /** Typing is the text box's to undo; this leaves the text alone, unless the example replaced it. */
  #step(from, to) {
    const { review } = this.#state;
    const step = review[from].at(-1);
    if (!step) return;
    const { choices, text, setAside } = review;
    const restored = step.replacesText
      ? { choices: step.choices, text: step.text, setAside: step.setAside }
      : { choices: follow(step.choices, step.text, text) };
    const back = { ...step, choices, text, setAside, gesture: null };
    const stacks = { [from]: review[from].slice(0, -1), [to]: [...review[to], back] };
    this.#setReview({ ...restored, ...stacks, current: step.current }, { status: "" });
  }

  // Typed text

  /** `edit` is where the selection began before the change, and where the caret is after it. */
  type(text, edit) {
    const { review } = this.#state;
    this.#setReview({ text, choices: follow(review.choices, review.text, text, edit) }, { status: "" });
  }

  showExample() {
    const { text, choices } = this.#state.review;
    const { marks, strays } = choices;
    const setAside = text.trim() && text !== EXAMPLE ? { text, marks, strays } : null;
    this.#choose({ marks: {}, strays: [] }, { text: EXAMPLE, setAside });
  }

  bringTextBack() {
    const { text, marks, strays } = this.#state.review.setAside;
    this.#choose({ marks, strays }, { text, setAside: null });
  }

  // Files

  /** A file starts from its saved choices, or else from the settings on screen. */
  openFile(id, file, saved) {
    const { review, typed, fallback, settings, preferences } = this.#state;
    if (id === review.id) return this.#setReview({ file }, { problem: null, status: "This file is open already; your choices are kept" });
    const { taste, amount, isTakenBack } = review.choices;
    const style = review.choices.style ?? settings.style;
    const choices = { ...freshChoices(), style, suggestedFor: style, taste, colors: preferences.colors };
    this.#set({
      review: newReview(id, file, isTakenBack ? choices : { ...choices, amount }, saved),
      typed: review.file ? typed : review,
      fallback: fallback ?? review,
      problem: null,
      status: "",
    });
  }

  abandonOpening(problem = null) {
    const { fallback, typed } = this.#state;
    this.#set({ review: fallback, typed: fallback.file ? typed : null, fallback: null, problem });
  }

  closeFile() {
    const { review, typed, preferences } = this.#state;
    const choices = { ...typed.choices, colors: { ...preferences.colors, ...typed.choices.colors } };
    const status = `Closed ${review.file.name}; open it again to carry on`;
    this.#set({ review: { ...typed, choices }, typed: null, fallback: null, problem: null, status });
  }

  show(index) {
    const { reading, seen } = this.#state.review;
    if (!reading?.passages[index]) return;
    this.#setReview({ current: index, seen: seen.includes(index) ? seen : [...seen, index] }, { status: "" });
  }

  setInView(inView) {
    this.#setReview({ inView });
  }

  setHeat(heat) {
    this.#set({ preferences: { ...this.#state.preferences, heat } });
  }

  // What the browser kept

  restorePreferences(preferences) {
    this.#set({ preferences: { ...this.#state.preferences, ...preferences } });
  }

  /** At the start, or when another tab has changed this review. */
  restore(id, saved) {
    const slot = ["review", "typed"].find((name) => this.#state[name]?.id === id);
    if (!slot) return;
    const review = this.#state[slot];
    const choices = { ...review.choices, ...saved.choices };
    this.#set({ [slot]: { ...review, ...saved, choices, current: review.current, past: [], future: [] } });
  }

  forgetChoices() {
    const { review } = this.#state;
    const { style, colors, taste } = review.choices;
    const fresh = { ...freshChoices(), style, colors, taste, skipped: review.reading?.skipped ?? [] };
    const suggestedFor = review.file && styleOf(this.#state);
    this.#choose({ ...fresh, suggestedFor }, { seen: [review.current], status: "These choices are forgotten" });
  }

  forgetEverything() {
    this.#set({ ...new Store(this.#state.settings).state, status: "Everything is forgotten" });
  }

  // The server's answers

  receiveReading(answer, key) {
    const { review, fallback } = this.#state;
    const reading = prepared(answer, key);
    const isNew = fallback && !review.wasRestored;
    const choices = isNew ? { ...review.choices, skipped: reading.skipped } : review.choices;
    const current = Math.min(review.current, reading.passages.length - 1);
    const status = fallback && review.wasRestored ? "Your choices for this file are restored" : this.#state.status;
    this.#setReview({ reading, refusal: null, choices, current }, { fallback: null, status, ...this.#solved("reading") });
  }

  receiveRefusal(message, key) {
    if (this.#state.fallback) this.abandonOpening({ message, cause: "opening" });
    else this.#setReview({ refusal: { key, message } }, { problem: { message, cause: "reading" } });
  }

  receiveCheck(answer, edit) {
    this.#setReview({ check: { ...answer, edit } }, this.#solved("check"));
  }

  /** Each is {passage, key, url}. */
  receivePictures(drawn) {
    const pictures = { ...this.#state.review.pictures };
    for (const each of drawn) pictures[each.passage] = [each, ...(pictures[each.passage] ?? [])].slice(0, PICTURES_A_SLIDE);
    this.#setReview({ pictures });
  }

  setPictureProblem(pictureProblem) {
    this.#setReview({ pictureProblem });
  }

  loseServer(message) {
    this.#set({ isOffline: true, problem: { message, cause: "offline" }, status: "" });
  }

  regainServer(settings) {
    this.#set({ settings, isOffline: false, ...this.#solved("offline") });
  }

  // Messages

  tell(status) {
    this.#set({ status, ...this.#solved("export") });
  }

  /** The problem stays until its cause succeeds, or it is dismissed. */
  complain(message, cause) {
    this.#set({ problem: { message, cause }, status: "" });
  }

  dismissProblem() {
    this.#set({ problem: null });
  }

  #solved(cause) {
    return this.#state.problem?.cause === cause ? { problem: null } : {};
  }
}
