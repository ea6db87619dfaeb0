import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import type { Experiment } from "../experiment/experiment.ts";
import { counted } from "../experiment/format.ts";
import { chooseFile } from "../ui/choose-file.ts";
import { requestImport } from "../ui/import-request.ts";
import "../ui/copy-box.ts";
import { linkTo } from "../store/link.ts";
import { pageStore } from "../store/store.ts";
import { dialog } from "../ui/dialog.ts";
import { define, Part } from "../ui/part.ts";
import { download } from "./download.ts";
import { writeExperimentFile } from "./file.ts";
import { imagesNote } from "./images-note.ts";
import { qrCode, qrObstacle, qrWarning } from "./qr.ts";
import { abridged, fileName, shownExperiment } from "./shown.ts";

/** Some mail and chat programs cut a link that is longer. */
const safeLength = 2000;

interface Shared {
  experiment: Experiment;
  link?: string;
  /** A shorter link to the same, for the QR code. */
  scanned?: string;
  /** Whether the link had to leave the experiment's log out. */
  withoutLog: boolean;
}

/** The Share button and its dialog: the experiment as a link or a file. */
@define("dl-share")
export class Share extends Part {
  protected override readonly followsCursor = false;
  @state() private shared?: Shared;
  @state() private projected = false;

  private open(): void {
    this.lab.player.pause();
    const experiment = shownExperiment(this.lab);
    const withoutLog = experiment.log !== undefined && !linkTo(experiment);
    const linked = withoutLog ? { ...experiment, log: undefined } : experiment;
    const [link, scanned] = [linkTo(linked), linkTo(abridged(linked))].map(
      (hash) => hash && pageStore().address.leadingTo({ link: hash }),
    );
    this.shared = { experiment, link, scanned, withoutLog };
  }

  private linkPart({ experiment: { table, view, log }, link, scanned, withoutLog }: Shared): TemplateResult {
    const data = table && html`<bdi>${table.name}</bdi>, ${counted(table.target.values.length, "row")}`;
    if (!link || !scanned) {
      const subject = data ? html`Your table (${data})` : "This experiment";
      return html`<p>${subject} is too large for a link. Share the file instead.</p>`;
    }
    const notes = [
      "It opens these very runs, with this view and this cursor. Nothing is uploaded.",
      data && html`<b>The link contains your data</b> (${data}). Anyone who has it can read it.`,
      log && (withoutLog ? "Your log is too large for a link, so only the file has it." : "It contains your log."),
      view.axis === "time" && "Times are measured afresh, so a cursor on the time axis may fall on another update.",
      link.length > safeLength &&
        `It has ${counted(link.length, "character")}. If a mail or chat program cuts it short, send the file.`,
      link.startsWith("file:") && "It points to this page on your disk. For other people, send the file.",
    ];
    const obstacle = qrObstacle(scanned);
    const project = (projected: boolean) => (): unknown => Object.assign(this, { projected });
    const code = obstacle
      ? nothing
      : html`<button class="qr-button" @click=${project(true)}>${qrCode(scanned)}Enlarge</button>`;
    return html`
      <div class="link-and-code">
        <dl-copy label="Link" .text=${link}></dl-copy>
        ${code}
      </div>
      <ul class="notes">
        ${notes.filter(Boolean).map((note) => html`<li>${note}</li>`)}
        ${obstacle ? html`<li>${obstacle}</li>` : qrWarning(scanned)}
      </ul>
      ${this.projected ? dialog("Scan to open this experiment", qrCode(scanned), project(false), "projected") : nothing}
    `;
  }

  private body(shared: Shared): TemplateResult {
    const { experiment, link } = shared;
    const save = async (): Promise<void> =>
      download(fileName(experiment, "experiment", "json"), await writeExperimentFile(experiment));
    const open = (file: File): void => {
      this.querySelector("dialog")?.close();
      requestImport(this, { name: file.name, content: file });
    };
    return html`
      ${imagesNote(experiment)}
      <h3>As a link</h3>
      ${this.linkPart(shared)}
      <h3>As a file</h3>
      <p>
        The whole experiment${experiment.table ? ", with your data," : ""} as JSON.
        To open one, you can also drop it on the page.
      </p>
      <div class="actions">
        <button class="button ${link ? "" : "primary"}" @click=${save}>Save experiment</button>
        ${chooseFile("Open experiment", open)}
      </div>
    `;
  }

  protected override render(): TemplateResult {
    const close = (): void => {
      this.shared = undefined;
      this.projected = false;
    };
    return html`<button class="button" @click=${this.open}>Share</button>
      ${this.shared ? dialog("Share", this.body(this.shared), close, "share") : nothing}`;
  }
}
