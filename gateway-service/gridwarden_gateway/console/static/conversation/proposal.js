// What would run, from the validated arguments alone.

/** @import { Approval } from "gridwarden-api" */
/** @import { Content } from "../page/dom.js" */
import { network, profile } from "../api/lookups.js";
import { showTime } from "../page/clock.js";
import { terms } from "../page/controls.js";
import { fill, h } from "../page/dom.js";
import { plain, sentence } from "../page/words.js";

/** @param {Approval} approval */
export function proposalDetails({ args, stores, proposed_by, description }) {
  /** @type {[string, Content][]} */
  const given = Object.entries(args).map(([name, value]) => {
    if (name === "out_of_service_lines" && Array.isArray(value)) {
      return ["Lines out of service", lines(value, description)];
    }
    const isTime = ["datetime", "start", "end"].includes(name);
    const text = isTime ? `${showTime(String(value))} (${profile.timezone})` : plain(value);
    return [name === "datetime" ? "Time" : sentence(name), text];
  });
  return terms([...given, ["Will store", sentence(stores)], ["Proposed by", proposed_by]]);
}

/** @param {number[]} numbers @param {string} description Names them if the network cannot. */
function lines(numbers, description) {
  const list = h("ul", { class: "plain-list" });
  const show = (/** @type {(number: number) => Content} */ about) =>
    fill(
      list,
      numbers.map((number) => h("li", {}, h("strong", {}, `Line ${number}`), about(number))),
    );
  network().then(
    ({ branches, buses }) =>
      show((number) => {
        const line = branches.find((one) => one.kind === "line" && one.number === number);
        const ends = line?.buses.map((end) => buses.find((bus) => bus.number === end)?.name);
        return line
          ? [`, ${ends?.join(" to ")} `, h("span", { class: "muted" }, `(${line.name})`)]
          : "";
      }),
    () => list.append(h("li", {}, description)),
  );
  return show(() => "");
}
