/** @import { NotificationList, SeriesList, Topology } from "gridwarden-api" */
/** @import { Shown } from "./figure.js" */
import { network } from "../api/lookups.js";
import { iso } from "../page/clock.js";
import { gridMaps } from "./map.js";

/** @param {SeriesList} result @returns {Shown} */
export function seriesList({ series }) {
  const rows = series.map(({ name, unit, start, end, samples, coverage_percent, source }) => {
    return { name, unit, start: iso(start), end: iso(end), samples, coverage_percent, source };
  });
  return { tables: [{ name: "Series", rows }] };
}

/** @param {NotificationList} result @returns {Shown} */
export function notificationList({ notifications }) {
  const rows = notifications.map(({ id, severity, time, message, acknowledged_by }) => {
    return { id, severity, time: iso(time), message, acknowledged_by };
  });
  return { tables: [{ name: "Notifications", rows }] };
}

/** @param {Topology} result @returns {Promise<Shown>} */
export async function topology({ elements, counts, network_hash }) {
  if (elements.length === 0) {
    const rows = Object.entries(counts).map(([element, count]) => ({ element, count }));
    const grid = await network(network_hash).catch(() => null);
    const picture = grid && gridMaps(grid, network_hash, [{ title: grid.network_name }]);
    return { picture, tables: [{ name: "Counts", rows }] };
  }
  const rows = elements.map(({ kind, number, name, stations, in_service, properties }) => {
    return { kind, number, name, stations: stations.join(", "), in_service, ...properties };
  });
  return { tables: [{ name: "Elements", rows }] };
}
