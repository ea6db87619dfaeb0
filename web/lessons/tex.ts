/** The part of TeX that a lesson on gradient descent needs, as MathML. Other symbols can be typed as they are. */
import { mathml, type TemplateResult } from "lit";

const symbols = new Map(
  `alpha α beta β gamma γ delta δ epsilon ε eta η theta θ kappa κ lambda λ mu μ pi π rho ρ sigma σ tau τ phi φ omega ω
  Delta Δ ell ℓ nabla ∇ partial ∂ infty ∞ sum ∑ cdot ⋅ times × pm ± le ≤ ge ≥ ne ≠ approx ≈ in ∈ leftarrow ← to →
  dots … | ‖ { { } }`
    .match(/\S+ \S+/g)
    ?.map((pair) => pair.split(" ") as [string, string]),
);
const words = ["sin", "cos", "tanh", "exp", "log", "min", "max"];
const spaces: Record<string, string> = { ",": "0.17em", quad: "1em" };
const accents: Record<string, string> = { hat: "^", bar: "¯" };

function character(symbol: string): TemplateResult {
  if (/^\d/.test(symbol)) return mathml`<mn>${symbol}</mn>`;
  if (/[∇Δ]/.test(symbol)) return mathml`<mi mathvariant="normal">${symbol}</mi>`;
  if (/[\p{L}∂∞]/u.test(symbol)) return mathml`<mi>${symbol}</mi>`;
  if (/[/|‖]/.test(symbol)) return mathml`<mo stretchy="false" lspace="0" rspace="0">${symbol}</mo>`;
  return mathml`<mo stretchy="false">${{ "-": "−", "'": "′" }[symbol] ?? symbol}</mo>`;
}

/** Throws an Error that says what is wrong with the source. */
export function typesetTex(source: string): TemplateResult {
  const tokens: string[] = source.match(/\\text\{[^}]*\}|\\[a-z]+|\\.|(?<![_^])\d+(?:\.\d+)?|\S/giu) ?? [];
  const fail = (what: string): never => {
    throw new Error(`The mathematics "${source}" ${what}.`);
  };
  // JSON reads the start of \frac, \beta, \theta, \nabla and \right as a control character.
  if (/\p{Cc}/u.test(source)) fail("needs each backslash doubled");
  const row = (end?: string): TemplateResult => {
    const items: TemplateResult[] = [];
    while (tokens[0] !== end) items.push(scripted());
    tokens.shift();
    return mathml`<mrow>${items}</mrow>`;
  };
  const fence = (): TemplateResult => mathml`<mo>${tokens.shift()?.replace("\\", "")}</mo>`;
  const command = (name: string): TemplateResult => {
    const symbol = symbols.get(name);
    if (symbol) return character(symbol);
    if (name.startsWith("text{")) return mathml`<mtext>${name.slice(5, -1).replaceAll(" ", "\u00a0")}</mtext>`;
    if (name === "frac") return mathml`<mfrac>${atom()}${atom()}</mfrac>`;
    if (name === "sqrt") return mathml`<msqrt>${atom()}</msqrt>`;
    if (name === "left") return mathml`<mrow>${fence()}${row("\\right")}${fence()}</mrow>`;
    if (words.includes(name)) return mathml`<mo lspace="0" rspace="0.1em" movablelimits="false">${name}</mo>`;
    if (Object.hasOwn(spaces, name)) return mathml`<mspace width=${spaces[name]}></mspace>`;
    if (Object.hasOwn(accents, name))
      return mathml`<mover accent="true">${atom()}<mo stretchy="false">${accents[name]}</mo></mover>`;
    return fail(`uses \\${name}, which lessons do not have`);
  };
  const atom = (): TemplateResult => {
    const token = tokens.shift() ?? fail("ends too soon");
    if (token === "{") return row("}");
    if (/^[}_^]$/.test(token)) fail(`has a stray ${token}`);
    return token.startsWith("\\") ? command(token.slice(1)) : character(token);
  };
  const scripted = (): TemplateResult => {
    const sum = tokens[0] === "\\sum";
    const base = atom();
    const scripts: Record<string, TemplateResult> = {};
    while (tokens[0] === "_" || tokens[0] === "^") scripts[tokens.shift() ?? ""] = atom();
    const { _: low, "^": high } = scripts;
    if (sum && low) return mathml`<munderover>${base}${low}<mrow>${high}</mrow></munderover>`;
    if (low && high) return mathml`<msubsup>${base}${low}${high}</msubsup>`;
    if (low) return mathml`<msub>${base}${low}</msub>`;
    return high ? mathml`<msup>${base}${high}</msup>` : base;
  };
  return row();
}
