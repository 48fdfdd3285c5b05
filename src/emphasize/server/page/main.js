// The review page. The store owns the state; views draw it, and tasks fetch what it lacks.

import { Store } from "./state/store.js";
import { keepInBrowser } from "./tasks/keeping.js";
import { fetchSettings } from "./tasks/server.js";
import { keepUpToDate } from "./tasks/updating.js";
import { keepingFocus } from "./views/focus.js";
import { connectFrame } from "./views/frame.js";
import { connectNotes } from "./views/notes.js";
import { connectOutline } from "./views/outline.js";
import { connectPicture } from "./views/picture.js";
import { connectSource } from "./views/source.js";
import { connectToolbar } from "./views/toolbar.js";
import { connectWords } from "./views/words.js";

const store = new Store(await fetchSettings());
await keepInBrowser(store);
keepUpToDate(store);

const views = [connectFrame, connectToolbar, connectSource, connectOutline, connectWords, connectPicture, connectNotes];
const drawers = views.map((connect) => connect(store));
store.subscribe((state) => keepingFocus(() => drawers.forEach((draw) => draw(state))));
document.body.dataset.ready = "";
