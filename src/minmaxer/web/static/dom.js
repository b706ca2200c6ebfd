export const $ = (id) => document.getElementById(id);
export const field = (name) => $(`field-${name}`);

// Text goes in as text, so that no name from a file is ever taken for markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function fill(name, text) {
  field(name).value = text;
  field(name).dispatchEvent(new Event("input", { bubbles: true }));
}

export function complain(name, message) {
  $(`error-${name}`).textContent = message;
  const input = field(name);
  if (!input) return;
  input.setAttribute("aria-invalid", "true");
  input.closest("details")?.setAttribute("open", "");
  input.focus();
}

export function clearComplaints() {
  for (const error of document.querySelectorAll(".error")) error.textContent = "";
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}
