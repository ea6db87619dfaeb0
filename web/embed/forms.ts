/** The Embed dialog's four ways into a course. */
import { html, type TemplateResult } from "lit";
import { download } from "../share/download.ts";
import { pageStore } from "../store/store.ts";
import "../ui/copy-box.ts";
import {
  elementSnippet,
  type Figure,
  figureAddress,
  iframeSnippet,
  isPublic,
  scormPackage,
  wholePage,
} from "./handouts.ts";

export const forms = [
  { value: "iframe", label: "Iframe" },
  { value: "element", label: "Element" },
  { value: "file", label: "HTML file" },
  { value: "scorm", label: "SCORM" },
] as const;

export type Form = (typeof forms)[number]["value"];

/** The app's own code. A page opened from disk could not fetch it. */
export const script = document.currentScript?.textContent ?? "";

export function saver(name: string, type: string, content: () => BlobPart): TemplateResult {
  const save = (): void => download(name, new Blob([content()], { type }));
  return html`<button class="button" @click=${save}>Download ${name}</button>`;
}

function snippet(text: string, companion?: TemplateResult): TemplateResult {
  return html`<dl-copy label="Snippet" .text=${text} .companion=${companion}></dl-copy>`;
}

export function formView(form: Form, figure: Figure, height: number): TemplateResult {
  const pageName = `${figure.name}.html`;
  const savePage = saver(pageName, "text/html", () => wholePage(figure, script));
  if (form === "file") {
    return html`<p>
        One page with everything inside, which also works offline. In Moodle, add it as a <b>File</b>: from a folder or
        a forum, students must download it first.
      </p>
      ${savePage}`;
  }
  if (form === "scorm") {
    const reports = figure.lesson
      ? "It resumes where a student stopped, and reports completion and the score once every step is done. " +
        "The browser works out the score, so use it for practice, not exams."
      : "It counts as complete once a student has opened it. For a score, embed a lesson.";
    return html`<p>A SCORM 1.2 package, to import into a course system such as Moodle. ${reports}</p>
      ${saver(`${figure.name}-scorm.zip`, "application/zip", () => scormPackage(figure, script))}`;
  }
  if (form === "element") {
    const text = elementSnippet(figure);
    if (!text) return html`<p>This experiment is too large for a snippet. Use the iframe or the HTML file.</p>`;
    return html`<p>
        For pages whose HTML you write yourself; the editors of Moodle and Canvas delete this snippet.
        Upload <b>descent-lab.js</b> beside your page; it serves every figure there.
      </p>
      ${snippet(
        text,
        saver("descent-lab.js", "text/javascript", () => script),
      )}`;
  }
  const here = pageStore().address.url;
  const address = isPublic(here) && figureAddress(here, figure);
  if (address) {
    return html`<p>
        Paste this into your page's HTML; in Moodle, into a Page or a Book. It loads the lab from <b>${here.host}</b>.
      </p>
      ${snippet(iframeSnippet(figure, address, height))}`;
  }
  return html`<p>
      ${isPublic(here) ? "This is too much for an address." : "Students cannot reach this copy of the lab."}
      Upload <b>${pageName}</b> beside your page. In Moodle, add it as a <b>File</b>, put that file's
      <code>pluginfile.php</code> address in <code>src</code>, and paste the snippet into a Page or a Book.
    </p>
    ${snippet(iframeSnippet(figure, pageName, height), savePage)}`;
}
