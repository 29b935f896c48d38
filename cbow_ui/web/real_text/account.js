// @ts-check
// How the text was read: its first sentences, its commonest words and what was left out.

import { useStyles } from "../shell/bridge.js";
import { button, h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";

/** @typedef {{ without: string[], column: string | null, tokenizer: string }} ReadOptions */
/** @typedef {{ text: string, offers: { label: string, options: ReadOptions }[] }} Remark */
/** @typedef {{ sentences: string[], commonest: Remark, remarks: Remark[], canChoose: boolean }} Account */

await useStyles("real_text/account.css");

/** @param {{ data: Account }} view */
export default function mount(view) {
  return () => {
    const { sentences, commonest, remarks, canChoose } = view.data;
    /** @param {Remark} remark */
    const offered = ({ offers }) =>
      offers.map(({ label, options }) =>
        // Not disabled, which would drop the keyboard's place while the text is read again.
        button(label, () => canChoose && send("read_text_otherwise", options), {
          class: "link",
          "aria-disabled": !canChoose && "true",
        }),
      );
    return h(
      "dl.account",
      { role: "group", "aria-label": t("How the text was read") },
      h("dt", {}, t("First sentences")),
      h(
        "dd.sentences",
        {},
        sentences.map((sentence) => h("bdi", {}, sentence)),
      ),
      h("dt", {}, t("Commonest words")),
      h("dd", {}, h("bdi", {}, commonest.text), offered(commonest)),
      remarks.length > 0 && h("dt", {}, t("How it was read")),
      remarks.map((remark) => h("dd", {}, h("span", {}, remark.text), offered(remark))),
    );
  };
}
