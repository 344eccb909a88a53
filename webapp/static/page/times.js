// Shows each time by the reader's own clock, which need not be the computer's.

const format = new Intl.DateTimeFormat(
  navigator.languages.find((tag) => tag.startsWith(document.documentElement.lang)) ?? document.documentElement.lang,
  { dateStyle: "medium", timeStyle: "short" },
);

function localise() {
  for (const time of document.querySelectorAll("time[datetime]")) time.textContent = format.format(new Date(time.dateTime));
}

document.addEventListener("repainted", localise);
localise();
