// @ts-check
// Plotly's toolbar, cut down to what works here. Its own would offer to send the chart to a web service.

import { t } from "../shell/language.js";

/** @param {string} text */
const lettersIcon = (text) => ({
  svg: `<svg viewBox="0 0 30 16"><text x="15" y="12.5" text-anchor="middle" font-size="12.5">${text}</text></svg>`,
});

/**
 * Plotly's settings for a chart.
 * @param {any} Plotly
 * @param {boolean} is3d
 * @param {{ reset(): void, save(format: "png" | "svg"): void }} handlers
 */
export function settings(Plotly, is3d, { reset, save }) {
  const download = (/** @type {"png" | "svg"} */ format) => ({
    name: format,
    title: t("Download as {format}", { format: format.toUpperCase() }),
    icon: lettersIcon(format.toUpperCase()),
    attr: "format",
    click: () => save(format),
  });
  const home = { name: "reset", title: t("Reset the view"), icon: Plotly.Icons.home, click: reset };
  const dictionary = {
    Zoom: t("Zoom"),
    Pan: t("Pan"),
    "Zoom in": t("Zoom in"),
    "Zoom out": t("Zoom out"),
    "Turntable rotation": t("Turn"),
  };
  const tools = is3d ? ["tableRotation", "zoom3d", "pan3d"] : ["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d"];
  return {
    modeBarButtons: [[...tools, home, download("png"), download("svg")]],
    displayModeBar: true,
    displaylogo: false,
    showTips: false,
    scrollZoom: false,
    doubleClick: false,
    showAxisRangeEntryBoxes: false,
    locale: "lab",
    locales: { lab: { dictionary } },
  };
}
