// Starts headless Chromium, for the tests and the benchmark.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launchBrowser() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

/** The first match of `pattern` in a stream's text. The stream goes on flowing. */
export function awaitText(stream, pattern) {
  return new Promise((resolve, reject) => {
    let text = "";
    stream.on("data", (chunk) => {
      const match = pattern.exec((text += chunk));
      if (match) resolve(match[0]);
    });
    stream.on("end", () => reject(new Error(`the output ended with no ${pattern}:\n${text}`)));
  });
}

export const URL_PATTERN = /http:\S+(?=\n)/;
