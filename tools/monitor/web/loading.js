// The server may end before the page has all its files, and so the page starts out saying that it has. This script is
// the first of those files: it hides the notice, and brings it back if another fails to come.
document.documentElement.classList.add("loading");
addEventListener("error", () => document.documentElement.classList.remove("loading"), { capture: true });
