// Telling the server this phone's time zone, so that it can work out which day a game was played on.

// Looking it up takes a slow phone a tenth of a second, so the page starts first.
setTimeout(() => {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
});
