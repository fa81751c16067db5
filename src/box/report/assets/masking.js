// Personal values leave a process only as their shape.

/**
 * JSON in which each personal field, and each text that repeats one, is only its shape.
 * @param {unknown} value
 * @param {string[][]} personal
 * @param {Set<string>} secrets Those met so far in this run. It gains the new ones.
 */
export function masked(value, personal, secrets) {
  const text = JSON.stringify(value) ?? "null";
  if (personal.length === 0 && secrets.size === 0) return text;
  // A text where an object was expected may be the personal value itself.
  const fields = typeof value === "string" && personal.length > 0 ? [[]] : personal;
  const plain = fields.reduce((rest, keys) => hide(rest, keys, secrets), JSON.parse(text));
  const known = [...secrets];
  return JSON.stringify(plain, (_, part) => {
    const repeats =
      typeof part === "string"
        ? known.some((secret) => part.includes(secret))
        : typeof part === "number" && secrets.has(String(part));
    return repeats ? shape(part) : part;
  });
}

/**
 * @param {string} text
 * @param {Set<string>} secrets
 */
export function scrubbed(text, secrets) {
  // The longest go first, since one may hold another.
  return [...secrets]
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, shape(secret)), text);
}

/**
 * @param {any} value
 * @param {string[]} keys
 * @param {Set<string>} secrets
 * @returns {unknown}
 */
function hide(value, keys, secrets) {
  if (keys.length === 0 || (typeof value === "string" && /[{[]/.test(value))) {
    JSON.stringify(value, (_, part) => {
      const isText = typeof part === "string" || typeof part === "number";
      if (isText && String(part).length >= 4) secrets.add(String(part));
      return part;
    });
    return shape(value);
  }
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value) && !/^(\d+|\*)$/.test(keys[0])) {
    return value.map((item) => hide(item, keys, secrets));
  }
  for (const key of Object.keys(value)) {
    if (keys[0] === "*" || keys[0] === key) value[key] = hide(value[key], keys.slice(1), secrets);
  }
  return value;
}

/** @param {unknown} value */
function shape(value) {
  if (typeof value === "string") {
    return /^‹[a-z]+( \d+)?›$/.test(value) ? value : `‹string ${[...value].length}›`;
  }
  if (value === null) return "‹null›";
  if (Array.isArray(value)) return `‹array ${value.length}›`;
  if (typeof value === "object") return `‹object ${Object.keys(value).length}›`;
  return Number.isInteger(value) ? "‹integer›" : `‹${typeof value}›`;
}
