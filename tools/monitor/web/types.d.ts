// What the server sends, and what a view is. docs/monitor.md describes the requests.

declare const Chart: typeof import("chart.js").Chart;

interface Target {
  kind: "live" | "recording";
  name: string;
  pid?: number;
  folder?: string;
  ends_with_program?: boolean;
}

/** The object of `peep stat --json`. A recorded frame has only the 25 counters. */
type Sample = Record<string, number> & { userCounters?: number[] };

type VmState = "starting" | "running" | "stopped" | "ended";

interface SampleBatch {
  state: VmState;
  /** Why a starting VM cannot be read yet. */
  problem: string;
  next: number;
  samples: Sample[];
}

interface ClassCount {
  class: string;
  count: number;
  bytes: number;
}

interface CensusRow extends ClassCount {
  /** How many of `count` are not garbage. */
  reachable: number;
  monitored: boolean;
}

interface PageRun {
  kind: string;
  area: string;
  address: number;
  pages: number;
  name?: string;
}

interface MemoryMap {
  page_bytes: number;
  runs: PageRun[];
}

interface PageContents {
  address: number;
  kind: string;
  area: string;
  name?: string;
  classes: ClassCount[];
}

interface Row {
  name: string;
  count: number;
  bytes?: number;
  nanos?: number;
  growth?: number;
  monitored?: boolean;
}

interface Gathered {
  rows: Row[];
  /** It changes whenever the counts start from zero. */
  round: number;
  /** The area that the view counts in, if the monitoring lists exclude it. */
  excluded_area: string | null;
}

interface ListEntry {
  kind: string;
  pattern: string;
  monitor: boolean;
  /** Whether any class has matched it. */
  matches: boolean;
  /** If none has, the classes that it may be meant for. */
  similar: string[];
}

interface Lists {
  entries: ListEntry[];
  libraries: string[];
  areas: string[];
}

interface TraceState {
  path: string | null;
  lines: number;
  /** Why a write of the latest trace failed. */
  failure: string | null;
  excluded_area: string | null;
}

// The answers of docs/leaks.md.

interface GraphAnswer {
  since_mark: boolean;
  mark_millis: number | null;
}

interface BirthSite {
  count: number;
  bytes: number;
  area?: string;
  resident_bytes?: number;
  unrecorded?: boolean;
  method?: string;
  file?: string | null;
  line?: number | null;
  via?: string;
  callers?: string[];
  callers_bytes?: number;
}

interface HeapObject {
  class: string;
  length?: number;
  name?: string;
  text?: string;
}

interface PathRoot {
  kind: string;
  class?: string;
  field?: string;
  thread?: { name: string };
  frame?: {
    class: string;
    method: string;
    file: string | null;
    line: number | null;
  };
}

interface PathStep extends HeapObject {
  via?: string;
  times?: number;
  retained_bytes: number;
  omitted?: number;
}

interface Holding {
  holder: string;
  strength: string;
  count: number;
  bytes: number;
  off_heap_bytes: number;
  retained_bytes: number;
  classes: ClassCount[];
  born: BirthSite[];
  root: PathRoot;
  steps: PathStep[];
}

interface HoldersAnswer extends GraphAnswer {
  count: number;
  bytes: number;
  off_heap_bytes: number;
  holders: Holding[];
  off_heap: BirthSite[];
}

interface WasteRow {
  owner: string;
  kind: string;
  count: number;
  saving_bytes: number;
  used_slots?: number;
  slots?: number;
  example: HeapObject & { equals?: number };
  born: BirthSite[];
}

interface WasteAnswer extends GraphAnswer {
  bytes: number;
  saving_bytes: number;
  rows: WasteRow[];
}

interface View {
  /** The address's fragment. */
  id: string;
  /** The letter that opens it. The others have digits, in order. */
  key?: string;
  title: string;
  /** Its name in the side bar, if that is not the title. */
  label?: string;
  about: string;
  element: HTMLElement;
  /** What to ask the VM again and again, and what to do with each answer. */
  poll?: { words: string[]; millis: number; show(answer: any): void };
  /** The VM's view that must gather for as long as this one is open. */
  gathers?: string;
  /** Called when it comes on screen. */
  open?(): void;
}
