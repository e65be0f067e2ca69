// Shows the pages that the server draws, and sends what their forms and buttons hold in `data-do`.
// Whatever is sent waits in a queue, which outlives a lost signal and a reload, until the server has answered.

/** @typedef {{id: string, to?: string, action?: [string, Record<string, unknown>]} & Record<string, unknown>} Sent */
/** @typedef {{sent: Sent, source: string, at: number, tell?: string | null}} Waiting `source` is the id of its form. */
/** @typedef {{html: string, refused: boolean, asks: boolean}} Answer */
/** @typedef {{token: string, who: string}} Session */

const A_DAY = 86_400_000; // the server knows an id for longer than this
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const said = document.body.dataset;
const launch = new URLSearchParams(location.hash.replace(/^#([^=&]*\?)?/, ""));
const initData = launch.get("tgWebAppData");
if (initData) sessionStorage.setItem("telegram", launch.get("tgWebAppThemeParams") ?? "{}");
const theme = sessionStorage.getItem("telegram");
const kept = theme ? sessionStorage : localStorage; // one Telegram may hold several accounts

/** @type {Session | null} */
let session = null;
/** Forms that have been typed in and not sent. @type {WeakSet<Element>} */
const edited = new WeakSet();
/** By id, the forms that have been answered since the page was drawn, and whether with a refusal. */
const answered = new Map();
/** When each timer's button runs out. @type {Map<string, number>} */
const timers = new Map();

/** @returns {Waiting[]} */
const queue = () => JSON.parse(localStorage.getItem(`queue.${session?.who}`) ?? "[]");
const setQueue = (/** @type {Waiting[]} */ waiting) =>
  localStorage.setItem(`queue.${session?.who}`, JSON.stringify(waiting));

/**
 * Null where the server cannot be reached, or is in trouble.
 * @param {string} path @param {object} [body] @param {Record<string, string>} [headers]
 */
async function ask(path, body, headers) {
  try {
    const response = await fetch(path, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      headers: { Authorization: `Bearer ${session?.token}`, "Content-Type": "application/json", ...headers },
      signal: AbortSignal.timeout(15_000),
    });
    const { status } = response;
    return status >= 500 || status === 429 ? null : { status, tag: response.headers.get("ETag"), text: await response.text() };
  } catch {
    return null;
  }
}

/** Make `old` like `fresh`, and leave the focus and what is being typed alone. @param {Node} old @param {Node} fresh */
function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const form = old instanceof HTMLFormElement && old.dataset.do ? old : null;
  if (form && (edited.has(form) || queue().some((one) => one.source === form.id))) return;
  const isOutdated = old.getAttribute("data-do") !== fresh.getAttribute("data-do");
  if (!old.isEqualNode(fresh) || answered.size) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    morphChildren(old, fresh);
  }
  if (!form || !(isOutdated || answered.has(form.id))) return;
  const isToBeCorrected = answered.get(form.id) && !isOutdated && !("auto" in form.dataset);
  if (!isToBeCorrected) form.reset();
}

/** @param {Element} old @param {Element | DocumentFragment} fresh */
function morphChildren(old, fresh) {
  const key = (/** @type {Node} */ node) => `${node.nodeName}#${node instanceof Element ? node.id : ""}`;
  const wanted = new Set(Array.from(fresh.childNodes, key));
  for (const node of Array.from(old.childNodes)) if (!wanted.has(key(node))) node.remove();
  let here = old.firstChild;
  for (const node of Array.from(fresh.childNodes)) {
    let twin = here;
    while (twin && key(twin) !== key(node)) twin = twin.nextSibling;
    if (twin) morph(twin, node);
    if (twin && twin === here) here = twin.nextSibling;
    else old.insertBefore(twin ?? node, here);
  }
  while (here) [here] = [here.nextSibling, here.remove()];
}

/** A part of the window that shows one of the server's pages, and keeps it up to date. */
class Pane {
  tag = "";
  looks = 0;
  timer = 0;

  /** @param {HTMLElement} element @param {() => string} path */
  constructor(element, path) {
    this.element = element;
    this.path = path;
  }

  async refresh() {
    clearTimeout(this.timer);
    const [look, settled] = [++this.looks, [...answered.keys()]];
    const got = await ask(`page/${this.path()}`, undefined, { "If-None-Match": settled.length ? "" : this.tag });
    if (look !== this.looks) return;
    showSignal(Boolean(got));
    if (got?.status === 200) {
      const template = document.createElement("template");
      template.innerHTML = got.text;
      morphChildren(this.element, template.content);
      for (const id of settled) if (this.element.contains(byId(id)) || !byId(id)) answered.delete(id);
      this.tag = got.tag ?? "";
      showWhatWaits();
    } else if (got?.status === 404) {
      location.replace("#pantry");
    } else if (got ? got.status !== 304 : !this.tag) {
      this.fail(got ? said.closed : said.unreachable);
    }
    const seconds = got ? Number(this.element.firstElementChild?.getAttribute("data-live")) : 3;
    if (seconds) this.timer = setTimeout(() => document.hidden || this.refresh(), seconds * 1000);
  }

  /** @param {string | undefined} why */
  fail(why) {
    this.tag = "";
    this.element.replaceChildren(Object.assign(document.createElement("p"), { className: "empty", role: "alert", textContent: why }));
  }
}

const page = new Pane(byId("page"), () => (/^#[a-z][a-z.]*(\?|$)/.test(location.hash) ? location.hash.slice(1) : "pantry"));
const panes = byId("chat") ? [page, new Pane(byId("chat"), () => "chat")] : [page];
const refresh = () => Promise.all(panes.map((pane) => pane.refresh()));

function showSignal(/** @type {boolean} */ isThere) {
  byId("signal").textContent = isThere ? "" : (said.offline ?? "");
}

function showWhatWaits() {
  for (const { source, sent } of queue()) {
    const box = byId(source)?.querySelector("input[type=checkbox]:not([value])");
    if (box instanceof HTMLInputElement) box.checked = Boolean(sent.action?.[1][box.name]);
  }
  for (const [id, end] of timers) {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    byId(id)?.replaceChildren(left ? `⏱ ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "🔔 0:00");
    if (!left && timers.delete(id)) navigator.vibrate?.([300, 200, 300]);
  }
}

let fading = 0;

/**
 * A question and a refusal stay until they are dealt with.
 * @param {Answer} answer @param {string | null} [how] "briefly" or "nothing", where the page shows what was done.
 */
function tell({ html, refused, asks }, how) {
  if (how === "nothing" && !refused && !asks) return;
  clearTimeout(fading);
  byId("told").innerHTML = html;
  const text = /** @type {HTMLElement} */ (byId("told").firstElementChild);
  const isDone = !refused && !asks && byId("told").querySelector("button"); // it has an Undo
  if (!text.textContent || (how === "briefly" && isDone)) text.textContent = said.done ?? "";
  byId("toast").className = refused ? "refused" : asks ? "asks" : "";
  if (asks) byId("told").querySelector("button")?.focus();
  if (!refused && !asks) fading = setTimeout(() => byId("toast").matches(":hover, :focus-within") || dismiss(), 8000);
}

function dismiss() {
  byId("told").replaceChildren();
}

/** Words of which nothing was done, so that there is no Undo, return to their box to be corrected. */
function giveBack(/** @type {string} */ id, /** @type {string} */ words) {
  const box = byId(id)?.querySelector("input");
  if (box && !box.value && !byId("told").querySelector("button")) box.value = words;
}

let isSending = false;
let retry = 0;

async function flush() {
  if (isSending) return;
  isSending = true;
  clearTimeout(retry);
  for (let next; (next = queue()[0]); ) {
    const { sent, source, at, tell: how } = next;
    const isTooOld = Date.now() - at > A_DAY;
    const got = isTooOld ? { status: 410, text: "" } : await ask(sent.to ?? "do", sent);
    if (!got || got.status === 202 || got.status === 401 || got.status === 403) {
      if (got && got.status !== 202) refresh();
      retry = setTimeout(flush, got && got.status !== 202 ? 30_000 : 2000);
      showSignal(Boolean(got));
      break;
    }
    /** @type {Answer} */
    const answer = got.status === 200 ? JSON.parse(got.text) : { html: `<p>${isTooOld ? said.too_old : said.not_taken}</p>`, refused: true };
    setQueue(queue().filter((one) => one.sent.id !== sent.id));
    answered.set(source, answer.refused);
    tell(answer, how);
    if (answer.refused && sent.command) giveBack(String(sent.command), String(sent.words));
    const seconds = Number(byId(source)?.dataset.seconds);
    if (seconds && !answer.refused) timers.set(source, at + seconds * 1000);
    refresh();
  }
  isSending = false;
}

/** A name that ends in `[]` is a list, a box with no value is a yes or a no, and an empty box is left out. */
function filledIn(/** @type {HTMLFormElement} */ form) {
  /** @type {Record<string, unknown>} */
  const fields = {};
  const data = new FormData(form);
  for (const [name, value] of data) if (value) fields[name.replace("[]", "")] = name.endsWith("[]") ? data.getAll(name) : value;
  for (const box of form.querySelectorAll("input")) {
    if (box.type === "checkbox" && !box.hasAttribute("value")) fields[box.name] = box.checked;
  }
  return fields;
}

/** @param {HTMLElement} holder @param {HTMLFormElement} [form] */
function send(holder, form) {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  /** @type {Sent} */
  const sent = { id, ...JSON.parse(holder.dataset.do ?? "{}") };
  if (form) Object.assign(sent.action?.[1] ?? sent, filledIn(form));
  if (form) edited.delete(form);
  // Words are cleared at once, so that the next can be typed; a selection, so that it is not sent twice.
  if (form && !(form === holder && sent.action)) form.reset();
  const source = sent.action ? holder.id : "";
  setQueue([...queue(), { sent, source, at: Date.now(), tell: holder.closest("[data-tell]")?.getAttribute("data-tell") }]);
  flush();
}

/** The form that an event on one of its fields is about. */
function formOf(/** @type {Event} */ { target }) {
  return target instanceof Element && target.matches("input, select, textarea") ? target.closest("form") : null;
}

let typing = 0;

document.addEventListener("input", (event) => {
  const form = formOf(event);
  if (form?.dataset.do) edited.add(form);
  if (!form?.dataset.go) return;
  const [path, query] = form.dataset.go.split("?");
  const wanted = new URLSearchParams(query);
  wanted.set("q", String(new FormData(form).get("q")));
  clearTimeout(typing);
  typing = setTimeout(() => location.replace(`${path}?${wanted}`), 150);
});

document.addEventListener("change", (event) => {
  const form = formOf(event);
  if (form && "auto" in form.dataset && form.reportValidity()) send(form, form);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const holder = event.submitter?.dataset.do ? event.submitter : form;
  if ("auto" in form.dataset) {
    // Enter goes on to the next box, and leaving this one sends it.
    const boxes = Array.from(document.querySelectorAll("[data-auto] [type=text]"));
    const [here, next] = boxes.slice(boxes.findIndex((box) => form.contains(box)));
    if (next instanceof HTMLInputElement) next.focus();
    else if (here instanceof HTMLInputElement) here.blur();
  } else if (holder.dataset.do) send(holder, form);
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.inputMode === "decimal") target.select();
});

document.addEventListener("focusout", (event) => {
  const form = formOf(event);
  if (form && "auto" in form.dataset) edited.delete(form); // it has been sent, or was left as it was
});

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.do && !(button.form && button.type === "submit")) send(button);
  if (button?.closest("#toast")) dismiss();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") dismiss();
  if (event.key === "Enter" && !event.shiftKey && formOf(event)?.id === "say") {
    event.preventDefault();
    formOf(event)?.requestSubmit();
  }
});

function dressAsTelegram(/** @type {Record<string, string>} */ colours) {
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
  if (colours.bg_color) style.colorScheme = Number.parseInt(colours.bg_color.slice(3, 5), 16) < 128 ? "dark" : "light";
  const script = Object.assign(document.createElement("script"), { src: "https://telegram.org/js/telegram-web-app.js" });
  script.addEventListener("load", () => Reflect.get(window, "Telegram").WebApp.expand());
  document.head.append(script);
}

/** Trade the link, or Telegram's word, for a session. */
async function start() {
  const link = launch.get("link");
  if (link || initData) {
    const start = new URLSearchParams(initData ?? "").get("start_param") ?? new URLSearchParams(location.search).get("start");
    const [first, home] = link ? [location.hash.slice(1).split("?")[0]] : (start ?? "").split("_");
    const got = await ask("session", link ? { link } : { init_data: initData, home });
    if (!got) {
      page.fail(said.unreachable);
      setTimeout(() => location.reload(), 5000);
      return;
    }
    history.replaceState(null, "", `${location.pathname}#${first || "pantry"}`);
    if (got.status === 200) kept.setItem("session", got.text);
    else if (initData) kept.removeItem("session"); // but a spent link still leads to the session that it began
  }
  session = JSON.parse(kept.getItem("session") ?? "null");
  await refresh();
  flush();
}

addEventListener("hashchange", async ({ oldURL, newURL }) => {
  if (/[?&]link=/.test(location.hash)) return location.reload();
  const isAnother = new URL(oldURL).hash.split("?")[0] !== new URL(newURL).hash.split("?")[0];
  page.element.ariaBusy = "true";
  await page.refresh();
  page.element.ariaBusy = "false";
  if (!isAnother) return;
  if (byId("toast").className !== "asks") dismiss();
  scrollTo(0, 0);
  page.element.querySelector("h1")?.focus({ preventScroll: true });
});
addEventListener("online", flush);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(() => timers.size && showWhatWaits(), 500);
if (theme) dressAsTelegram(JSON.parse(theme));
start();
