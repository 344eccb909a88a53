// A tap is plain data, taken from the page as the player saw it, so that it can wait its turn.

import { findForm, follows, formName, hiddenFields, isGuard } from "./forms.js";

const absolute = (address) => new URL(address, location.href).href;
const revisionOf = (page) => Number(page.querySelector("main").dataset.revision ?? 0);

// Unlike randomUUID, this exists over plain HTTP.
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const visitTo = (address) => ({ method: "GET", url: absolute(address) });

export function linkTap(link) {
  const tap = visitTo(link.getAttribute("href"));
  const form = link.closest("form");
  if (!form || !follows(form) || !link.id) return tap;
  return { ...tap, form: formName(form), follows: true, control: link.id };
}

export function formTap(form, button) {
  const url = absolute(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "");
  const pressed = button?.name ? [[button.name, button.value]] : [];
  const fields = [...new FormData(form)].filter(([, value]) => !(value instanceof File) || value.name);
  if (form.getAttribute("method")?.toLowerCase() !== "post") {
    return visitTo(Object.assign(new URL(url), { search: new URLSearchParams([...fields, ...pressed]) }));
  }
  const hidden = hiddenFields(form);
  return {
    method: "POST",
    url,
    key: newKey(),
    hidden,
    chosen: fields.filter((field) => !hidden.some(([name, value]) => name === field[0] && value === field[1])),
    pressed,
    form: formName(form),
    follows: follows(form),
    control: button?.id,
    hasPhotos: form.hasAttribute("data-upload"),
    slow: form.dataset.slow,
    page: location.href,
    subject: form.closest("dialog, section")?.querySelector("h2")?.textContent ?? "",
    revision: revisionOf(document),
  };
}

export const filesOf = (tap) => (tap.chosen ?? []).map(([, value]) => value).filter((value) => value instanceof File);

/** A file from Android's picker can become unreadable a moment later. False if one already has. */
export function copyFiles(tap) {
  const copy = async (file) => new File([await file.arrayBuffer()], file.name, { type: file.type });
  const copies = tap.chosen.map(async ([name, value]) => [name, value instanceof File ? await copy(value) : value]);
  return Promise.all(copies).then((chosen) => Boolean(Object.assign(tap, { chosen })), () => false);
}

export function requestFor({ method, url, key, hidden, chosen, pressed }) {
  if (method === "GET") return { method, url };
  const body = new FormData();
  for (const [name, value] of [...hidden, ...chosen, ...pressed]) body.append(name, value);
  return { method, url, body, headers: { "Idempotency-Key": key } };
}

export function isRepeat(tap, earlier) {
  const said = ({ url, chosen, pressed }) => JSON.stringify([url, chosen, pressed]);
  return said(tap) === said(earlier);
}

/**
 * Brings a waiting tap up to the `page` that answered an `earlier` one, as if the player had waited.
 * False if that one has taken away what this one was for.
 */
export function carryOver(tap, earlier, page) {
  if (!tap.form) return true;
  const isSameForm = tap.form === earlier.form;
  const form = findForm(page, tap.form);
  if (!form) return !isSameForm || Boolean(tap.hasPhotos);
  if (tap.follows && tap.control) {
    const control = page.getElementById(tap.control);
    if (!control) return false;
    if (tap.method === "GET") tap.url = absolute(control.getAttribute("href"));
    else if (control.name) tap.pressed = [[control.name, control.value]];
  }
  if (tap.method === "GET") return true;
  if (tap.follows) {
    tap.hidden = [...tap.hidden.filter(isGuard), ...hiddenFields(form).filter((field) => !isGuard(field))];
  }
  // Another phone's change, which the player has not seen, must still be a conflict.
  const ownChanges = earlier.method === "POST" ? 1 : 0;
  if (isSameForm || revisionOf(page) <= tap.revision + ownChanges) takeGuards(tap, page);
  return true;
}

export function takeGuards(tap, page) {
  const form = findForm(page, tap.form);
  if (!form) return;
  tap.hidden = [...tap.hidden.filter((field) => !isGuard(field)), ...hiddenFields(form).filter(isGuard)];
  tap.revision = revisionOf(page);
}
