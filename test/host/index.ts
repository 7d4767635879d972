import "./suite";

/** What the editor calls, desktop and code-server alike. */
export { run } from "./runner";
