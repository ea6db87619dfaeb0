/** A script or style sheet, bundled into a string by tools/build-web.mjs. */
declare module "*?text" {
  const text: string;
  export default text;
}
