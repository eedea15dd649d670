// Signs in, switches between the views, and keeps the one that is showing up to date.

import * as approvals from "./approvals.js";
import * as check from "./check.js";
import { Failure, byId, call, caller, field, sentence } from "./common.js";

const POLL_MS = 1500;
/** A token is tried once its typing has paused for this long. */
const PAUSE_MS = 900;
const STORED_TOKEN = "vetsh-token";

let view = "check";
let pause = 0;
let tried = "";
let isRefreshing = false;

/** @param {string} id @param {string} text */
function tell(id, text) {
  if (byId(id).dataset.text === text) return;
  byId(id).dataset.text = text;
  byId(id).replaceChildren(sentence(text));
  byId(id).hidden = !text;
}

/** @param {string} why */
function signOut(why) {
  Object.assign(caller, { token: "", name: null, roles: [] });
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(STORED_TOKEN);
  byId("login").hidden = false;
  byId("who").hidden = true;
  tell("login-note", why);
  check.withdraw("enter the token above");
  approvals.reset();
}

/** @param {string} token */
async function signIn(token) {
  clearTimeout(pause);
  tried = token;
  // A header cannot even hold some characters, such as a curly quote.
  if (!/^[ -~]*$/.test(token)) return signOut("wrong token: it holds a character that no token has, such as a curly quote");
  try {
    const known = await call("v1/caller", { token });
    if (token !== tried) return;
    Object.assign(caller, known, { token });
  } catch (error) {
    if (token !== tried) return;
    const { message, status } = /** @type {Failure} */ (error);
    if (status === 401) return signOut(token && "wrong token");
    // The token may be right, so it is tried again with the next refresh.
    caller.token = token;
    return tell("login-note", message);
  }
  if (token) (field("remember").checked ? localStorage : sessionStorage).setItem(STORED_TOKEN, token);
  byId("login").hidden = true;
  byId("who").hidden = !token;
  byId("name").textContent = caller.name ? `Signed in as ${caller.name}` : "The token is right";
  tell("login-note", "");
  await refresh();
}

async function refresh() {
  if (isRefreshing || (!byId("login").hidden && !caller.token)) return;
  if (caller.roles.length === 0) return signIn(caller.token);
  isRefreshing = true;
  try {
    const status = await call("v1/status");
    byId("policy").textContent = `policy ${status.policy_hash}`;
    if (view === "check") check.follow(status.policy_hash);
    else await approvals.refresh();
    tell("notice", status.reload_error ? `A change to the policy was refused, so the old one holds: ${status.reload_error}` : "");
  } catch (error) {
    const { message, status } = error instanceof Failure ? error : new Failure(String(error), 0);
    if (status === 401) signOut(caller.token && "the token is no longer right");
    else if (view === "check") check.withdraw(`this is out of date: ${message}`);
    else tell("notice", status === 403 ? message : `What you see may be out of date: ${message}`);
  } finally {
    isRefreshing = false;
  }
}

function route() {
  const [name, id] = location.hash.slice(1).split("/");
  view = ["approvals", "history"].includes(name) ? name : "check";
  byId("check").hidden = view !== "check";
  byId("queue").hidden = view === "check";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${view}` ? "page" : null;
  }
  tell("notice", "");
  approvals.open(view === "history", id);
}

const typedToken = () => field("token").value.trim();
byId("login").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(typedToken());
});
byId("token").addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(() => typedToken() && signIn(typedToken()), PAUSE_MS);
});
byId("sign-out").addEventListener("click", () => {
  field("token").value = "";
  signOut("");
});
window.addEventListener("hashchange", () => {
  route();
  refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(() => document.hidden || refresh(), POLL_MS);
route();
signIn(sessionStorage.getItem(STORED_TOKEN) ?? localStorage.getItem(STORED_TOKEN) ?? "");
