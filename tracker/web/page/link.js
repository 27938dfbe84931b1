// The link to the tracker: one stream of whole pages coming in, and taps going out.

const SILENCE = 25000; // ms. The tracker sends something every ten seconds.
const RETRY = 1000;

// What makes this browser the same player after a reload. Without storage, it lasts until then.
function token() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((each) => each.toString(16).padStart(2, "0")).join("");
  try {
    return (localStorage.player ||= fresh);
  } catch {
    return fresh;
  }
}

const headers = { "X-Player": token() };

export async function post(address, body) {
  try {
    const answer = await fetch(address, {
      method: "POST",
      headers: { ...headers, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout?.(SILENCE / 2),
    });
    const isJson = answer.ok || answer.status === 409;
    return isJson ? await answer.json() : { refused: await answer.text() };
  } catch {
    return { refused: "The tracker did not answer. Check whether that was done, and try again." };
  }
}

// EventSource could not send the token, nor tell a dead link from a quiet one.
export async function follow(onPage, onTrouble) {
  let stream;
  const startAgain = () => document.hidden || stream.abort();
  document.addEventListener("visibilitychange", startAgain); // a phone that slept may not know
  addEventListener("online", startAgain);
  for (;;) {
    stream = new AbortController();
    try {
      const answer = await fetch("events", { headers, signal: stream.signal });
      if (answer.status === 404) return onTrouble(await answer.text(), true);
      if (answer.ok) await read(answer.body.getReader(), stream, onPage);
    } catch (error) {
      if (error.name === "AbortError") continue;
    }
    onTrouble("Reconnecting to the tracker…", false);
    await new Promise((resume) => setTimeout(resume, RETRY));
  }
}

async function read(reader, stream, onPage) {
  const decoder = new TextDecoder();
  let text = "";
  for (;;) {
    const watch = setTimeout(() => stream.abort(new Error("Silence")), SILENCE);
    const { done, value } = await reader.read().finally(() => clearTimeout(watch));
    if (done) return;
    const events = (text + decoder.decode(value, { stream: true })).split("\n\n");
    text = events.pop();
    const latest = events.filter((each) => each.startsWith("data: ")).pop();
    if (latest) onPage(JSON.parse(latest.slice("data: ".length)));
  }
}
