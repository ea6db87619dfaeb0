/** The numbers in a piece of the page's text, such as "(−1.5×10⁻⁷, 2,000)". */
export function numbersIn(text) {
  const plain = text
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g, (power) => `^${power.normalize("NFKC")}`)
    .replaceAll("−", "-")
    .replaceAll("×10^", "e")
    .replaceAll("10^", "1e")
    .replace(/(\d),(?=\d{3})/g, "$1");
  return (plain.match(/-?\d+(\.\d+)?(e-?\d+)?/g) ?? []).map(Number);
}
