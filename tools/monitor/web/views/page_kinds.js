// The kinds of page, by the VM's names for them. Each is also the name of a colour in theme.css.

/** @type {Record<string, {label: string, about: string, inHeap?: boolean}>} */
export const PAGE_KINDS = {
  old: { label: "Old", about: "Long-lived; only a full collection looks here", inHeap: true },
  aged: { label: "Survivors", about: "Young, and alive after one collection", inHeap: true },
  new: { label: "New", about: "Young, made since the last collection", inHeap: true },
  nursery: { label: "Room for new", about: "When it runs out, a collection starts", inHeap: true },
  free: { label: "Free", about: "Not needed before the next collection", inHeap: true },
  metadata: { label: "Class metadata", about: "" },
  code: { label: "Translated code", about: "" },
  stacks: { label: "Thread stacks", about: "" },
  "off-heap": { label: "Off-heap", about: "" },
  library: { label: "Mapped libraries", about: "" },
};

/** @param {{kind: string, name?: string}} run */
export function runLabel(run) {
  return run.name?.split("/").at(-1) ?? PAGE_KINDS[run.kind]?.label ?? run.kind;
}
