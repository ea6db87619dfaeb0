/** What one cell can mean. */
import type { DecimalMark } from "./types.ts";

/** A number's value under each decimal mark; NaN under a mark that cannot have written it. */
export type Readings = Record<DecimalMark, number> & { unit: string };

const MISSING = /^(|n\/?a|n\.a\.|nan|null|<na>|\\N|[?.]|#(n\/a|div\/0!|value!|ref!|name\?|num!|null!))$/i;
const BLANK_AMONG_NUMBERS = /^([-–—]+|\.+|none|missing)$/i;

const NOT_ASCII = /[^ -~]/;
const LONGEST_NUMBER = 400;
const PARTS =
  /^([-+]?)(\p{Sc}?) *([-+]?)([.,]?\d(?:[\d.,' ]*\d)?\.?)(e[-+]?\d+)?(-?) ?(\p{Sc}|%|°?\p{L}[\p{L}/23]{0,7}|°)?$/iu;
const DIGITS = {
  // The last form is the Indian 12,34,567.
  ".": /^(\d*|[1-9]\d{0,2}([,' ])\d{3}(\2\d{3})*|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?$/,
  ",": /^(\d*|[1-9]\d{0,2}([.' ])\d{3}(\2\d{3})*)(,\d+)?$/,
};

/** Trims a cell and gives its accents one spelling, so that labels that look equal are equal. */
export function tidy(cell: string | number): string {
  const text = String(cell);
  return (NOT_ASCII.test(text) ? text.replaceAll("\0", "").normalize() : text).trim();
}

export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** "None" and "-" are labels in a column of text, and gaps in a column of numbers. */
export function isBlankAmongNumbers(text: string): boolean {
  return BLANK_AMONG_NUMBERS.test(text);
}

/** Null unless the text is a finite number under some decimal mark. */
export function readNumber(text: string): Readings | null {
  if (text.length > LONGEST_NUMBER) return null;
  const plain = NOT_ASCII.test(text) ? toAscii(text) : text;
  // Accounts write a loss as "(3)" or "$ (3)", and nothing as "$ -".
  const parts = PARTS.exec(plain.replace(/^(\p{Sc}? *)\((.*)\)$/u, "-$1$2").replace(/^(\p{Sc} *)-$/u, "$1 0"));
  if (!parts) return null;
  const [, before, currency, after, digits, exponent = "", trailing, suffix = ""] = parts;
  const under = (mark: DecimalMark, grouping: RegExp): number => {
    if (!DIGITS[mark].test(digits)) return Number.NaN;
    const value = Number(before + after + trailing + digits.replace(grouping, "").replace(",", ".") + exponent);
    return Number.isFinite(value) ? value : Number.NaN;
  };
  const point = under(".", /[,' ]/g);
  // Nobody groups thousands in front of an exponent.
  const comma = exponent && digits.includes(".") ? Number.NaN : under(",", /[.' ]/g);
  if (Number.isNaN(point) && Number.isNaN(comma)) return null;
  return { ".": exponent && digits.includes(",") ? Number.NaN : point, ",": comma, unit: currency + suffix };
}

/** Typeset signs, spaces and powers of ten, and full-width digits. */
function toAscii(text: string): string {
  return text
    .replace(/\s?[×x·]\s?10(?:\^|(?=[⁺⁻⁰¹²³⁴-⁹]))/, "e")
    .replace(/[⁰¹²³⁴-⁹]/g, (power, at, whole) => (/\d/.test(whole[at - 1] ?? "") ? "^" : power))
    .normalize("NFKC")
    .replace(/[−‐-–]/g, "-")
    .replaceAll("’", "'");
}

export type CellType = "empty" | "number" | "word";

/** A first look, for working out the shape of a file. */
export function typeOf(cell: string | number | undefined): CellType {
  const text = tidy(cell ?? "");
  if (isMissing(text) || isBlankAmongNumbers(text)) return "empty";
  return readNumber(text) ? "number" : "word";
}
