// What the scripts know about their pages, beyond TypeScript's own types for the DOM.

/** The state of one htmx request, from before it is sent until its reply is swapped in. */
interface HtmxContext {
  sourceElement?: HTMLElement;
  target: HTMLElement;
  response?: { status: number };
  text: string;
  fetch: (url: string, request: RequestInit & { signal: AbortSignal }) => Promise<unknown>;
  /** Added by previews.js: the form's `data-sent` when the request was made. */
  sent?: string;
}

/** The events that are heard as they pass a page or a form, each with the kind of element that it comes from. */
interface PageEvents {
  animationend: AnimationEvent & { target: HTMLElement };
  change: Event & { target: HTMLInputElement };
  click: MouseEvent & { target: HTMLElement };
  close: Event & { target: HTMLDialogElement };
  input: Event & { target: HTMLInputElement };
  keydown: KeyboardEvent & { target: HTMLElement };
  pointerdown: PointerEvent & { target: HTMLElement };
  submit: SubmitEvent & { target: HTMLFormElement; submitter: HTMLButtonElement | null };
  "htmx:before:request": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:before:swap": CustomEvent<{ ctx: HtmxContext }>;
  "htmx:after:settle": Event & { target: HTMLElement };
}

type PageListener<K extends keyof PageEvents> = (event: PageEvents[K]) => unknown;

interface Window {
  addEventListener<K extends keyof PageEvents>(type: K, listener: PageListener<K>, capture?: boolean): void;
}

interface Document {
  addEventListener<K extends keyof PageEvents>(type: K, listener: PageListener<K>, capture?: boolean): void;
}

interface HTMLFormElement {
  addEventListener<K extends keyof PageEvents>(type: K, listener: PageListener<K>, capture?: boolean): void;
}

interface Element {
  closest<K extends keyof HTMLElementTagNameMap>(selector: K): HTMLElementTagNameMap[K] | null;
  closest<E extends Element = HTMLElement>(selectors: string): E | null;
}

interface Navigator {
  /** Only on an iPhone or iPad: whether the page was opened from the home screen. */
  readonly standalone?: boolean;
  /** Only in Chromium. */
  readonly connection?: EventTarget;
}

/** From ES2023, but iOS 15.4 has it. */
interface Array<T> {
  findLast(predicate: (value: T) => unknown): T | undefined;
}
