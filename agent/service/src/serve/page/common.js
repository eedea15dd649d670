// What the views share. Text only ever reaches the page as text nodes.

const PATIENCE_MS = 4000;
/** What would hide or reorder text. */
export const HIDDEN = /(?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** @type {{token: string, name: string | null, roles: string[]}} */
export const caller = { token: "", name: null, roles: [] };

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} text */
export function visible(text) {
  return text.replace(HIDDEN, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}

/** A message, with what it has in backticks as code. @param {string} text @param {string} className */
export function sentence(text, className = "") {
  const pieces = visible(text).split(/`([^`]+)`/);
  return element("p", className, ...pieces.map((piece, index) => (index % 2 ? element("code", "", piece) : piece)));
}

export class Failure extends Error {
  /** @param {string} message @param {number} status It is 0 if the service has not answered. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A POST if there is a body. @param {string} path @param {{body?: object, signal?: AbortSignal, token?: string}} options */
export async function call(path, { body, signal, token = caller.token } = {}) {
  const deadline = AbortSignal.timeout(body ? 2 * PATIENCE_MS : PATIENCE_MS);
  let response, answer;
  try {
    response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      cache: "no-store",
    });
    answer = response.ok ? await response.json() : await response.json().catch(() => ({}));
  } catch {
    throw new Failure(deadline.aborted ? "the service does not answer" : "the service cannot be reached", 0);
  }
  if (response.ok) return answer;
  throw new Failure(answer.detail ?? `the service answered with the status ${response.status}`, response.status);
}
