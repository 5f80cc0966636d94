/** Follows a table's server-sent events. EventSource cannot send a token in a header, so this uses fetch. */

/**
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {() => number} heard  The number of the last event shown.
 * @param {(version: string) => void} onChange  Called on connecting too, so no change is missed.
 * @param {(connected: boolean) => void} onLink
 */
export async function follow(url, headers, heard, onChange, onLink) {
  for (;;) {
    // A browser opens only six connections to a server, so a hidden tab gives its own up and looks in now and then.
    const hidden = new AbortController();
    const { signal } = hidden;
    document.addEventListener("visibilitychange", () => hidden.abort(), { signal });
    try {
      const response = await fetch(url, { headers: { ...headers, "Last-Event-ID": String(heard()) }, signal });
      if (!response.ok || !response.body) throw new Error(response.statusText);
      onLink(true);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        const lines = (rest + chunk.value).split("\n");
        rest = lines.pop() ?? "";
        const latest = lines.filter((line) => line.startsWith("data:")).at(-1);
        if (latest) onChange(JSON.parse(latest.slice("data:".length)).version);
        if (latest && document.hidden) hidden.abort();
      }
    } catch {
      if (!signal.aborted) onLink(false);
    }
    hidden.abort();
    await new Promise((resume) => {
      const shown = new AbortController();
      const wake = () => resume(shown.abort());
      document.addEventListener("visibilitychange", wake, { signal: shown.signal });
      setTimeout(wake, document.hidden ? 15_000 : 700);
    });
  }
}
