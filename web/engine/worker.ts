/** Bundled as one self-contained function, so that the same copy serves from a worker or on the page. */
import type { Order, Port, Report } from "./protocol.ts";
import { serve } from "./serve.ts";

declare const port: Port<Report, Order>;

serve(port);
