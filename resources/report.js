"use strict";
// Tables to search, sort and filter. Only one page of rows is ever in the document, and data only ever becomes text.
const PAGE_SIZE = 25;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function readable(value) {
  if (value === null) return "";
  if (Number.isInteger(value)) return String(value);
  if (Math.abs(value) >= 100) return value.toFixed(0);
  return Math.abs(value) < 0.001 ? value.toExponential(1) : String(Number(value.toPrecision(3)));
}

const searchable = (text) => text.toLowerCase().replaceAll("_", " ");

function cellOf(column, row) {
  const value = column.values[row];
  if (!column.levels) return element("td", { className: "number" }, readable(value));
  return element("td", {}, ...column.levels[value].split(/(?<=_)/).flatMap((part) => [part, element("wbr")]));
}

function comparer(column, sign) {
  const keys = column.levels ? column.values.map((level) => column.levels[level]) : column.values;
  return (a, b) => {
    if (keys[a] === null || keys[b] === null) return (keys[a] === null) - (keys[b] === null);
    return sign * ((keys[a] > keys[b]) - (keys[a] < keys[b]));
  };
}

function explore(root) {
  const all = JSON.parse(root.querySelector("script").textContent);
  const columns = all.filter((column) => !column.filter || column.levels.length > 1 || all[0].values.length < 100);
  const texts = columns.filter((column) => column.levels).map((column) => [column.values, column.levels.map(searchable)]);
  const fdr = columns.find((column) => column.name === "fdr");
  const everyRow = [...all[0].values.keys()];
  let order = everyRow;
  let rows = order;
  let first = 0;

  const search = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search the table" });
  const significant = element("input", { type: "checkbox" });
  const filters = columns.filter((column) => column.filter && column.levels.length > 1).map((column) => [
    column,
    element("select", { ariaLabel: column.heading }, new Option(`${column.heading}: all`, ""),
      ...column.levels.map((level, i) => new Option(level, i))),
  ]);
  const body = element("tbody");
  const status = element("span", { role: "status" });
  const previous = element("button", { type: "button", onclick: () => show(first - PAGE_SIZE) }, "Previous");
  const next = element("button", { type: "button", onclick: () => show(first + PAGE_SIZE) }, "Next");

  function show(start) {
    if (start < 0 || (start > 0 && start >= rows.length)) return;
    first = start;
    const page = rows.slice(first, first + PAGE_SIZE);
    body.replaceChildren(...page.map((row) => element("tr", {}, ...columns.map((column) => cellOf(column, row)))));
    status.textContent = rows.length ? `Rows ${first + 1} to ${first + page.length} of ${rows.length}` : "No row matches";
    previous.ariaDisabled = first === 0;
    next.ariaDisabled = first + PAGE_SIZE >= rows.length;
  }

  function filter() {
    rows = significant.checked ? order.filter((row) => fdr.values[row] < 0.05) : order;
    for (const [column, select] of filters) {
      const level = Number(select.value);
      if (select.value !== "") rows = rows.filter((row) => column.values[row] === level);
    }
    for (const word of searchable(search.value).split(" ").filter(Boolean)) {
      const hits = texts.map(([values, levels]) => [values, levels.map((level) => level.includes(word))]);
      rows = rows.filter((row) => hits.some(([values, hit]) => hit[values[row]]));
    }
    show(0);
  }

  const headings = columns.map((column) => {
    const heading = element("th", { scope: "col", className: column.levels ? "" : "number" });
    const onclick = () => {
      const rising = heading.ariaSort !== "ascending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = rising ? "ascending" : "descending";
      order = [...everyRow].sort(comparer(column, rising ? 1 : -1));
      filter();
    };
    heading.append(element("button", { type: "button", onclick }, column.heading));
    return heading;
  });

  root.append(
    element("div", { className: "controls", oninput: filter }, search, ...filters.map(([, select]) => select),
      ...(fdr ? [element("label", {}, significant, " FDR below 0.05")] : [])),
    element("div", { className: "scroll" },
      element("table", {}, element("thead", {}, element("tr", {}, ...headings)), body)),
    element("div", { className: "controls" }, previous, next, status),
  );
  show(0);
}

document.querySelectorAll(".explorer").forEach(explore);
