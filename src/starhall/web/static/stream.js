/** Follows a table's server-sent events. EventSource cannot send a token in a header, so this uses fetch. */

/**
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {() => number} heard  The number of the last event shown.
 * @param {(version: string) => void} onChange  Called on connecting too, so no change is missed.
 * @param {(fault: string) => void} onLink  The fault is empty while the stream is open.
 */
export async function follow(url, headers, heard, onChange, onLink) {
  for (;;) {
    // A browser opens only six connections to a server, so a hidden tab gives its own up and looks in now and then.
    const hidden = new AbortController();
    const { signal } = hidden;
    document.addEventListener("visibilitychange", () => hidden.abort(), { signal });
    let fault = "The server does not answer. Your game is safe; trying to reconnect…";
    try {
      const response = await fetch(url, { headers: { ...headers, "Last-Event-ID": String(heard()) }, signal });
      if (response.status === 401) return onLink("This link has been replaced, and no longer opens the seat.");
      if (response.status === 429) fault = (await response.json()).error;
      if (!response.ok || !response.body) throw new Error(response.statusText);
      onLink("");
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
      if (!signal.aborted) onLink(fault);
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
