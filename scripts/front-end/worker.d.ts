// What views/site/offline.py adds to the end of the service worker's script.

/** The name of this release's cache. */
declare const OWN: string;
/** The font's URL. */
declare const FONT: string;
