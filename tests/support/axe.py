"""What every page is held to: axe finds nothing serious or critical, and nothing scrolls sideways."""

import sys
from pathlib import Path

SOURCE = Path(sys.prefix, "axe", "node_modules", "axe-core", "axe.min.js")  # scripts/test installs it.

RUN = """async () => {
  for (const it of document.getAnimations()) if (it.effect.getComputedTiming().endTime < Infinity) it.finish();
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const told = (id, { html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`;
  return grave.flatMap(({ id, nodes }) => nodes.slice(0, 4).map((node) => told(id, node)));
}"""

# The table's page is fixed and clips, so its parts are measured too. A `.wide` table may scroll within itself.
SIDEWAYS = """() => [...document.querySelectorAll("html, #chrome, .bar, .band, .panel, .sheet, .dialog, .reader > div")]
  .filter((it) => it.checkVisibility() && it.scrollWidth > it.clientWidth + 1)
  .map((it) => `too wide: ${it.tagName} #${it.id} .${it.className}, ${it.scrollWidth} in ${it.clientWidth}`)"""


def faults_of(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(SOURCE.read_text(encoding="utf-8") + "; null")
    return page.evaluate(RUN) + page.evaluate(SIDEWAYS)
