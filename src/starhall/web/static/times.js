/** Times, in the reader's own zone. */

const near = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });
const far = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
const whole = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });
const [HOUR, DAY] = [3600, 86400];

/** @param {number} seconds */
function left(seconds) {
  if (seconds <= 0) return "overdue";
  if (seconds < HOUR) return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")} left`;
  return seconds < 2 * DAY ? `${Math.floor(seconds / HOUR)} h left` : `${Math.floor(seconds / DAY)} days left`;
}

/** @param {ParentNode} within */
export function showTimes(within = document) {
  for (const time of within.querySelectorAll("time")) {
    const at = new Date(1000 * Number(time.dataset.at));
    const ahead = (at.getTime() - Date.now()) / 1000;
    const date = (Math.abs(ahead) < 6 * DAY ? near : far).format(at);
    const text = "left" in time.dataset ? `${date} (${left(ahead)})` : date;
    if (time.textContent !== text) Object.assign(time, { textContent: text, dateTime: at.toISOString(), title: whole.format(at) });
    time.classList.toggle("bad", "left" in time.dataset && ahead < 60);
  }
}

setInterval(showTimes, 1000);
