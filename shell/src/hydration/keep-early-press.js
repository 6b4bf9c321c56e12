// Runs inline. It notes the last button that is pressed on a prerendered page, which the shell presses again once it runs.
// A form that the browser can post needs no help. See prerendered-page.ts.
addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-prerendered] button");
  if (!(button instanceof HTMLButtonElement) || (button.type === "submit" && button.form?.method === "post")) return;
  document.querySelector("[data-pressed]")?.removeAttribute("data-pressed");
  button.dataset.pressed = "";
});
