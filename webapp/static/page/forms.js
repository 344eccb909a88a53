// What makes a form the same form on the next page.
//
// Hidden fields named version, revision, was or was_* are guards: they say what the player saw.
// The others, with the action, are the form's subject: they say what it acts on.

export const isGuard = ([name]) => /^(version|revision|was|was_.*)$/.test(name);

export const hiddenFields = (form) =>
  [...form.querySelectorAll("input[type=hidden]")].map(({ name, value }) => [name, value]);

/** A form that follows moves on to another subject by itself, and so is known by its id alone. */
export const follows = (form) => form.hasAttribute("data-follows");

export function formName(form) {
  const id = form.getAttribute("id");
  if (follows(form)) return `#${id}`;
  const subject = hiddenFields(form).filter((field) => !isGuard(field));
  const { pathname, search } = new URL(form.getAttribute("action") ?? "", location.href);
  return JSON.stringify([id, pathname + search, subject]);
}

export const findForm = (page, name) => [...page.forms].find((form) => formName(form) === name);
