// What the player has typed or chosen and not yet had accepted. No reply may reset it.

import { findForm, formName, isGuard } from "./forms.js";

const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

// For each form's name, a mark for each field's name that is new with each change.
const changed = new Map();

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const fieldsOf = (form) => [...form.querySelectorAll(FIELDS)];

function note(field) {
  const name = formName(field.form);
  changed.set(name, { ...changed.get(name), [field.name]: Symbol() });
}

export const hasUnsentChoices = () => [...changed.values()].some((marks) => Object.keys(marks).length);

/** Call as a form is sent, and then one of the two functions that it returns. */
export function sendChoices(form) {
  const name = formName(form);
  const sent = { ...changed.get(name) };
  const untouchedSince = (fieldName) => changed.get(name)?.[fieldName] === sent[fieldName];
  const forget = (fieldName) => untouchedSince(fieldName) && delete changed.get(name)?.[fieldName];
  const cleared = form.hasAttribute("data-clears") ? clear(form) : [];
  // A form that is filled in again and again keeps its radio buttons, whatever else is tapped.
  const stays = (fieldName) => form.hasAttribute("data-clears") && namesakes(form, fieldName)[0]?.type === "radio";
  return {
    accepted: () => Object.keys(sent).filter((fieldName) => !stays(fieldName)).forEach(forget),
    // Typed text stays, to be corrected. A choice that is its own Save goes back to what holds.
    refused() {
      for (const [field, before] of cleared) if (untouchedSince(field.name)) Object.assign(field, before);
      for (const field of form.querySelectorAll("[data-send-on-change]")) {
        if (forget(field.name)) reset(field);
      }
    },
  };
}

function clear(form) {
  const fields = fieldsOf(form).filter((field) => field.type !== "radio");
  return fields.map((field) => {
    const before = isTick(field) ? { checked: field.checked } : { value: field.value };
    reset(field);
    return [field, before];
  });
}

function reset(field) {
  if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
  else if (isTick(field)) for (const tick of namesakes(field.form, field.name)) tick.checked = tick.defaultChecked;
  else field.value = field.defaultValue;
}

const namesakes = (form, name) => fieldsOf(form).filter((field) => field.name === name);

/**
 * Writes the choices into a page that is about to be shown. With `keepGuards`, their forms also
 * keep saying what the player saw when choosing.
 */
export function carryChoices(page, { keepGuards }) {
  for (const [name, marks] of changed) {
    const [live, fresh] = [document, page].map((one) => findForm(one, name));
    if (!live || !fresh || !Object.keys(marks).length) {
      changed.delete(name);
      continue;
    }
    for (const fieldName of Object.keys(marks)) {
      const sources = namesakes(live, fieldName);
      namesakes(fresh, fieldName).forEach((field, index) => {
        if (isTick(field)) {
          field.toggleAttribute("checked", sources.some((one) => one.checked && one.value === field.value));
          return;
        }
        // Idiomorph would empty an input that has no `value` attribute.
        if (field.localName === "input") field.setAttribute("value", field.defaultValue);
        field.value = sources[index]?.value ?? field.value;
      });
    }
    for (const guard of keepGuards ? fresh.querySelectorAll("input[type=hidden]") : []) {
      if (isGuard([guard.name])) guard.value = live.elements[guard.name]?.value ?? guard.value;
    }
  }
}

export function forgetChoices(container) {
  for (const form of container.querySelectorAll("form")) changed.delete(formName(form));
}

for (const type of ["input", "change"]) {
  // Leaving a text field repeats its last input as a change, possibly after it was sent.
  const wanted = type === "input" ? FIELDS : "select, [type=radio], [type=checkbox]";
  document.addEventListener(type, ({ target }) => target.form && target.matches(wanted) && note(target), true);
}
