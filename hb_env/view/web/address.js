// The viewer's address, which names a moment: #t=83.5&hero=blue_2&view=red.
import { notify } from "panels";
import { TEAMS, clockText } from "story";

/** Browsers refuse a page that rewrites its address too often. */
const REWRITE_MS = 350;
const FAULT_MS = 10_000;

/** Seconds, from "83.5", "83.5s", "1:23.5" or "0:01:23". */
function readTime(text, [start, end]) {
  if (!/^\d+(:[0-5]\d){0,2}(\.\d*)?s?$/.test(text)) throw new RangeError("is not a time such as 83.5 or 1:23");
  const time = text.split(":").reduce((sum, part) => sum * 60 + parseFloat(part), 0);
  if (time < Math.floor(start)) throw new RangeError(`is before the replay's start, ${clockText(start)}`);
  if (time > end) throw new RangeError(`is after the replay's end, ${clockText(end)}`);
  return time;
}

function readName(text, names) {
  const fold = (name) => name.toLowerCase().replace(/[\s_-]/g, "");
  const found = names.find((name) => fold(name) === fold(text));
  if (!found) throw new RangeError(`is none of ${names.join(", ")}`);
  return found;
}

/** The {t, hero, view} that an address gives. Any part that cannot be used is left out, with a notice. */
export function readAddress(address, names, span) {
  const readers = new Map([["t", (text) => readTime(text, span)], ["hero", (text) => readName(text, names)], ["view", (text) => readName(text, [...TEAMS, "whole"]).replace("whole", "")]]);
  const moment = {};
  for (const [key, text] of new URLSearchParams(new URL(address).hash.slice(1))) {
    try {
      if (!readers.has(key.toLowerCase())) throw new RangeError("is none of t, hero, view");
      moment[key.toLowerCase()] = readers.get(key.toLowerCase())(text.trim());
    } catch (fault) {
      notify(`In the address, “${`${key}=${text}`.slice(0, 40)}” ${fault.message}`, FAULT_MS);
    }
  }
  return moment;
}

let wanted = null;
let timer = null;

function rewrite() {
  timer = null;
  if (wanted === null) return;
  timer = setTimeout(rewrite, REWRITE_MS);
  history.replaceState(null, "", wanted);
  wanted = null;
}

const addressOf = (time, hero, view) => Object.assign(new URL(location.href), { hash: `t=${time}&hero=${hero}${view && `&view=${view}`}` }).href;

export function showAddress(time, hero, view) {
  wanted = addressOf(time, hero, view);
  timer ??= setTimeout(rewrite);
}

export async function copyAddress(time, hero, view) {
  try {
    await navigator.clipboard.writeText(addressOf(time, hero, view));
    notify(`Copied the link to ${hero} at ${clockText(time)}`);
  } catch {
    notify("This browser lets no page copy here; the link is in the address bar", FAULT_MS);
  }
}
