// Holds an event's fields against the reference: presence, type and known values.

import { ExactNumber, compare, get, has } from "./builtins.js";

/** @import { Json } from "./builtins.js" */
/** @import { Findings } from "./findings.js" */

/**
 * The reference uses Python's names.
 * @param {unknown} value
 */
export function typeName(value) {
  if (typeof value === "string") return "str";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "number") return Number.isInteger(value) ? "int" : "float";
  if (value === null || value === undefined) return "None";
  if (value instanceof ExactNumber) return "int";
  return Array.isArray(value) ? "list" : "dict";
}

export class FieldChecker {
  #line = 1;
  #sound = true;

  /**
   * @param {Json} spec
   * @param {Findings} findings
   */
  constructor(spec, findings) {
    this.types = spec.types;
    this.findings = findings;
  }

  /**
   * Whether every field is there, with the right type.
   * @param {Json} data
   * @param {Json} fields
   * @param {string} path
   * @param {number} line
   * @returns {boolean}
   */
  check(data, fields, path, line) {
    this.#line = line;
    this.#sound = true;
    this.#object(data, fields, path);
    return this.#sound;
  }

  /**
   * @param {string} rule
   * @param {Json} values
   */
  #fault(rule, values) {
    this.#sound = false;
    this.findings.add(rule, this.#line, values);
  }

  /**
   * @param {Json} data
   * @param {Json} fields
   * @param {string} path
   */
  #object(data, fields, path) {
    for (const [name, field] of Object.entries(fields)) {
      if (!has(data, name)) {
        if (!field.optional) this.#fault("field-missing", { path: `${path}.${name}` });
      } else if (!has(field.options, "object")) {
        this.#value(data[name], field.options, field, `${path}.${name}`);
      }
    }
    const unknown = Object.keys(data).filter((name) => !has(fields, name));
    for (const name of unknown.sort(compare)) {
      this.findings.add("unknown-field", this.#line, { path: `${path}.${name}` });
    }
  }

  /**
   * @param {any} value
   * @param {Json} options
   * @param {Json} field
   * @param {string} path
   */
  #value(value, options, field, path) {
    const found = typeName(value);
    if (has(options, found)) {
      if (found === "list" && options.list && !has(options.list, "object")) {
        for (const item of value) this.#value(item, options.list, field, `${path}[]`);
      } else if (found === "str" && field.values.length) {
        this.#known(value, field.values, path);
      }
      return;
    }
    for (const name of Object.keys(options)) {
      const named = get(this.types, name);
      if (named && found === (named.values ? "str" : "dict")) {
        this.#named(value, named, path);
        return;
      }
    }
    if (!(found === "int" && has(options, "float"))) {
      this.#fault("field-wrong-type", { path, found, expected: field.type });
    }
  }

  /**
   * @param {any} value
   * @param {Json} named
   * @param {string} path
   */
  #named(value, named, path) {
    if (named.values) {
      const nearest = !named.values.includes(value) && get(named.nearest, value);
      if (nearest) this.findings.add("stop-reason-untranslated", this.#line, { value, nearest });
      else this.#known(value, named.values, path);
    } else if (named.fields) {
      this.#object(value, named.fields, path);
    } else if (!has(value, "type")) {
      this.#fault("field-missing", { path: `${path}.type` });
    } else if (typeof value.type !== "string") {
      const found = typeName(value.type);
      this.#fault("field-wrong-type", { path: `${path}.type`, found, expected: "str" });
    } else if (this.#known(value.type, Object.keys(named.variants), `${path}.type`)) {
      this.#object(value, named.variants[value.type], path);
    }
  }

  /**
   * @param {string} value
   * @param {string[]} known
   * @param {string} path
   */
  #known(value, known, path) {
    if (!known.includes(value)) this.findings.add("unknown-type", this.#line, { path, value });
    return known.includes(value);
  }
}
