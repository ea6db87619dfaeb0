import "../embed/index.ts";
