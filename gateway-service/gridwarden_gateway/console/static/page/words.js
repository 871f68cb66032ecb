const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

/** @param {number} value */
export function amount(value, unit = "") {
  return `${NUMBERS.format(value)} ${unit}`.trim();
}

/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** "call_blocked" becomes "Call blocked". @param {string} name */
export function sentence(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {{kind: string, number: number, name: string}} element */
export function elementName({ kind, number, name }) {
  return `${sentence(kind)} ${number} (${name})`;
}

/** @param {unknown} value @returns {string} */
export function plain(value) {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** @type {Record<string, string>} */
const TOOL_NAMES = {
  list_series: "Stored series",
  get_timeseries: "Time series",
  compare_series: "Series comparison",
  list_notifications: "Latest notifications",
  get_notification: "One notification",
  get_topology: "Network model",
  simulate_snapshot: "Power flow",
  screen_n1: "N-1 screening",
  simulate_with_line_outages: "Outage study",
  run_load_forecast: "Load forecast",
  run_security_forecast: "Security forecast",
};

/** @param {string} tool */
export function toolName(tool) {
  return (Object.hasOwn(TOOL_NAMES, tool) && TOOL_NAMES[tool]) || sentence(tool);
}
