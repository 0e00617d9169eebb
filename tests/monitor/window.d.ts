// What the tests and the benchmark keep in a page between their calls to it.
interface Window {
  cancelled: string[];
  redraws: number;
}
