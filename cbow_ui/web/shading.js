// The one diverging scale for values: purple below zero and green above, which colour-blind readers can tell apart.

export const ABOVE_ZERO = [27, 158, 119];
export const BELOW_ZERO = [158, 84, 200];

/** A background for a value from −1 to 1, as inline CSS. */
export function shade(share, strongest) {
  if (!share) return "";
  const [red, green, blue] = share > 0 ? ABOVE_ZERO : BELOW_ZERO;
  return `--shade:rgb(${red} ${green} ${blue} / ${(Math.min(Math.abs(share), 1) * strongest).toFixed(2)});`;
}
