// The queue of requests for approval, and their history.
//
// A card stays where it is, whatever becomes of its request, so that none moves under a finger that is about to approve.

import { byId, call, caller, element, sentence, visible } from "./common.js";

/**
 * @typedef {{user: string | null, machine: string | null, session: string | null}} Origin
 * @typedef {{id: string, status: string, caller: string, command: string, cwd: string | null, tool: string | null, facts: Record<string, string>, lands: string[][], findings: {message: string}[], reasons: string[], note: string | null, origin: Origin, created_at: string, expires_at: string, decided_by: string | null, decision_note: string | null}} Approval
 */

/** @type {Record<string, string>} */
const TONES = { pending: "ask", approved: "allow", used: "allow", declined: "deny", expired: "error" };
const LONG_LINES = 10;
const LONG_CHARACTERS = 800;

/** @type {Map<string, {card: HTMLElement, status: string}>} */
const shown = new Map();
/** @type {{isHistory: boolean, id?: string, next?: string | null}} */
let view = { isHistory: false };

export function reset() {
  view = { isHistory: view.isHistory, id: view.id };
  shown.clear();
  byId("cards").replaceChildren();
  for (const id of ["empty", "more"]) byId(id).hidden = true;
}

/** With an id, only that request is shown. @param {boolean} isHistory @param {string} [id] */
export function open(isHistory, id) {
  view = { isHistory, id };
  reset();
}

/** @param {string} time */
const local = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "medium" });

/** A line must not break after a flag's dashes, which would make it read as two words. @param {string} command */
function words(command) {
  return visible(command).split(/(\s+)/).map((piece) => (piece.includes("-") ? element("span", "word", piece) : piece));
}

/** @param {Approval} approval */
function details({ cwd, tool, facts, lands, origin, note }) {
  const given = Object.entries(facts).filter(([fact]) => !lands.some(([landed]) => landed === fact));
  const from = [origin.user, origin.machine].filter(Boolean).join(" on ");
  const rows = [...lands, ...given, ["tool", tool], ["directory", cwd], ["from", from], ["session", origin.session], ["note", note]];
  const cells = rows.flatMap(([name, value]) => (value ? [element("dt", "", String(name)), element("dd", "", visible(value))] : []));
  return element("dl", "", ...cells);
}

/** @param {Approval} approval */
function answers(approval) {
  if (!caller.roles.includes("approve")) return sentence("Your token cannot approve.");
  if (caller.name?.toLowerCase() === approval.caller.toLowerCase()) return sentence("This request is your own, so another person must decide it.");
  const note = Object.assign(document.createElement("input"), { name: "note", maxLength: 2000, autocomplete: "off" });
  const problem = element("div", "problem");
  problem.role = "alert";
  const buttons = [false, true].map((approve) => {
    const button = /** @type {HTMLButtonElement} */ (element("button", approve ? "allow" : "deny", approve ? "Approve" : "Decline"));
    button.addEventListener("click", async () => {
      for (const each of buttons) each.disabled = true;
      try {
        put(await call(`v1/approvals/${approval.id}/decision`, { body: { approve, note: note.value || null } }));
      } catch (error) {
        problem.replaceChildren(sentence(/** @type {Error} */ (error).message));
        for (const each of buttons) each.disabled = false;
      }
    });
    return button;
  });
  return element("div", "answers", element("label", "", "A note for the agent", note), ...buttons, problem);
}

/** @param {Approval} approval */
function card(approval) {
  const { status, command, findings, reasons, decided_by: by, decision_note: note } = approval;
  const made = element("article", TONES[status]);
  const when = status === "pending" ? `expires ${local(approval.expires_at)}` : local(approval.created_at);
  made.append(element("header", "", element("span", "badge", status), element("strong", "", visible(approval.caller)), element("time", "", when)));
  const lines = command.split("\n").length;
  if (lines > LONG_LINES || command.length > LONG_CHARACTERS) {
    made.append(sentence(`Read all of it: it has ${lines} lines and ${command.length} characters.`, "advice"));
  }
  const own = findings.map((finding) => finding.message);
  const theirs = reasons.filter((reason) => !own.includes(reason)).map((reason) => `The caller says: ${reason}`);
  made.append(element("pre", "", ...words(command)), ...[...own, ...theirs].map((text) => sentence(text, "finding")), details(approval));
  if (status === "pending") made.append(answers(approval));
  if (by) made.append(element("p", "decided", visible(`${status === "declined" ? "Declined" : "Approved"} by ${by}${note ? `: ${note}` : ""}`)));
  return made;
}

/** @param {Approval} approval @param {boolean} goesFirst */
function put(approval, goesFirst = false) {
  const old = shown.get(approval.id);
  // An answer that was slow must not bring the buttons back.
  if (old && (old.status === approval.status || approval.status === "pending")) return;
  const made = card(approval);
  if (old) made.style.minHeight = `${old.card.getBoundingClientRect().height}px`;
  if (old) old.card.replaceWith(made);
  else if (goesFirst) byId("cards").prepend(made);
  else byId("cards").append(made);
  shown.set(approval.id, { card: made, status: approval.status });
}

/** @param {string} query @returns {Promise<{approvals: Approval[], next: string | null}>} */
const list = (query) => call(`v1/approvals?${query}`);

export async function refresh() {
  const asked = view;
  /** @type {Approval[]} */
  let found;
  if (asked.id) {
    found = [await call(`v1/approvals/${encodeURIComponent(asked.id)}`)];
  } else if (asked.isHistory) {
    const page = await list("limit=50");
    found = page.approvals.filter((approval) => approval.status !== "pending").reverse();
    if (asked.next === undefined) asked.next = page.next;
  } else {
    found = (await list("status=pending&limit=200")).approvals.reverse();
    const gone = [...shown].filter(([id, { status }]) => status === "pending" && !found.some((it) => it.id === id));
    found.push(...(await Promise.all(gone.map(([id]) => call(`v1/approvals/${id}`)))));
  }
  if (asked !== view) return;
  for (const approval of found) put(approval, asked.isHistory);
  byId("empty").textContent = asked.isHistory ? "Nothing has been decided yet." : "Nothing is waiting.";
  byId("empty").hidden = shown.size > 0;
  byId("more").hidden = !asked.next;
}

byId("more").addEventListener("click", async () => {
  const asked = view;
  const page = await list(`limit=50&before=${asked.next}`).catch(() => null);
  if (!page || asked !== view) return;
  for (const approval of page.approvals.filter((it) => it.status !== "pending")) put(approval);
  asked.next = page.next;
  byId("more").hidden = !page.next;
});
