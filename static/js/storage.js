// Storing values on the phone. If the browser has no storage, or none left, a value lasts as long as the page.

class Store {
  /** @type {Map<string, string>} */
  #inMemory = new Map();
  #name;

  /** @param {"localStorage" | "sessionStorage"} name Even looking one of these up can throw. */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set(this.#inMemory.keys());
    try {
      for (const key of Object.keys(window[this.#name])) keys.add(key);
    } catch {
      // Then the memory has them all.
    }
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /** @param {string} key */
  readText(key) {
    try {
      return this.#inMemory.get(key) ?? window[this.#name].getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {boolean} Whether it will outlast a reload.
   */
  writeText(key, text) {
    try {
      window[this.#name].setItem(key, text);
      this.#inMemory.delete(key);
      return true;
    } catch {
      this.#inMemory.set(key, text);
      return false;
    }
  }

  /**
   * A value that is stored as JSON, or null if it is missing or damaged.
   * @param {string} key
   * @returns {unknown}
   */
  read(key) {
    try {
      return JSON.parse(this.readText(key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    return this.writeText(key, JSON.stringify(value));
  }

  /** @param {string} key */
  remove(key) {
    this.#inMemory.delete(key);
    try {
      window[this.#name].removeItem(key);
    } catch {
      // Then it was only in memory.
    }
  }
}

/** Shared by all of the browser's tabs. */
export const local = new Store("localStorage");
/** Only for this tab. */
export const session = new Store("sessionStorage");
