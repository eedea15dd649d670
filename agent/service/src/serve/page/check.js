// The view that judges a command at every key.

import { HIDDEN, byId, call, element, field, sentence, visible } from "./common.js";

/**
 * @typedef {"allow" | "ask" | "deny"} Decision
 * @typedef {[number, number]} Span
 * @typedef {{focus: Span, explanation: string, advice: string | null}} Note
 * @typedef {{span: Span, argv: string[], facts?: string[][], decision: Decision, reason: string, rule: string | null, source: string | null, findings: {message: string}[], note: Note}} Segment
 * @typedef {{decision: Decision, message: string, segments: Segment[], suggested_prefixes: string[], policy_hash: string}} Verdict
 */

const BY_STRICTNESS = ["allow", "ask", "deny"];
const MAX_ROWS = 100;
const FACTS = ["context", "namespace", "profile", "host", "branch"];
/** A text area drops carriage returns, and bash does not. So this stands for each one that is pasted. */
const RETURN = "\u240d";
/** What `~` stands for in a directory, if no home directory is given. */
const SOME_HOME = "/home/user";

let asking = new AbortController();
let hasReturns = false;
/** The policy of the verdict that is showing, if one is. @type {string | null} */
let shownPolicy = null;

/** @param {Segment} segment */
const strictness = (segment) => BY_STRICTNESS.indexOf(segment.decision);
/** @param {Uint8Array} bytes @param {number} start @param {number} end */
const cut = (bytes, start, end) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(start, end));

/** Colours each byte by the strictest segment over it. @param {Uint8Array} bytes @param {Segment[]} segments */
function paint(bytes, segments) {
  const tones = new Int8Array(bytes.length).fill(-1);
  for (const segment of [...segments].sort((a, b) => strictness(a) - strictness(b))) {
    tones.fill(strictness(segment), ...segment.span);
  }
  const runs = new DocumentFragment();
  for (let start = 0, end = 1; start < bytes.length; end++) {
    if (tones[end] === tones[start]) continue;
    const text = cut(bytes, start, end).replaceAll("\r", RETURN);
    runs.append(tones[start] < 0 ? text : element("span", BY_STRICTNESS[tones[start]], text));
    start = end;
  }
  // Without something after it, a last line feed would take no room.
  byId("backdrop").replaceChildren(runs, "\n");
}

/** Segments share a span in a loop, and in a script with escapes. Each distinct finding stays. @param {Segment[]} segments */
function distinct(segments) {
  const isRefused = new Set(segments.filter(strictness).map((segment) => String(segment.span)));
  /** @type {Map<string, Segment>} */
  const kept = new Map();
  for (const segment of segments) {
    const key = String([segment.span, ...segment.findings.map((finding) => finding.message)]);
    if (!kept.has(key) && (strictness(segment) || !isRefused.has(String(segment.span)))) kept.set(key, segment);
  }
  return [...kept.values()];
}

/** @param {Uint8Array} bytes @param {Segment} segment @param {boolean} sharesSpan */
function row(bytes, { span: [start, end], argv, facts, decision, reason, rule, source, findings, note }, sharesSpan) {
  /** @param {number} from @param {number} to */
  const text = (from, to) => visible(cut(bytes, from, to));
  const [from, to] = note.focus;
  const hasFocus = start <= from && to <= end && to - from < end - start;
  let words = hasFocus ? [text(start, from), element("mark", "", text(from, to)), text(to, end)] : [text(start, end)];
  if (sharesSpan && argv.length > 0) words = [visible(argv.join(" "))];
  const body = element("div", "", element("pre", "", ...words), sentence(note.explanation));
  body.append(...findings.slice(1, MAX_ROWS).map((finding) => sentence(finding.message)));
  if (rule && !note.explanation.includes(`\`${rule}\``)) body.append(sentence(`rule \`${rule}\` in ${source}`));
  if (facts) body.append(sentence(facts.map(([fact, value]) => `${fact} \`${value}\``).join(", ")));
  if (note.advice) body.append(sentence(note.advice, "advice"));
  return element("li", decision, element("span", "badge", decision), body, element("code", "reason", reason));
}

/** @param {string} tone @param {string} message */
function announce(tone, message) {
  byId("verdict").className = tone;
  byId("verdict").replaceChildren(element("span", "badge", tone), sentence(message));
}

function clear() {
  byId("verdict").removeAttribute("class");
  for (const id of ["verdict", "segments"]) byId(id).replaceChildren();
  byId("suggestion").hidden = true;
}

/** In double quotes, as YAML has them. @param {string} text */
function quoted(text) {
  /** @param {string} hidden */
  const escape = (hidden) => `\\U${hidden.codePointAt(0)?.toString(16).padStart(8, "0")}`;
  return JSON.stringify(text).replace(HIDDEN, escape);
}

/** @param {Uint8Array} bytes @param {Verdict} verdict */
function show(bytes, verdict) {
  const segments = distinct(verdict.segments);
  paint(bytes, segments);
  announce(verdict.decision, verdict.message);
  // What does not fit must not be what decided.
  if (segments.length > MAX_ROWS) segments.sort((a, b) => strictness(b) - strictness(a));
  const listed = segments.slice(0, MAX_ROWS);
  const spans = listed.map((segment) => String(segment.span));
  const rows = listed.map((segment, at) => row(bytes, segment, spans.indexOf(spans[at]) !== spans.lastIndexOf(spans[at])));
  if (segments.length > MAX_ROWS) rows.push(element("li", "", `and ${segments.length - MAX_ROWS} more`));
  byId("segments").replaceChildren(...rows);
  const rules = verdict.suggested_prefixes.map((prefix) => `\n  - ${quoted(prefix)}`);
  byId("rules").textContent = `allow:${rules.join("")}`;
  byId("suggestion").hidden = rules.length === 0;
}

function place() {
  let [cwd, home] = ["cwd", "home"].map((id) => field(id).value.trim());
  const isInHome = /^~(\/|$)/.test(cwd);
  if (home === "~" || (isInHome && !home)) home = SOME_HOME;
  if (isInHome) cwd = home + cwd.slice(1);
  if ([cwd, home].some((folder) => folder && !folder.startsWith("/"))) throw new Error("a directory must start with `/` or `~/`");
  const facts = Object.fromEntries(FACTS.map((fact) => [fact, field(`fact-${fact}`).value.trim() || null]));
  return { cwd: cwd || null, home: home || null, clean_trees: field("clean").checked, facts };
}

/** Takes the verdict away, since it may no longer be true. @param {string} why */
export function withdraw(why) {
  asking.abort();
  shownPolicy = null;
  paint(new TextEncoder().encode(field("command").value), []);
  clear();
  announce("error", why);
  byId("result").ariaBusy = "false";
}

/** Judges the command again, unless its verdict is from this policy or is on its way. @param {string} policy */
export function follow(policy) {
  if (policy !== shownPolicy && byId("result").ariaBusy !== "true") update();
}

async function update() {
  // An answer to older text must never colour this one.
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const command = hasReturns ? field("command").value.replaceAll(RETURN, "\r") : field("command").value;
  const bytes = new TextEncoder().encode(command);
  const blank = setTimeout(() => {
    if (signal.aborted) return;
    paint(bytes, []);
    clear();
  }, 150);
  byId("result").ariaBusy = "true";
  try {
    /** @type {Verdict} */
    const verdict = await call("v1/explain", { body: { command, ...place() }, signal });
    if (signal.aborted) return;
    show(bytes, verdict);
    if (!command.trim()) clear();
    shownPolicy = verdict.policy_hash;
    byId("result").ariaBusy = "false";
  } catch (error) {
    const { message, status } = /** @type {import("./common.js").Failure} */ (error);
    if (!signal.aborted) withdraw(status === 401 ? "enter the token above" : message);
  } finally {
    clearTimeout(blank);
  }
}

/** As if it were typed, so that it can be undone. @param {string} text */
function type(text) {
  field("command").focus();
  document.execCommand("insertText", false, text);
}

/** @param {Event} event @param {string | null | undefined} text */
function keepReturns(event, text) {
  if (!text?.includes("\r")) return;
  event.preventDefault();
  hasReturns = true;
  type(text.replaceAll("\r", RETURN));
}

byId("check").addEventListener("input", update);
byId("command").addEventListener("paste", (event) => keepReturns(event, event.clipboardData?.getData("text/plain")));
byId("command").addEventListener("drop", (event) => keepReturns(event, event.dataTransfer?.getData("text/plain")));
byId("command").addEventListener("beforeinput", (event) => keepReturns(event, event.data));
for (const example of byId("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => {
    field("command").select();
    type(example.value);
  });
}
