import { html } from "lit";
import { startPage } from "../embed/page.ts";

startPage((element) => {
  element.actions = html`<dl-embed .lab=${element.lab} .course=${element.course}></dl-embed>`;
});
