// @ts-check
// Numbers as people type them and as the sheet shows them, digit for digit as cbow_core/base/numerals.py has it.

const DECIMAL = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(String.raw`^(${DECIMAL})(?:\s*/\s*(${DECIMAL}))?$`);
const LONGEST = 400;

/** A finite number such as `0,5`, `−0.3`, `1e-2` or `1/3`, else null.
 * @param {string} text */
export function parseNumber(text) {
  const plain = text
    .trim()
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–—‐]/g, "-")
    .replace(/[,。]/g, ".")
    .replaceAll("⁄", "/")
    .replace(/^([+-])\s+/, "$1");
  const match = text.length < LONGEST && NUMBER.exec(plain.toLowerCase());
  const value = match ? Number(match[1]) / Number(match[2] ?? 1) : NaN;
  return Number.isFinite(value) ? value : null;
}

const withoutZeros = (/** @type {string} */ text) => text.replace(/\.?0*$/, "");

/** Python takes a number that lies exactly halfway to the even digit, where JavaScript takes it up.
 * @param {(digits: number) => string} write @param {number} digits */
function halfToEven(write, digits) {
  const rounded = write(digits);
  if (!/[13579](e|$)/.test(rounded) || !/[02468]\.?5(e|$)/.test(write(digits + 1))) return rounded;
  const halfway = /^([^e]*?)\.?50{60}(e.*)?$/.exec(write(digits + 61));
  return halfway ? halfway[1] + (halfway[2] ?? "") : rounded;
}

/** @param {number} value @param {number} decimals */
export function formatNumber(value, decimals) {
  if (value === 0) return "0";
  if (!Number.isFinite(value)) return value > 0 ? "> 1e308" : value < 0 ? "−∞" : "NaN";
  const size = Math.abs(value);
  let text;
  if (size < 0.99999 * 10 ** -decimals || size >= 1e9) {
    const written = halfToEven((digits) => value.toExponential(digits), Math.max(decimals - 2, 1));
    const [mantissa, exponent] = written.split("e");
    text = `${withoutZeros(mantissa)}e${Number(exponent)}`;
  } else {
    text = halfToEven((digits) => (value * (1 + 4e-15)).toFixed(digits), decimals);
    if (decimals && text.endsWith("0") && Math.abs(Number(text) - value) <= 1e-14 * size)
      text = withoutZeros(text);
  }
  return text.replaceAll("-", "−");
}

/** The given decimals, or more, up to `most`, where a change of this size would be rounded away.
 * @param {number} change @param {number} decimals @param {number} most */
export function decimalsToShow(change, decimals, most) {
  if (change === 0 || Math.abs(change) >= Number(`1e-${decimals}`)) return decimals;
  return Math.min(1 - Math.floor(Math.log10(Math.abs(change))), most);
}

/** Nothing but 0 reads as 0%, and nothing but 1 as 100%. @param {number} chance @param {number} decimals */
export function percent(chance, decimals) {
  const least = 10 ** -decimals;
  if (chance > 0 && 100 * chance < least / 2) return `<${least.toFixed(decimals)}%`;
  if (chance < 1 && 100 * chance >= 100 - least / 2) return `>${(100 - least).toFixed(decimals)}%`;
  return `${(100 * chance).toFixed(decimals)}%`;
}

/** Percentages with as many decimals as it takes to tell them apart, up to two. @param {number[]} chances */
export function percents(...chances) {
  const written = (/** @type {number} */ decimals) => chances.map((chance) => percent(chance, decimals));
  return [0, 1, 2].map(written).find((texts) => new Set(texts).size === chances.length) ?? written(0);
}

/** A sum as on paper, so that 0.2 and 0.1 make 0.3.
 * @param {number[]} terms */
export function decimalSum(...terms) {
  const parts = terms.map((term) => {
    const [mantissa, exponent] = term.toExponential().split("e");
    const [whole, fraction = ""] = mantissa.split(".");
    return { digits: BigInt(whole + fraction), power: Number(exponent) - fraction.length };
  });
  const least = Math.min(...parts.map(({ power }) => power));
  const total = parts.reduce((sum, { digits, power }) => sum + digits * 10n ** BigInt(power - least), 0n);
  return Number(`${total}e${least}`);
}
